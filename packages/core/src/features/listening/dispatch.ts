import { type Ticket, tickets, type Workspace } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import { and, eq } from "drizzle-orm";
import type { Messages } from "../../calls/messages/read.ts";
import { fetchSince } from "../../calls/messages/read.ts";
import { type Incoming, kindHas, ticketKinds } from "../../calls/tickets/kind.ts";
import { queueTicketJob } from "../../calls/tickets/store.ts";
import type { Core } from "../../platform/core/core.ts";
import { isFinal } from "../../platform/errors/is-final.ts";
import { loggable } from "../../platform/errors/problem.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { type SlackClient, slackClientFor } from "../../tenancy/tokens/slack-client.ts";
import { isHuman } from "./human.ts";

/** What has been said since a ticket's message: in its thread, and in its DM. */
export async function historySince(bot: SlackClient, ticket: Ticket): Promise<Messages> {
  const { conversation: channel, ts: oldest, threadTs: ts } = ticket;
  if (!channel || !oldest) return { messages: [], more: true };
  const parts = await Promise.all([
    fetchSince(bot, { channel, ts: ts ?? oldest, oldest }),
    ...(ticket.direct ? [fetchSince(bot, { channel, oldest })] : []),
  ]);
  return { messages: parts.flatMap((part) => part.messages), more: parts.some((part) => part.more) };
}

/** Slack wants an event acknowledged within three seconds. */
const EVENT_READ_MS = 2 * SECOND;

export function listeningIn(core: Core, workspaceId: string, conversation: string): Promise<Ticket[]> {
  const here = and(eq(tickets.workspaceId, workspaceId), eq(tickets.conversation, conversation));
  return core.db
    .select()
    .from(tickets)
    .where(and(here, kindHas(core, "onMessages")))
    .orderBy(tickets.createdAt);
}

/** Gives messages of one conversation to each kind of ticket that listens there. */
export async function dispatch(core: Core, conversation: string, incoming: Omit<Incoming, "tickets">): Promise<void> {
  const { workspace } = incoming.bot;
  if (!incoming.messages.some((message) => isHuman(workspace, message))) return;
  const listening = await listeningIn(core, workspace.id, conversation);
  for (const kind of ticketKinds.of(core)) {
    const own = listening.filter((ticket) => ticket.kind === kind.name);
    if (own.length > 0) await kind.onMessages?.(core, { ...incoming, tickets: own });
  }
}

/** For a message that an event brought. If Slack is slow to say what came before it, the tickets' jobs take over. */
export async function onMessage(core: Core, workspace: Workspace, conversation: string, message: SlackMessage) {
  const bot = slackClientFor(core, workspace, "bot", { deadline: performance.now() + EVENT_READ_MS });
  try {
    await dispatch(core, conversation, { bot, messages: [message], histories: new Map() });
  } catch (error) {
    const open = (await listeningIn(core, workspace.id, conversation)).filter(({ endedAt }) => endedAt === null);
    // With no job to take over, Slack is left to send the event again.
    if (open.length === 0 && !isFinal(error)) throw error;
    core.log.warn({ error: loggable(error) }, "could not read what came before a reply");
    for (const ticket of open) await queueTicketJob(core, ticket);
  }
}

/** Reads from Slack what events should have brought: a ticket's thread, and its DM. */
export async function listen(core: Core, bot: SlackClient, ticket: Ticket): Promise<SlackMessage[]> {
  const history = await historySince(bot, ticket);
  const histories = new Map([[ticket.id, history]]);
  await dispatch(core, ticket.conversation ?? "", { bot, messages: history.messages, histories });
  return history.messages;
}
