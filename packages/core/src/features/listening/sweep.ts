import { type Ticket, tickets, type Workspace } from "@belay/db";
import { SlackError } from "@belay/slack";
import { and, eq, sql } from "drizzle-orm";
import { kindHas } from "../../calls/tickets/kind.ts";
import { isOpen, LISTEN_EVERY_MS, LISTEN_JOB } from "../../calls/tickets/store.ts";
import { noteOnTickets } from "../../calls/tickets/transitions.ts";
import type { AgentConnection, Core } from "../../platform/core/core.ts";
import { isFinal } from "../../platform/errors/is-final.ts";
import { loggable } from "../../platform/errors/problem.ts";
import { type JobKind, schedule } from "../../platform/jobs/schedule.ts";
import { MINUTE, SECOND } from "../../platform/time/durations.ts";
import { type SlackClient, slackClientFor } from "../../tenancy/tokens/slack-client.ts";
import { getWorkspace } from "../../tenancy/workspaces/store.ts";
import { listen } from "./dispatch.ts";

const RETRY_MS = 30 * SECOND;
const JOB_READ_MS = 30 * SECOND;

/** The bot for a job's reads. Nobody waits on them, so they do not go by the deadline of a tool call. */
export function listeningBot(core: Core, workspace: Workspace, background = false): SlackClient {
  return slackClientFor(core, workspace, "bot", { background, deadline: performance.now() + JOB_READ_MS });
}

/** Events get lost, so this polls a workspace's open questions and watched threads, one in each run. */
export const listenForReplies: JobKind = {
  name: LISTEN_JOB,
  async run(core, { workspaceId }) {
    const [ticket] = await core.db
      .select()
      .from(tickets)
      .where(and(eq(tickets.workspaceId, workspaceId), kindHas(core, "onMessages"), isOpen))
      .orderBy(sql`${tickets.listenedAt} nulls first`)
      .limit(1);
    const workspace = await getWorkspace(core, workspaceId);
    if (!ticket || !workspace) return undefined;
    if (ticket.listenedAt !== null && core.now() < ticket.listenedAt + LISTEN_EVERY_MS)
      return ticket.listenedAt + LISTEN_EVERY_MS;
    let againIn = LISTEN_EVERY_MS;
    try {
      await listen(core, listeningBot(core, workspace, true), ticket);
    } catch (error) {
      if (error instanceof SlackError && error.retryAfter !== undefined) throw error;
      // One thread that cannot be read must not keep the others from their turn.
      core.log.warn({ error: loggable(error) }, "could not read a question's thread");
      if (!isFinal(error)) againIn = RETRY_MS;
    }
    const listenedAt = core.now() + againIn - LISTEN_EVERY_MS;
    await noteOnTickets(core.db, eq(tickets.id, ticket.id), { listenedAt });
    return core.now();
  },
};

/** Answers may have come while the gateway was down. */
export const listenAtStart: JobKind = {
  name: "listen at start",
  atStart: true,
  async run(core) {
    const open = await noteOnTickets(core.db, and(kindHas(core, "onMessages"), isOpen), { listenedAt: null });
    for (const workspaceId of new Set(open.map((ticket) => ticket.workspaceId))) {
      await schedule(core, { kind: LISTEN_JOB, workspaceId, dueAt: core.now() });
    }
    return undefined;
  },
};

/** How long past its time a ticket waits for Slack to let its thread be read a last time. */
export const LAST_READ_MS = 10 * MINUTE;

/** A `runDue` for a ticket that listens: reads its thread, and gives its expiry unless that has come. */
export async function listenUntilExpiry(core: Core, agent: AgentConnection | undefined, ticket: Ticket) {
  if (!agent) return undefined;
  const now = core.now();
  await listen(core, listeningBot(core, agent.workspace), ticket).catch((error) => {
    if (now < ticket.expiresAt + LAST_READ_MS) throw error;
  });
  return now < ticket.expiresAt ? ticket.expiresAt : undefined;
}
