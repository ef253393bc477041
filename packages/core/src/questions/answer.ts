import type { Ticket, Workspace } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import type { Core } from "../core.ts";
import { recordRefusedPress } from "../ledger/changes.ts";
import { findMember } from "../members/facts.ts";
import { Problem } from "../problem.ts";
import type { Press } from "../tickets/events.ts";
import { contentOf, endTicket, getTicket, type TicketResult } from "../tickets/store.ts";
import { actAs } from "../tokens/acting.ts";
import { couldAnswer, isHuman } from "./hear.ts";
import type { Question } from "./message.ts";

const ANSWER_LIMIT = 4000;

const settled = () => new Problem("settled", "This question has already been answered, or has ended.");

async function answer(
  core: Core,
  workspace: Workspace,
  by: string,
  ticketId: string,
  find: (ticket: Ticket) => Promise<TicketResult>,
): Promise<void> {
  const ticket = await getTicket(core, workspace.id, ticketId);
  if (ticket?.kind !== "question") throw settled();
  if (!ticket.people.includes(by)) {
    await recordRefusedPress(core, ticket, by, await findMember(core, workspace.id, by));
    throw new Problem("forbidden", "Only someone who was asked can answer this.");
  }
  if (ticket.endedAt !== null) throw settled();
  if (!(await endTicket(core, ticket, { state: "done", by, result: await find(ticket) }))) throw settled();
}

export function chooseOption(core: Core, workspace: Workspace, by: string, ticketId: string, index: number) {
  return answer(core, workspace, by, ticketId, async (ticket) => {
    const choice = (await contentOf<Question>(core, ticket)).options[index];
    if (choice === undefined) throw new Problem("no_option", "That is not one of this question's options.");
    return { choice };
  });
}

/** An answer typed in the console's inbox. */
export function typeAnswer(core: Core, workspace: Workspace, by: string, ticketId: string, typed: string) {
  return answer(core, workspace, by, ticketId, async () => {
    const choice = typed.trim();
    if (choice && choice.length <= ANSWER_LIMIT) return { choice };
    throw new Problem("bad_answer", `Write an answer of at most ${ANSWER_LIMIT} characters.`, "answer");
  });
}

/** A person says which question their reply was for. The reply is read back from Slack, since we kept no copy. */
export async function chooseQuestion(
  core: Core,
  workspace: Workspace,
  press: Press,
  ticketId: string,
  replyTs: string,
) {
  const bot = actAs(core, workspace, "bot");
  await answer(core, workspace, press.user, ticketId, async (ticket) => {
    const range = { channel: ticket.conversation, oldest: replyTs, latest: replyTs, inclusive: true };
    for (const [method, ts] of [["conversations.history"], ["conversations.replies", ticket.threadTs]] as const) {
      const { messages } = await bot.call<{ messages: SlackMessage[] }>(method, { ...range, ts });
      const reply = messages.find((message) => message.ts === replyTs);
      if (reply && isHuman(workspace, reply) && reply.user === press.user && couldAnswer(ticket, reply)) {
        return { messages: [reply] };
      }
    }
    throw new Problem("no_reply", "That reply is gone, or was not yours. Answer in the question's own thread.");
  });
  bot
    .call("chat.update", { channel: press.conversation, ts: press.ts, text: "Thanks: passed on.", blocks: [] })
    .catch(() => {});
}
