import { receipts, type Ticket, tickets, type Workspace } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import { and, eq, gt, inArray, isNull, lt, or } from "drizzle-orm";
import { madeByToolThat } from "../../calls/contract/catalog.ts";
import { NO_PREVIEWS } from "../../calls/conversations/blocks.ts";
import type { Messages } from "../../calls/messages/read.ts";
import { isLater, msOf, parentTsOf } from "../../calls/messages/ts.ts";
import { firstBlockId } from "../../calls/tickets/find-message.ts";
import type { Incoming } from "../../calls/tickets/kind.ts";
import { queueTicketJob } from "../../calls/tickets/store.ts";
import { noteOnTickets } from "../../calls/tickets/transitions.ts";
import type { Core } from "../../platform/core/core.ts";
import { loggable } from "../../platform/errors/problem.ts";
import { DAY, MINUTE } from "../../platform/time/durations.ts";
import { type SlackClient, slackClientFor } from "../../tenancy/tokens/slack-client.ts";
import { historySince } from "../listening/dispatch.ts";
import { editedByAgent, type HumanMessage, humanMessages, isHuman } from "../listening/human.ts";
import { awayCommand } from "../relay/words.ts";
import { reminderId, WHICH_PROMPT, whichMessage } from "./message.ts";
import { addReply, lateNotice, repliesOf, replyFrom } from "./replies.ts";
import { reviseAnswers } from "./revise-answers.ts";

/**
 * Whether anything was said between a question and a reply that the reply could be meant for: another agent's message,
 * another question, an approval card, or in a group DM a word from someone who was not asked. It goes by Slack's
 * history, since events get lost.
 */
async function spokenBetween(core: Core, bot: SlackClient, ticket: Ticket, reply: SlackMessage, history: Messages) {
  const thread = parentTsOf(reply);
  const asked = ticket.ts ?? "";
  const bystander = (message: SlackMessage) =>
    !thread && !parentTsOf(message) && isHuman(bot.workspace, message) && !ticket.people.includes(message.user);
  const intervenes = (message: SlackMessage) =>
    (message.user === bot.workspace.botUserId || bystander(message)) &&
    isLater(message.ts, asked) &&
    isLater(reply.ts, message.ts) &&
    (!thread || parentTsOf(message) === thread) &&
    ![WHICH_PROMPT, reminderId(ticket)].includes(firstBlockId(message) ?? "");
  if (history.more || history.messages.some(intervenes)) return true;
  // Messages leaves out other threads, and what has been deleted since.
  const sent = and(
    eq(receipts.workspaceId, ticket.workspaceId),
    eq(receipts.conversation, ticket.conversation ?? ""),
    gt(receipts.subject, `${ticket.conversation}/${asked}`),
    lt(receipts.subject, `${ticket.conversation}/${reply.ts}`),
    eq(receipts.identity, "bot"),
    madeByToolThat(core, "posts"),
    thread ? eq(receipts.threadTs, thread) : undefined,
  );
  return (await core.db.$count(receipts, sent)) > 0;
}

/** For this long after a question ends, people are taken to be still replying to it. */
const JUST_ENDED_MS = 10 * MINUTE;

/** How long the question had been over when the message was written. It is negative for one that was open. */
const sinceEnd = (ticket: Ticket, message: SlackMessage) =>
  msOf(message.ts) - (ticket.endedAt ?? Number.POSITIVE_INFINITY);

/** Whether a message is from someone who was asked, after the question, and where a reply to it would stand. */
export function couldReplyTo(ticket: Ticket, message: HumanMessage): boolean {
  // One whose post has not returned may already be there to see.
  const later = ticket.ts ? !isLater(message.ts, ticket.ts) : ticket.createdAt > msOf(message.ts);
  if (ticket.state === "failed" || later) return false;
  const thread = parentTsOf(message);
  return ticket.people.includes(message.user) && (thread ? thread === ticket.threadTs : ticket.direct);
}

/** Whether a message was taken as a reply while the question was open, or may yet be. */
export async function isReply(core: Core, ticket: Ticket, message: HumanMessage): Promise<boolean> {
  if (!couldReplyTo(ticket, message)) return false;
  if (sinceEnd(ticket, message) < 0) return true;
  return (await repliesOf(core, ticket)).some((reply) => reply.kind !== "late" && reply.message?.ts === message.ts);
}

/** The questions that a message could be meant for, going by how things stood when it was written. */
function candidatesFor(all: Ticket[], message: HumanMessage): Ticket[] {
  const asked = all.filter((ticket) => couldReplyTo(ticket, message));
  const open = asked.filter((ticket) => sinceEnd(ticket, message) < 0);
  if (open.length === 0) return asked.slice(-1);
  // Its author may not have seen that someone else has just settled one of several.
  const justSettled = (ticket: Ticket) =>
    ticket.state === "done" &&
    ticket.settledBy !== message.user &&
    sinceEnd(ticket, message) < JUST_ENDED_MS &&
    open.some((other) => other.createdAt < (ticket.endedAt ?? 0));
  return asked.filter((ticket) => open.includes(ticket) || justSettled(ticket));
}

