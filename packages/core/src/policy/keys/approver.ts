import { tickets } from "@belay/db";
import { and, arrayContains, eq, isNull } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { personFacts } from "../../tenancy/directory/people.ts";
import type { Asker } from "../../tenancy/directory/types.ts";
import { findMember } from "../../tenancy/members/facts.ts";
import { endTicket } from "../../calls/tickets/store.ts";
import { say } from "../../calls/contract/tool.ts";

/** An approver sees the text of a key's writes and the names of its private channels, so must be a full member. */
export async function mayApprove(core: Core, asker: Asker, slackUserId: string): Promise<boolean> {
  const [person, member] = await Promise.all([
    personFacts(core, asker, slackUserId),
    findMember(core, asker.workspace.id, slackUserId),
  ]);
  if (!person || person.guest || person.outsider || person.bot || person.deactivated) return false;
  return member?.status !== "cut-off";
}

/** Ends the keys' writes that await someone who may not approve them. */
export async function cancelHeldFor(core: Core, workspaceId: string, slackUserId: string): Promise<void> {
  const heldForKey = and(eq(tickets.kind, "write"), eq(tickets.state, "waiting"), isNull(tickets.memberId));
  const held = await core.db
    .select()
    .from(tickets)
    .where(and(eq(tickets.workspaceId, workspaceId), heldForKey, arrayContains(tickets.people, [slackUserId])));
  for (const ticket of held) {
    const text = `[${ticket.id} was cancelled, and nothing was done: this key's approver is a guest or has lost access.]`;
    await endTicket(core, ticket, { state: "cancelled", result: { reply: { ...say(text), isError: true } } });
  }
}
