import { members, type Workspace } from "@belay/db";
import { and, eq, isNull, lt, or } from "drizzle-orm";
import { actions, button, NO_PREVIEWS, section } from "../../calls/conversations/blocks.ts";
import type { Press } from "../../calls/tickets/kind.ts";
import type { Core } from "../../platform/core/core.ts";
import { loggable, Problem } from "../../platform/errors/problem.ts";
import { HOUR } from "../../platform/time/durations.ts";
import { findMember } from "../../tenancy/members/facts.ts";
import { slackClientFor } from "../../tenancy/tokens/slack-client.ts";
import { AWAY_BUTTON } from "./card.ts";
import { postForHook, relayBot } from "./record.ts";
import { type RelayAgent, setAway } from "./switches.ts";

const OFFER_EVERY_MS = 8 * HOUR;

const switchMessage = (text: string, away: boolean, detail = text) => ({
  text,
  blocks: [section(detail), actions(button(AWAY_BUTTON, `Switch Away ${away ? "off" : "on"}`, away ? "off" : "on"))],
  ...NO_PREVIEWS,
});

/** One DM, however many prompts and runs go unanswered. */
export async function offerAway(core: Core, agent: RelayAgent, project: string): Promise<void> {
  const due = or(isNull(members.awayOfferedAt), lt(members.awayOfferedAt, core.now() - OFFER_EVERY_MS));
  const [claimed] = await core.db
    .update(members)
    .set({ awayOfferedAt: core.now() })
    .where(and(eq(members.id, agent.member.id), due))
    .returning({ id: members.id });
  if (!claimed) return;
  const { channel } = await relayBot(core, agent).call("conversations.open", { users: agent.member.slackUserId });
  const detail = `Your agent in ${project} is waiting at a prompt. That one must be answered at the keyboard. With Away on, the next ones come here.`;
  const message = switchMessage("Your agent is waiting at a prompt.", false, detail);
  await postForHook(core, agent, { post: "offer" }, { channel: channel.id, ...message });
}

/** Switches a person's own Away, for a press or for a message typed at `typedAt`, and tells them so. */
export async function switchAway(
  core: Core,
  workspace: Workspace,
  { user, conversation }: Pick<Press, "user" | "conversation">,
  away: boolean,
  typedAt?: number,
): Promise<void> {
  const member = await findMember(core, workspace.id, user);
  if (!member) throw new Problem("relay_off", "The relay is off for you.");
  if (!(await setAway(core, { workspace, member, client: "Slack" }, away, typedAt)) || !conversation) return;
  const text = away ? "Away is on. Your agents' prompts come here." : "Away is off. Prompts stay at the keyboard.";
  // Not awaited: Slack wants its acknowledgement within three seconds.
  slackClientFor(core, workspace, "bot")
    .call("chat.postMessage", { channel: conversation, ...switchMessage(text, away) })
    .catch((error) => core.log.warn({ error: loggable(error) }, "a change of Away was not confirmed"));
}
