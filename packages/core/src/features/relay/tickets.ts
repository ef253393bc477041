import { type RelayRun, type Ticket, tickets } from "@belay/db";
import { and, eq, type SQL } from "drizzle-orm";
import { isOpen } from "../../calls/tickets/store.ts";
import { endTicket } from "../../calls/tickets/transitions.ts";
import type { Core } from "../../platform/core/core.ts";
import type { Answer, Release } from "./prompt.ts";

export const RELAY_TICKET = "relay";

/** Oldest first. */
export function openTickets(core: Core, workspaceId: string, where?: SQL): Promise<Ticket[]> {
  return core.db
    .select()
    .from(tickets)
    .where(and(eq(tickets.workspaceId, workspaceId), eq(tickets.kind, RELAY_TICKET), isOpen, where))
    .orderBy(tickets.createdAt);
}

export const ofRun = (run: RelayRun) =>
  and(eq(tickets.connectionId, run.connectionId), eq(tickets.threadTs, run.threadTs));

/** Ends a ticket without an answer, which lets its hook return. */
export const release = (core: Core, ticket: Ticket, why: Release) =>
  endTicket(core, ticket, { state: "cancelled", result: { choice: why } });

export async function releaseAll(core: Core, workspaceId: string, why: Release, where?: SQL): Promise<void> {
  for (const ticket of await openTickets(core, workspaceId, where)) await release(core, ticket, why);
}

/** The member's answer. It has reached the agent only once the ticket is done. */
export async function answerOf(core: Core, ticket: Ticket): Promise<Answer | undefined> {
  return ticket.replies ? JSON.parse(await core.vault.open(tickets.replies, ticket.id, ticket.replies)) : undefined;
}
