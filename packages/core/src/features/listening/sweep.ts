import { type Db, type Ticket, tickets, type Workspace } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import { SlackError } from "@belay/slack";
import { and, eq, sql } from "drizzle-orm";
import { isFinal } from "../../calls/results/explain.ts";
import type { Core } from "../../platform/core/core.ts";
import { MINUTE, SECOND } from "../../platform/time/durations.ts";
import { type JobKind, schedule } from "../../platform/jobs/schedule.ts";
import { loggable } from "../../platform/errors/problem.ts";
import { awaitsReply, isOpen, tendNow } from "../../calls/tickets/store.ts";
import { type Acting, actAs } from "../../tenancy/tokens/slack-client.ts";
import { getWorkspace } from "../../tenancy/workspaces/store.ts";
import { hear } from "../questions/match-replies.ts";
import { historySince, readPages } from "./history.ts";
import { firstBlockId } from "../questions/message.ts";

const LISTEN_JOB = "listen";
const EVERY_MS = 5 * MINUTE;
const RETRY_MS = 30 * SECOND;
const JOB_READ_MS = 30 * SECOND;
/** Slack wants an event acknowledged within three seconds. */
const EVENT_READ_MS = 2 * SECOND;

/** The bot for a job's reads. Nobody waits on them, so they do not go by the deadline of a tool call. */
export function listeningBot(core: Core, workspace: Workspace, background = false): Acting {
  return actAs(core, workspace, "bot", { background, deadline: performance.now() + JOB_READ_MS });
}

/** Hears a message that an event brought. If Slack is slow to say what came before it, the tickets' jobs take over. */
export async function hearEvent(core: Core, workspace: Workspace, conversation: string, message: SlackMessage) {
  const bot = actAs(core, workspace, "bot", { deadline: performance.now() + EVENT_READ_MS });
  try {
    await hear(core, bot, conversation, [message]);
  } catch (error) {
    const here = and(eq(tickets.workspaceId, workspace.id), eq(tickets.conversation, conversation));
    const open = await core.db
      .select()
      .from(tickets)
      .where(and(here, awaitsReply, isOpen));
    // With no job to take over, Slack is left to send the event again.
    if (open.length === 0 && !isFinal(error)) throw error;
    core.log.warn({ error: loggable(error) }, "could not read what came before a reply");
    for (const ticket of open) await tendNow(core, ticket);
  }
}

/** Reads from Slack what events should have brought: a ticket's thread, and its DM. */
export async function listen(core: Core, bot: Acting, ticket: Ticket): Promise<void> {
  const history = await historySince(bot, ticket);
  await hear(core, bot, ticket.conversation ?? "", history.messages, new Map([[ticket.id, history]]));
}

/** Looks for a question whose post was never acknowledged, by the ticket's ID in its first block. */
export async function findPost(bot: Acting, ticket: Ticket): Promise<string | undefined> {
  const range = { channel: ticket.conversation ?? "", oldest: ((ticket.createdAt - MINUTE) / 1000).toFixed(6) };
  const { messages } = await (ticket.threadTs
    ? readPages(bot, "conversations.replies", { ...range, ts: ticket.threadTs })
    : readPages(bot, "conversations.history", range));
  return messages.find((message) => message.user === bot.workspace.botUserId && firstBlockId(message) === ticket.id)
    ?.ts;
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
    let againIn = EVERY_MS;
    try {
      await listen(core, listeningBot(core, workspace, true), ticket);
    } catch (error) {
      if (error instanceof SlackError && error.retryAfter !== undefined) return core.now() + error.retryAfter * SECOND;
      // One thread that cannot be read must not keep the others from their turn.
      core.log.warn({ error: loggable(error) }, "could not read a question's thread");
      if (!isFinal(error)) againIn = RETRY_MS;
    }
    const listenedAt = core.now() + againIn - EVERY_MS;
    await core.db.update(tickets).set({ listenedAt }).where(eq(tickets.id, ticket.id));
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
