import { tickets } from "@belay/db";
import { and, arrayContains, eq, isNull } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { say } from "../contract/tool.ts";
import { HELD_WRITE } from "../tickets/kind.ts";
import { endTicket } from "../tickets/store.ts";

/** Ends the keys' writes that await someone who may not approve them. */
export async function cancelHeldFor(core: Core, workspaceId: string, slackUserId: string): Promise<void> {
  const heldForKey = and(eq(tickets.kind, HELD_WRITE), eq(tickets.state, "waiting"), isNull(tickets.memberId));
  const held = await core.db
    .select()
    .from(tickets)
    .where(and(eq(tickets.workspaceId, workspaceId), heldForKey, arrayContains(tickets.people, [slackUserId])));
  for (const ticket of held) {
    const text = `[${ticket.id} was cancelled, and nothing was done: this key's approver is a guest or has lost access.]`;
    await endTicket(core, ticket, { state: "cancelled", result: { reply: { ...say(text), isError: true } } });
  }
}
