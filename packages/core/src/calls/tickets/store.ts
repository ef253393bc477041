import { type Db, type Ticket, tickets } from "@belay/db";
import { and, count, eq, isNull, type SQL, sql } from "drizzle-orm";
import type { AgentConnection, Core } from "../../platform/core/core.ts";
import { newId } from "../../platform/core/ids.ts";
import { loggable } from "../../platform/errors/problem.ts";
import { schedule, wakeJobs } from "../../platform/jobs/schedule.ts";
import type { TicketEnd, TicketResult } from "./kind.ts";
import { kindOf } from "./kind.ts";

export const TICKET_TOPIC = "ticket";
export const TICKET_JOB = "ticket";

export const isOpen = isNull(tickets.endedAt);

export async function getTicket(core: Core, workspaceId: string, id: string): Promise<Ticket | undefined> {
  const [ticket] = await core.db
    .select()
    .from(tickets)
    .where(and(eq(tickets.workspaceId, workspaceId), eq(tickets.id, id)));
  return ticket;
}

/** A ticket is visible only to the member or the key that made it. */
export function isVisibleTo(core: Core, ticket: Ticket, { member, connection }: AgentConnection): boolean {
  const own = member ? ticket.memberId === member.id : ticket.connectionId === connection.id;
  return own && kindOf(core, ticket).forAgents !== undefined;
}

export async function contentOf<Content>(core: Core, ticket: Ticket): Promise<Content> {
  return JSON.parse(await core.vault.open(tickets.content, ticket.id, ticket.content));
}

export async function resultOf(core: Core, ticket: Ticket): Promise<TicketResult> {
  return ticket.result ? JSON.parse(await core.vault.open(tickets.result, ticket.id, ticket.result)) : {};
}

type Fields = Pick<Ticket, "kind" | "people" | "expiresAt"> &
  Partial<
    Pick<Ticket, "receiptId" | "conversation" | "ts" | "threadTs" | "direct" | "unanswered" | "remindAt" | "listenedAt">
  >;

/** A ticket's row, ready for `insertTicket`. It lasts no longer than its connection. */
export async function draftTicket(core: Core, agent: AgentConnection, fields: Fields, content: unknown) {
  const id = newId("tkt");
  return {
    ...fields,
    id,
    workspaceId: agent.workspace.id,
    connectionId: agent.connection.id,
    memberId: agent.member?.id,
    state: "waiting" as const,
    content: await core.vault.seal(tickets.content, id, JSON.stringify(content)),
    createdAt: core.now(),
    expiresAt: Math.min(fields.expiresAt, agent.connection.expiresAt ?? Number.POSITIVE_INFINITY),
  };
}

/** Stores a ticket with its job, which first runs at `firstRunAt`. */
export async function insertTicket(
  core: Core,
  tx: Db,
  draft: typeof tickets.$inferInsert,
  firstRunAt = draft.expiresAt,
) {
  const [ticket] = await tx.insert(tickets).values(draft).returning();
  await schedule(core, { kind: TICKET_JOB, workspaceId: draft.workspaceId, subject: draft.id, dueAt: firstRunAt }, tx);
  return ticket as Ticket;
}

/** Makes transactions that count a workspace's open tickets take turns, so that a cap holds across replicas. */
export async function lockTickets(tx: Db, workspaceId: string): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtext(${`tickets ${workspaceId}`}))`);
}

export async function countOpen(tx: Db, ...where: SQL[]): Promise<number> {
  const [row] = await tx
    .select({ open: count() })
    .from(tickets)
    .where(and(isOpen, ...where));
  return row?.open ?? 0;
}

/** Ends a ticket if it is still as it was read, and says whether this was the call that did: the first wins. */
export async function endTicket(core: Core, ticket: Ticket, end: TicketEnd): Promise<boolean> {
  const { id, workspaceId } = ticket;
  const result = await core.vault.seal(tickets.result, id, JSON.stringify(end.result));
  const ended = await core.db.transaction(async (tx) => {
    const unchanged = await tx
      .select({ id: tickets.id })
      .from(tickets)
      .where(and(eq(tickets.id, id), eq(tickets.state, ticket.state)))
      .for("update");
    if (unchanged.length === 0) return false;
    if ((await (end.handOver ?? kindOf(core, ticket).onEnd)?.(tx, ticket, end)) === false) return false;
    await tx
      .update(tickets)
      .set({ state: end.state, result, settledBy: end.by, endedAt: core.now() })
      .where(eq(tickets.id, id));
    await schedule(core, { kind: TICKET_JOB, workspaceId, subject: id, dueAt: core.now() }, tx);
    return true;
  });
  if (ended) await announceTicket(core, id);
  return ended;
}

/** Wakes a changed ticket's waiters and its job. Both would get there without it, only later. */
export async function announceTicket(core: Core, id: string): Promise<void> {
  await Promise.all([core.bus.publish(TICKET_TOPIC, id), wakeJobs(core)]).catch((error) =>
    core.log.warn({ error: loggable(error) }, "a ticket's change was not announced"),
  );
}

export function runTicketJobNow(core: Core, ticket: Pick<Ticket, "id" | "workspaceId">): Promise<void> {
  return schedule(core, { kind: TICKET_JOB, workspaceId: ticket.workspaceId, subject: ticket.id, dueAt: core.now() });
}

/** Has the open tickets of ended connections looked at now, which ends them too. */
export async function wakeTickets(
  core: Core,
  workspaceId: string,
  of: { connectionId: string } | { memberId: string },
): Promise<void> {
  const whose = "memberId" in of ? eq(tickets.memberId, of.memberId) : eq(tickets.connectionId, of.connectionId);
  const open = await core.db
    .select({ id: tickets.id, workspaceId: tickets.workspaceId })
    .from(tickets)
    .where(and(eq(tickets.workspaceId, workspaceId), whose, isOpen));
  for (const ticket of open) await runTicketJobNow(core, ticket);
}

/** Notes where a ticket's card or question landed. If the ticket ended meanwhile, the message must catch up. */
export async function placeTicket(core: Core, ticket: Ticket, conversation: string, ts: string): Promise<Ticket> {
  const [placed = ticket] = await core.db
    .update(tickets)
    .set({ conversation, ts, threadTs: ticket.threadTs ?? ts })
    .where(eq(tickets.id, ticket.id))
    .returning();
  if (placed.endedAt !== null) await runTicketJobNow(core, placed);
  return placed;
}

/** Whether a question has a reply that its agent has not been shown. */
export const hasNewReplies = (ticket: Ticket) => ticket.replyCount > ticket.repliesShown;
