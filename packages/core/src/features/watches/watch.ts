import { receipts, type Ticket, tickets } from "@belay/db";
import { and, desc, eq, or } from "drizzle-orm";
import type { Call } from "../../calls/contract/call.ts";
import { countOpen, draftTicket, getTicket, insertTicket, isOpen, lockTickets } from "../../calls/tickets/store.ts";
import { DAY } from "../../platform/time/durations.ts";
import { Refusal } from "../../policy/decide/refusal.ts";
import { listen } from "../listening/dispatch.ts";
import { startListening } from "../listening/sweep.ts";

const PER_CONNECTION = 50;

export interface Thread {
  conversation: string;
  threadTs: string;
  /** The newest message in it. */
  latestTs: string;
}

/** The ticket that waits for a person's reply in a thread, counting from this connection's last post there. */
export async function watch(call: Call, thread: Thread): Promise<Ticket> {
  const { core, agent } = call;
  const { conversation, threadTs } = thread;
  const since = await lastPostIn(call, thread);
  const mine = [eq(tickets.connectionId, agent.connection.id), eq(tickets.kind, "watch")];
  const fields = { conversation, threadTs, ts: since ?? thread.latestTs, listenedAt: core.now() };
  const draft = await draftTicket(
    core,
    agent,
    { kind: "watch", people: [], expiresAt: core.now() + DAY, ...fields },
    {},
  );
  const ticket = await core.db.transaction(async (tx) => {
    await lockTickets(tx, agent.workspace.id);
    const same = and(...mine, isOpen, eq(tickets.conversation, conversation), eq(tickets.threadTs, threadTs));
    const [open] = await tx.select().from(tickets).where(same);
    if (open && since) await tx.update(tickets).set({ ts: since }).where(eq(tickets.id, open.id));
    if (open) return { ...open, ts: since ?? open.ts };
    if ((await countOpen(tx, ...mine)) >= PER_CONNECTION) {
      const text = `This connection already watches ${PER_CONNECTION} threads. Cancel one with slack_wait.`;
      throw new Refusal({ code: "too_many_watches", text });
    }
    await startListening(core, tx, agent.workspace.id);
    return insertTicket(core, tx, draft);
  });
  await listen(core, call.as("bot").slack, ticket);
  return (await getTicket(core, agent.workspace.id, ticket.id)) ?? ticket;
}

async function lastPostIn({ core, agent }: Call, { conversation, threadTs }: Thread): Promise<string | undefined> {
  const [post] = await core.db
    .select({ undo: receipts.undo })
    .from(receipts)
    .where(
      and(
        eq(receipts.connectionId, agent.connection.id),
        eq(receipts.conversation, conversation),
        eq(receipts.state, "sent"),
        or(eq(receipts.tool, "slack_post_message"), eq(receipts.tool, "slack_reply_thread")),
        or(eq(receipts.threadTs, threadTs), eq(receipts.subject, `${conversation}/${threadTs}`)),
      ),
    )
    .orderBy(desc(receipts.at))
    .limit(1);
  return post?.undo?.ts;
}
