import { tickets } from "@belay/db";
import { and, desc, eq } from "drizzle-orm";
import type { Call } from "../../calls/contract/call.ts";
import type { TicketKind } from "../../calls/tickets/kind.ts";
import { contentOf, getTicket } from "../../calls/tickets/store.ts";
import { eraseTicket, openTicket } from "../../calls/tickets/transitions.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { DAY } from "../../platform/time/durations.ts";
import type { Progress } from "./progress.ts";

/** The progress behind a catch-up's cursor. Only the cursor leads to it, and it waits until it expires. */
export const catchUpTicket = { name: "catch-up" } satisfies TicketKind;

/** Left off a cursor, so that no agent takes it for something to wait on. */
const PREFIX = "tkt_";
/** A connection's older cursors stop working. */
const MOST_CURSORS = 20;

/**
 * Progress would cost thousands of tokens, so it is stored and the cursor only names it. Each page stores its own, so
 * that a call whose reply was lost can be made again.
 */
export async function cursorFor({ core, agent }: Call, progress: Progress): Promise<string> {
  const fields = { kind: catchUpTicket.name, expiresAt: core.now() + DAY };
  const { id } = await openTicket(core, { agent, fields, content: progress });
  const oldest = await core.db
    .select()
    .from(tickets)
    .where(and(eq(tickets.connectionId, agent.connection.id), eq(tickets.kind, catchUpTicket.name)))
    .orderBy(desc(tickets.createdAt))
    .offset(MOST_CURSORS);
  for (const ticket of oldest) await eraseTicket(core, ticket);
  return id.slice(PREFIX.length);
}

export async function progressAt({ core, agent }: Call, cursor: string): Promise<Progress> {
  const ticket = await getTicket(core, agent.workspace.id, PREFIX + cursor);
  const own = ticket?.kind === catchUpTicket.name && ticket.connectionId === agent.connection.id;
  if (own && ticket.expiresAt > core.now()) return contentOf<Progress>(core, ticket);
  throw new Problem(
    "bad_cursor",
    "That is not a cursor that this tool gave this connection lately. Pass it exactly, or start again without one.",
    "cursor",
  );
}
