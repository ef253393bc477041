import type { Db } from "@belay/db";
import { receipts, type Ticket, tickets } from "@belay/db";
import { and, desc, eq, or } from "drizzle-orm";
import type { Call } from "../../../calls/contract/call.ts";
import { madeByToolThat } from "../../../calls/contract/catalog.ts";
import { getTicket, isOpen } from "../../../calls/tickets/store.ts";
import { noteOnTickets, openTicket } from "../../../calls/tickets/transitions.ts";
import { DAY } from "../../../platform/time/durations.ts";
import { listen } from "../dispatch.ts";

export interface WatchedThread {
  conversation: string;
  threadTs: string;
  /** The newest message in it. */
  latestTs: string;
}

/** The ticket that waits for a person's reply in a thread, counting from this connection's last post there. */
export async function watch(call: Call, thread: WatchedThread): Promise<Ticket> {
  const { core, agent } = call;
  const { conversation, threadTs } = thread;
  const since = await lastPostIn(call, thread);
  const fields = { kind: "watch", conversation, threadTs, ts: since ?? thread.latestTs, expiresAt: core.now() + DAY };
  const mine = and(eq(tickets.connectionId, agent.connection.id), eq(tickets.kind, "watch"), isOpen);
  const same = and(mine, eq(tickets.conversation, conversation), eq(tickets.threadTs, threadTs));
  let open: Ticket | undefined;
  async function isNew(tx: Db) {
    [open] = await noteOnTickets(tx, same, { ts: since ?? tickets.ts });
    return open === undefined;
  }
  const ticket = ((await openTicket(core, { agent, fields, content: {}, within: isNew })) ?? open) as Ticket;
  await listen(core, call.as("bot").slack, ticket);
  return (await getTicket(core, agent.workspace.id, ticket.id)) ?? ticket;
}

async function lastPostIn(
  { core, agent }: Call,
  { conversation, threadTs }: WatchedThread,
): Promise<string | undefined> {
  const [post] = await core.db
    .select({ undo: receipts.undo })
    .from(receipts)
    .where(
      and(
        eq(receipts.connectionId, agent.connection.id),
        eq(receipts.conversation, conversation),
        eq(receipts.state, "sent"),
        madeByToolThat(core, "posts"),
        or(eq(receipts.threadTs, threadTs), eq(receipts.subject, `${conversation}/${threadTs}`)),
      ),
    )
    .orderBy(desc(receipts.at))
    .limit(1);
  return post?.undo?.ts;
}