/** Gives messages to the questions that they reply to. Giving a message again changes nothing. */
export async function matchReplies(core: Core, { bot, tickets: questions, messages, histories }: Incoming) {
  const conversation = questions[0]?.conversation ?? "";
  const repliesAmong = async (all: SlackMessage[]) =>
    (await humanMessages(core, bot.workspace, all)).filter(
      (one) => !(bot.workspace.relayId && awayCommand(conversation, one)),
    );
  const given = await repliesAmong(messages);
  for (const ticket of questions) {
    // Its post has not returned yet. Its job will find the post, and then read this reply from Slack.
    if (ticket.endedAt === null && !ticket.ts) await queueTicketJob(core, ticket);
  }

  async function historyOf(ticket: Ticket): Promise<Messages> {
    const history = histories.get(ticket.id) ?? (await historySince(bot, ticket));
    histories.set(ticket.id, history);
    return history;
  }
  // An earlier reply whose event was lost must come first.
  for (const message of given) {
    const [only, ...others] = candidatesFor(questions, message);
    if (only?.endedAt === null && others.length === 0) await historyOf(only);
  }
  const read = [...histories.values()].flatMap((history) => history.messages);
  for (const message of await repliesAmong([...read, ...given])) {
    await matchReply(core, bot, candidatesFor(questions, message), message, historyOf);
  }
}

async function matchReply(
  core: Core,
  bot: SlackClient,
  candidates: Ticket[],
  message: HumanMessage,
  historyOf: (ticket: Ticket) => Promise<Messages>,
): Promise<void> {
  const stored = (await Promise.all(candidates.map((ticket) => repliesOf(core, ticket)))).flat();
  if (stored.some((reply) => reply.message?.ts === message.ts)) return;
  if (candidates[0] && (await editedByAgent(core, bot.workspace, candidates[0].conversation ?? "", message))) return;
  if (candidates.length > 1) return askWhich(core, bot.workspace, candidates, message);
  const [ticket] = candidates;
  if (!ticket?.ts || wasDoubted(core, ticket, message)) return;

  const interrupted = async () => spokenBetween(core, bot, ticket, message, await historyOf(ticket));
  const late = sinceEnd(ticket, message);
  if (late < 0) {
    if (await interrupted()) return askWhich(core, bot.workspace, candidates, message);
    await reviseAnswers(core, bot, ticket, historyOf);
  } else {
    // People keep talking after a question, and not all of that is meant for the agent.
    if (late >= JUST_ENDED_MS && stored.some(({ by }) => by === message.user)) return;
    if (ticket.people.length === 1 && (await interrupted())) return;
  }

  const added = await addReply(core, ticket, await replyFrom(core, ticket, message));
  Object.assign(ticket, added?.ticket);
  if (added?.kind !== "late" || added.earlier.some(({ by, kind }) => by === message.user && kind === "late")) return;
  const notice = { user: message.user, text: lateNotice(ticket, message.user) };
  respond(core, bot.workspace, (bot) => bot.call("chat.postEphemeral", { ...beside(ticket, message), ...notice }));
}

/** A reply stays ambiguous after whatever else it could have been meant for has been erased. */
function wasDoubted(core: Core, { doubtedTs }: Ticket, reply: SlackMessage): boolean {
  return (
    doubtedTs === reply.ts || (doubtedTs !== null && isLater(doubtedTs, reply.ts) && core.now() - msOf(reply.ts) >= DAY)
  );
}

async function askWhich(core: Core, workspace: Workspace, candidates: Ticket[], reply: HumanMessage): Promise<void> {
  const ids = candidates.map(({ id }) => id);
  const earlier = or(isNull(tickets.doubtedTs), lt(tickets.doubtedTs, reply.ts));
  const [unasked] = await noteOnTickets(core.db, and(inArray(tickets.id, ids), earlier), { doubtedTs: reply.ts });
  if (!unasked) return;
  const message = await whichMessage(core, candidates, reply);
  const post = { ...beside(unasked, reply), ...message, ...NO_PREVIEWS };
  respond(core, workspace, (bot) => bot.call("chat.postMessage", post));
}

const beside = (ticket: Ticket, reply: SlackMessage) => ({
  channel: ticket.conversation ?? "",
  thread_ts: parentTsOf(reply),
});

/** Not awaited: an event must be acknowledged within three seconds, and a post may have to wait its turn. */
function respond(core: Core, workspace: Workspace, post: (bot: SlackClient) => Promise<unknown>) {
  post(slackClientFor(core, workspace, "bot")).catch((error) =>
    core.log.warn({ error: loggable(error) }, "could not respond to a person's reply"),
  );
}
