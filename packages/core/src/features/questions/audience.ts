import type { Ticket } from "@belay/db";
import { conversationFacts, mayKnowOf, memberIsIn } from "../../directory/facts/facts.ts";
import type { Conversation, LookupContext } from "../../directory/facts/types.ts";
import type { Core, SignedInMember } from "../../platform/core/core.ts";
import { slackClientFor } from "../../tenancy/tokens/slack-client.ts";

export const viewerLookup = (core: Core, viewer: SignedInMember, ms = core.callMs): LookupContext => ({
  ...viewer,
  slack: slackClientFor(core, viewer.workspace, "bot", { turn: viewer.member.id, deadline: performance.now() + ms }),
});

/** Where an answer from the console is published, unless this member could not open that conversation in Slack. */
export async function answerPlace(
  core: Core,
  lookup: LookupContext,
  ticket: Ticket,
): Promise<Conversation | undefined> {
  const id = ticket.conversation ?? "";
  const conversation = (await conversationFacts(core, lookup, [id])).get(id);
  if (!conversation) return undefined;
  const open = await (lookup.member?.guest ? memberIsIn(core, lookup, id) : mayKnowOf(core, lookup, conversation));
  return open ? conversation : undefined;
}

/** Where an answer is shown and who sees it, in words. */
export function audienceOf({ kind, name, shared }: Conversation): { where: string; seenBy: string } {
  if (kind === "dm") return { where: "your DM with the bot", seenBy: "only you" };
  const anyone = kind === "public" ? ", and anyone in the workspace who looks" : "";
  const outsiders = shared ? ". It is shared with people outside this workspace" : "";
  return { where: kind === "group-dm" ? "the group DM" : `#${name}`, seenBy: `everyone in it${anyone}${outsiders}` };
}
