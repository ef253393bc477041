import { receipts, type Workspace } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import { and, eq } from "drizzle-orm";
import { kindOf } from "../../calls/tickets/kind.ts";
import type { Core } from "../../platform/core/core.ts";
import { listeningIn } from "../listening/dispatch.ts";
import { type HumanMessage, typedByHand } from "../listening/human.ts";
import { belongsToRelay } from "../relay/replies.ts";

/** The message, if a person wrote it to the bot: in their DM with it, or by mentioning it. */
export async function typedToBot(core: Core, workspace: Workspace, message: SlackMessage, direct: boolean) {
  const mentioned = [">", "|"].some((end) => message.text?.includes(`<@${workspace.botUserId}${end}`));
  return direct || mentioned ? typedByHand(core, workspace, message) : undefined;
}

/** Whether it answers a question or the relay, and so belongs to whoever asked. */
export async function isAnswer(core: Core, workspace: Workspace, conversation: string, message: HumanMessage) {
  if (await belongsToRelay(core, workspace.id, conversation, message)) return true;
  for (const ticket of await listeningIn(core, workspace.id, conversation)) {
    if (await kindOf(core, ticket).isReply?.(core, ticket, message)) return true;
  }
  return false;
}

/** An agent can edit what its member typed, and Slack puts no app's mark on that. */
export async function editedByAgent(core: Core, workspace: Workspace, conversation: string, { ts }: SlackMessage) {
  const edits = and(
    eq(receipts.workspaceId, workspace.id),
    eq(receipts.subject, `${conversation}/${ts}`),
    eq(receipts.tool, "slack_edit_message"),
  );
  return (await core.db.$count(receipts, edits)) > 0;
}
