import type { Conversation, Posters } from "../../tenancy/directory/types.ts";
import type { Case, Effect, Reason } from "./types.ts";

/** Whether it adds a message through the bot. As `me`, Slack applies its restrictions itself. */
export const postsAsBot = (effect: Effect) =>
  effect.identity === "bot" && effect.outgoing !== undefined && effect.tool !== "slack_edit_message";

/** The lists that must each admit whoever posts this. A reply that is sent to the channel too needs both. */
export function postersFor({ threads = [], broadcast }: Effect, { posting }: Conversation): Posters[] {
  const replies = threads.length > 0;
  return [(!replies || broadcast) && posting?.channel, replies && posting?.threads].flatMap((list) => list || []);
}

/** A member posts through the bot only where they could themselves. A role that Belay does not know admits nobody. */
export function postingRefusal({ agent, effect, facts }: Case, conversation: Conversation): Reason | undefined {
  const { member } = agent;
  if (!member || !postsAsBot(effect)) return undefined;
  const admits = ({ roles, users, groups }: Posters) =>
    users.includes(member.slackUserId) ||
    roles.some((role) => facts.roles?.includes(role)) ||
    groups.some((group) => facts.groups.has(group));
  if (!conversation.posting?.readOnly && postersFor(effect, conversation).every(admits)) return undefined;
  return {
    code: "posting_restricted",
    text:
      "Slack's settings limit who may post there, and do not show that you may, so the bot will not post for you. " +
      'Ask the channel\'s manager, or send it with as: "me", which leaves it to Slack.',
  };
}
