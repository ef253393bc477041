import type { Workspace } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import { kindOf, ticketKinds } from "../../../calls/tickets/kind.ts";
import type { Core } from "../../../platform/core/core.ts";
import { listeningIn } from "../dispatch.ts";
import { type HumanMessage, typedByHand } from "../human.ts";

/** The message, if a person wrote it to the bot: in their DM with it, or by mentioning it. */
export async function typedToBot(core: Core, workspace: Workspace, message: SlackMessage, direct: boolean) {
  const mentioned = [">", "|"].some((end) => message.text?.includes(`<@${workspace.botUserId}${end}`));
  return direct || mentioned ? typedByHand(core, workspace, message) : undefined;
}

/** Whether it answers a question or the relay, and so belongs to whoever asked. */
export async function isAnswer(core: Core, workspace: Workspace, conversation: string, message: HumanMessage) {
  for (const kind of ticketKinds.of(core))
    if (await kind.ownsMessage?.(core, workspace.id, conversation, message)) return true;
  for (const ticket of await listeningIn(core, workspace.id, conversation)) {
    if (await kindOf(core, ticket).isReply?.(core, ticket, message)) return true;
  }
  return false;
}
