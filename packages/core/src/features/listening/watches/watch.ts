import type { Db } from "@belay/db";
import { receipts, type Ticket, tickets } from "@belay/db";
import { and, desc, eq, or } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import type { Call } from "../../../calls/contract/call.ts";
import { madeByToolThat } from "../../../calls/contract/catalog.ts";
import { fetchMessage } from "../../../calls/messages/read.ts";
import { getTicket, isOpen, queueTicketJob } from "../../../calls/tickets/store.ts";
import { noteOnTickets, openTicket } from "../../../calls/tickets/transitions.ts";
import { perCore } from "../../../platform/core/core.ts";
import { DAY } from "../../../platform/time/durations.ts";
import { historySince, listen } from "../dispatch.ts";
import type { Source } from "./places.ts";
import { endWatches, WATCH, type Watch } from "./replies.ts";

export interface WatchedThread extends Required<Source> {
  /** The newest message in it, if its parent has just been read. */
  latestTs?: string;
}

/** A message's thread never changes, so a wait that is repeated need not ask Slack again. */
const threadsOf = perCore(() => new LRUCache<string, string>({ max: 20_000 }));

/** The thread that a message starts or is in. The caller has checked that the call could read it. */
export async function findThread(call: Call, { conversation, app }: Source, ts: string): Promise<WatchedThread> {
  const key = `${call.workspace.id}/${conversation}/${ts}`;
  const known = threadsOf(call.core).get(key);
  if (known) return { conversation, app, threadTs: known };
  const { thread_ts: threadTs = ts, latest_reply: latest = ts } = await fetchMessage(call, conversation, ts);
  threadsOf(call.core).set(key, threadTs);
  return { conversation, app, threadTs, latestTs: threadTs === ts ? latest : undefined };
}

/** The ticket that waits for a person's reply in a thread, counting from this connection's last post there. */
export async function watch(call: Call, thread: WatchedThread): Promise<Ticket> {
  const { core, agent } = call;
  const { conversation, threadTs } = thread;
  const since = await lastPostIn(call, thread);
  const mine = and(eq(tickets.connectionId, agent.connection.id), eq(tickets.kind, WATCH), isOpen);
  const same = and(mine, eq(tickets.conversation, conversation), eq(tickets.threadTs, threadTs));
  let open: Ticket | undefined;
  async function isNew(db: Db) {
    [open] = await noteOnTickets(db, same, { ts: since ?? tickets.ts });
    return open === undefined;
  }
  if (!(await isNew(core.db))) return open as Ticket;

  const ts = since ?? thread.latestTs ?? (await fetchMessage(call, conversation, threadTs)).latest_reply ?? threadTs;
  const fields = { kind: WATCH, conversation, threadTs, ts, expiresAt: core.now() + DAY };
  const content: Watch = thread.app === "feed" ? { feed: true } : {};
  const ticket = ((await openTicket(core, { agent, fields, content, within: isNew })) ?? open) as Ticket;
  // A reply may have come before the ticket was there to take it.
  try {
    if (content.feed)
      await endWatches(core, call.workspace, [ticket], (await historySince(call.slack, ticket)).messages);
    else await listen(core, call.as("bot").slack, ticket);
  } catch (error) {
    await queueTicketJob(core, ticket);
    throw error;
  }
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
