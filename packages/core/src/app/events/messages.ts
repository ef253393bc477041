import type { Workspace } from "@belay/db";
import { conversationFacts } from "../../directory/facts/facts.ts";
import type { TakenChange } from "../../features/index/intake.ts";
import { onMessage } from "../../features/listening/dispatch.ts";
import { isHuman } from "../../features/listening/human.ts";
import { isToBot } from "../../features/listening/mentions/addressed.ts";
import { recordAddedMention, recordMention } from "../../features/listening/mentions/record.ts";
import { onRelayMessage } from "../../features/relay/replies.ts";
import type { Core } from "../../platform/core/core.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { slackClientFor } from "../../tenancy/tokens/slack-client.ts";

/** Slack wants an event acknowledged within three seconds. */
const EVENT_READ_MS = 2 * SECOND;

/** An event that came through a person's authorization may be from a DM between two colleagues. */
async function botIsThere(core: Core, workspace: Workspace, { named, conversation }: TakenChange): Promise<boolean> {
  if (!workspace.botUserId || named === workspace.botUserId) return Boolean(workspace.botUserId);
  const slack = slackClientFor(core, workspace, "bot", { deadline: performance.now() + EVENT_READ_MS });
  const facts = await conversationFacts(core, { workspace, member: undefined, slack }, [conversation]);
  return facts.get(conversation)?.joined === true;
}

/** Gives a change that the first app brought to answers, commands and the mention inbox. Most are for none of them. */
export async function onFirstAppChange(core: Core, workspace: Workspace, change: TakenChange): Promise<void> {
  const { kind, conversation, message, deleted, hasTickets } = change;
  if (deleted || !isHuman(workspace, message)) return;
  const mayAnswer = hasTickets && kind === "posted";
  if (!(mayAnswer || isToBot(workspace, conversation, message)) || !(await botIsThere(core, workspace, change))) return;
  if (kind === "edited") return recordAddedMention(core, workspace, change);
  await Promise.all([
    mayAnswer && onMessage(core, workspace, conversation, message),
    onRelayMessage(core, workspace, conversation, message),
    recordMention(core, workspace, conversation, message),
  ]);
}
