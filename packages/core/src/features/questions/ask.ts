import type { Ticket } from "@belay/db";
import { type Db, tickets } from "@belay/db";
import { SlackError } from "@belay/slack";
import { and, arrayOverlaps, eq } from "drizzle-orm";
import type { Call } from "../../calls/contract/call.ts";
import type { Done } from "../../calls/contract/tool.ts";
import { NO_PREVIEWS } from "../../calls/conversations/blocks.ts";
import { REPEAT_WINDOW_MS } from "../../calls/receipts/idempotency.ts";
import { isOpen } from "../../calls/tickets/store.ts";
import { eraseTicket, openTicket, placeTicket } from "../../calls/tickets/transitions.ts";
import { loggable } from "../../platform/errors/problem.ts";
import { RUNNING_MS, saveProgress } from "../../platform/receipts/transitions.ts";
import { Refusal } from "../../policy/decide/refusal.ts";
import { type Question, questionMessage } from "./message.ts";

const PER_PERSON = 20;

export interface Asking {
  question: Question;
  conversation: string;
  threadTs: string | undefined;
  direct: boolean;
  people: string[];
  toSelf: boolean;
  /** It waits for everyone who is asked, not only the first. */
  needsAll?: boolean;
  /** It is open for this long from when it is posted, unless `closesAt` fixes the end. */
  lastsMs: number;
  closesAt: number | undefined;
}

/** Stores a question, then posts it: an answer can come before Slack has told us where the post landed. */
export async function ask(call: Call, asking: Asking, receiptId: string): Promise<Done> {
  const { core, agent } = call;
  const { question, conversation, threadTs, direct, people } = asking;
  const now = core.now();
  const expiresAt = asking.closesAt ?? now + asking.lastsMs;
  const remindAt = Math.round((now + expiresAt) / 2);
  const unanswered = asking.needsAll && people.length > 1 ? people : null;
  const ticket = (await openTicket(core, {
    agent,
    fields: { kind: "question", people, unanswered, expiresAt, remindAt, receiptId, conversation, threadTs, direct },
    content: question,
    firstRunAt: Math.min(now + RUNNING_MS, remindAt),
    async within(tx, { id, expiresAt }) {
      await refuseFlood(tx, call, people);
      // From here on a repeat is led to the ticket, even if this replica dies before it can say so.
      await saveProgress(tx, receiptId, { ticketId: id, matchUntil: expiresAt + REPEAT_WINDOW_MS });
      return true;
    },
  })) as Ticket;

  const message = await questionMessage(core, ticket, "post");
  const post = { channel: conversation, thread_ts: threadTs, ...message, ...NO_PREVIEWS };
  const posted = await call.slack.call("chat.postMessage", post).catch(async (error) => {
    // When the answer is lost, the ticket's job looks for the post, and fails the ticket if it is not there.
    if (error instanceof SlackError && error.unknown) return undefined;
    await eraseTicket(core, ticket);
    throw error;
  });
  if (posted) {
    await placeTicket(core, ticket, conversation, posted.ts).catch((error) =>
      core.log.warn({ error: loggable(error) }, "a question's place was not saved"),
    );
  }
  return {
    summary: `Asked; ticket ${ticket.id}.`,
    unknown: !posted,
    conversation,
    threadTs: threadTs ?? posted?.ts,
    ticketId: ticket.id,
    openUntil: ticket.expiresAt,
    undo: { ticket: ticket.id },
  };
}

async function refuseFlood(tx: Db, { agent }: Call, people: string[]): Promise<void> {
  const questions = eq(tickets.kind, "question");

  const theirs = await tx
    .select({ people: tickets.people })
    .from(tickets)
    .where(and(eq(tickets.workspaceId, agent.workspace.id), questions, isOpen, arrayOverlaps(tickets.people, people)));
  const busy = people.find((person) => theirs.filter((open) => open.people.includes(person)).length >= PER_PERSON);
  if (busy) {
    const text = `${busy} already has ${PER_PERSON} open questions from agents. Ask later, or ask someone else.`;
    throw new Refusal({ code: "too_many_questions", text });
  }
}
