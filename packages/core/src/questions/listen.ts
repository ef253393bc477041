import { type Db, type Ticket, tickets } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import { SlackError } from "@belay/slack";
import { and, eq, sql } from "drizzle-orm";
import type { Core } from "../core.ts";
import { MINUTE, SECOND } from "../durations.ts";
import { type JobKind, schedule } from "../jobs/schedule.ts";
import { loggable } from "../problem.ts";
import { awaitsReply, isOpen } from "../tickets/store.ts";
import { type Acting, actAs } from "../tokens/acting.ts";
import { getWorkspace } from "../workspaces/store.ts";
import { hear } from "./hear.ts";

const LISTEN_JOB = "listen";
const EVERY_MS = 5 * MINUTE;
const PAGES = 5;

async function readSince(bot: Acting, method: string, args: Record<string, unknown>): Promise<SlackMessage[]> {
  const all: SlackMessage[] = [];
  let cursor: string | undefined;
  for (let page = 0; page === 0 || (cursor && page < PAGES); page++) {
    const answer = await bot.call<{ messages: SlackMessage[]; response_metadata?: { next_cursor?: string } }>(method, {
      ...args,
      limit: 200,
      cursor,
    });
    all.push(...answer.messages);
    cursor = answer.response_metadata?.next_cursor;
  }
  return all;
}

/** Reads from Slack what events should have brought: a ticket's thread, and its DM. */
export async function listen(core: Core, bot: Acting, ticket: Ticket): Promise<void> {
  const { conversation: channel, ts: oldest, threadTs: ts } = ticket;
  if (!channel || !oldest) return;
  const pages = await Promise.all([
    readSince(bot, "conversations.replies", { channel, ts, oldest }),
    ticket.direct ? readSince(bot, "conversations.history", { channel, oldest }) : [],
  ]);
  await hear(core, bot.workspace, channel, pages.flat());
}

/** Looks for a question whose post was never acknowledged, by the ticket's ID in its first block. */
export async function findPost(bot: Acting, ticket: Ticket): Promise<string | undefined> {
  const range = { channel: ticket.conversation, oldest: ((ticket.createdAt - MINUTE) / 1000).toFixed(6) };
  const messages = await (ticket.threadTs
    ? readSince(bot, "conversations.replies", { ...range, ts: ticket.threadTs })
    : readSince(bot, "conversations.history", range));
  const isPost = ({ user, blocks }: SlackMessage) =>
    user === bot.workspace.botUserId && (blocks as { block_id?: string }[] | undefined)?.[0]?.block_id === ticket.id;
  return messages.find(isPost)?.ts;
}

export function startListening(core: Core, tx: Db, workspaceId: string): Promise<void> {
  return schedule(core, { kind: LISTEN_JOB, workspaceId, dueAt: core.now() + EVERY_MS }, tx);
}

/** Events get lost, so this slowly goes round a workspace's open questions and watched threads, one a run. */
export const listenForReplies: JobKind = {
  name: LISTEN_JOB,
  async run(core, { workspaceId }) {
    const [ticket] = await core.db
      .select()
      .from(tickets)
      .where(and(eq(tickets.workspaceId, workspaceId), awaitsReply, isOpen))
      .orderBy(sql`${tickets.listenedAt} nulls first`)
      .limit(1);
    const workspace = await getWorkspace(core, workspaceId);
    if (!ticket || !workspace) return undefined;
    if (ticket.listenedAt !== null && core.now() < ticket.listenedAt + EVERY_MS) return ticket.listenedAt + EVERY_MS;
    try {
      await listen(core, actAs(core, workspace, "bot", { background: true }), ticket);
    } catch (error) {
      if (error instanceof SlackError && error.retryAfter !== undefined) return core.now() + error.retryAfter * SECOND;
      // One thread that cannot be read must not keep the others from their turn.
      core.log.warn({ error: loggable(error) }, "could not read a question's thread");
    }
    await core.db.update(tickets).set({ listenedAt: core.now() }).where(eq(tickets.id, ticket.id));
    return core.now();
  },
};

/** Answers may have come while the gateway was down. */
export const listenAtStart: JobKind = {
  name: "listen at start",
  atStart: true,
  async run(core) {
    const open = await core.db
      .update(tickets)
      .set({ listenedAt: null })
      .where(and(awaitsReply, isOpen))
      .returning({ workspaceId: tickets.workspaceId });
    for (const workspaceId of new Set(open.map((ticket) => ticket.workspaceId))) {
      await schedule(core, { kind: LISTEN_JOB, workspaceId, dueAt: core.now() });
    }
    return undefined;
  },
};
