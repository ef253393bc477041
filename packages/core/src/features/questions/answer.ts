import type { Ticket, Workspace } from "@belay/db";
import { escapeMrkdwn } from "@belay/markdown";
import { SlackError } from "@belay/slack";
import { fetchMessage, ifMessageGone } from "../../calls/messages/read.ts";
import type { Press } from "../../calls/tickets/kind.ts";
import { contentOf, getTicket } from "../../calls/tickets/store.ts";
import type { Core, SignedInMember } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { recordRefusedPress } from "../../platform/ledger/changes.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { findMember } from "../../tenancy/members/facts.ts";
import { slackClientFor } from "../../tenancy/tokens/slack-client.ts";
import { typedByHand } from "../listening/human.ts";
import { answerPlace, viewerLookup } from "./audience.ts";
import { couldReplyTo } from "./match-replies.ts";
import { closedPrompt, type Question } from "./message.ts";
import { judgeReply } from "./options.ts";
import { addReply, lateNotice, MOST_REPLIES, type PersonReply, replyFrom } from "./replies.ts";
import { reviseAnswers } from "./revise-answers.ts";

const ANSWER_LIMIT = 4000;
/** Slack wants a press acknowledged within three seconds. */
const REVISE_MS = 2.5 * SECOND;

const settled = () => new Problem("settled", "This question has already been answered, or has ended.");

async function questionFor(core: Core, workspace: Workspace, by: string, ticketId: string): Promise<Ticket> {
  const ticket = await getTicket(core, workspace.id, ticketId);
  if (ticket?.kind !== "question") throw settled();
  if (ticket.people.includes(by)) return ticket;
  await recordRefusedPress(core, "ticket.answer", ticket, by, await findMember(core, workspace.id, by));
  throw new Problem("forbidden", "Only someone who was asked can answer this.");
}

/** Stores replies of one person. If the question had ended, a Problem tells them so. */
async function give(
  core: Core,
  workspace: Workspace,
  ticket: Ticket,
  replies: PersonReply[],
  settler?: string,
): Promise<void> {
  const bot = slackClientFor(core, workspace, "bot", { deadline: performance.now() + REVISE_MS });
  await reviseAnswers(core, bot, ticket).catch((error) => {
    if (!(error instanceof SlackError)) throw error;
    throw new Problem("unconfirmed", "Slack did not confirm the earlier answers, so yours was not taken. Try again.");
  });
  let problem: Problem | undefined;
  for (const reply of replies) {
    const added = await addReply(core, ticket, reply);
    if (added?.kind === "late") problem = new Problem("settled", lateNotice(added.ticket, reply.by, settler));
    else if (added?.kind) problem = undefined;
    else if (added?.ticket.endedAt !== null) problem ??= settled();
    else if (reply.kind === "remark" && added.earlier.length >= MOST_REPLIES)
      problem = new Problem("too_many", "This question takes no more remarks. Choose one of its options.");
  }
  if (problem) throw problem;
}

function optionAt({ options }: Question, index: number): string {
  const option = options[index];
  if (option === undefined) throw new Problem("no_option", "That is not one of this question's options.");
  return option;
}

export async function chooseOption(core: Core, workspace: Workspace, by: string, ticketId: string, index: number) {
  const ticket = await questionFor(core, workspace, by, ticketId);
  await give(core, workspace, ticket, [{ by, kind: "answer", text: optionAt(await contentOf(core, ticket), index) }]);
}

/** A reply from the console's inbox: an option, words, or both. Says whether it answered, or was only a remark. */
export async function answerInConsole(
  core: Core,
  viewer: SignedInMember,
  ticketId: string,
  given: { option?: number; typed: string },
): Promise<boolean> {
  const by = viewer.member.slackUserId;
  const ticket = await questionFor(core, viewer.workspace, by, ticketId);
  const question = await contentOf<Question>(core, ticket);
  const typed = given.typed.trim();
  if (typed.length > ANSWER_LIMIT || (!typed && given.option === undefined)) {
    throw new Problem("bad_answer", `Write an answer of at most ${ANSWER_LIMIT} characters.`, "answer");
  }
  if (!(await answerPlace(core, viewerLookup(core, viewer), ticket))) {
    const text = "You are not in the conversation where this was asked, or the bot is not, so you cannot answer it.";
    throw new Problem("not_in_channel", text);
  }
  const replies: PersonReply[] = [];
  if (given.option === undefined)
    replies.push({ by, text: typed, ...judgeReply(escapeMrkdwn(typed), question.options) });
  else {
    if (typed) replies.push({ by, kind: "remark", text: typed });
    replies.push({ by, kind: "answer", text: optionAt(question, given.option) });
  }
  await give(core, viewer.workspace, ticket, replies, "someone else");
  return replies.some(({ kind }) => kind === "answer");
}

/** A person says which question their reply was for. The reply is read back from Slack, since we kept no copy. */
export async function chooseQuestion(
  core: Core,
  workspace: Workspace,
  press: Press,
  ticketId: string,
  replyTs: string,
): Promise<void> {
  const ticket = await questionFor(core, workspace, press.user, ticketId);
  const bot = slackClientFor(core, workspace, "bot");
  const found = await fetchMessage({ slack: bot }, ticket.conversation ?? "", replyTs).catch(ifMessageGone);
  const message = await typedByHand(core, workspace, found);
  if (message?.user !== press.user || !couldReplyTo(ticket, message))
    throw new Problem("no_reply", "That reply is gone, or was not yours. Answer in the question's own thread.");
  const reply = await replyFrom(core, ticket, message);
  await give(core, workspace, ticket, [reply]);
  const remark = reply.kind === "remark" ? " It is none of the options, so the question is still open." : "";
  closePrompt(core, workspace, press, `Thanks: passed on.${remark}`);
}

/** A person says that their reply was for none of the questions. */
export function chooseNoQuestion(core: Core, workspace: Workspace, press: Press, author: string): void {
  if (press.user !== author) throw new Problem("forbidden", "Only the reply's author can say what it was for.");
  closePrompt(core, workspace, press, "Thanks: your reply was not taken as an answer.");
}

function closePrompt(core: Core, workspace: Workspace, press: Press, text: string): void {
  if (!press.conversation || !press.ts) return;
  slackClientFor(core, workspace, "bot")
    .call("chat.update", { channel: press.conversation, ts: press.ts, ...closedPrompt(text) })
    .catch(() => {});
}
