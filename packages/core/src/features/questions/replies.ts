import { type Ticket, tickets } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import { contentOf, queueTicketJob, resultOf } from "../../calls/tickets/store.ts";
import { updateReplies } from "../../calls/tickets/transitions.ts";
import type { Core } from "../../platform/core/core.ts";
import type { HumanMessage } from "../listening/human.ts";
import { judgeReply } from "./options.ts";

/** Past this many, only an answer is still stored. */
export const MOST_REPLIES = 50;

/** What one of those who were asked has said to a question. */
export interface PersonReply {
  by: string;
  /** A remark is none of the question's options. A late reply came after the question had ended. */
  kind: "answer" | "remark" | "late";
  /** The option that was chosen, or what was typed in the console. */
  text?: string;
  /** As Slack gave it. It is rendered for whoever comes to read it. */
  message?: SlackMessage;
}

/** A question's replies, in the order in which Belay received them. */
export async function repliesOf(core: Core, ticket: Ticket): Promise<PersonReply[]> {
  if (ticket.replies) return JSON.parse(await core.vault.open(tickets.replies, ticket.id, ticket.replies));
  if (ticket.state !== "done") return [];
  // Release 0.1.0 stored the answer as the ticket's result.
  const { choice, messages } = await resultOf(core, ticket);
  return [{ by: ticket.settledBy ?? "", kind: "answer", text: choice, message: messages?.[0] }];
}

/** A message as a reply to this question. */
export async function replyFrom(core: Core, ticket: Ticket, message: HumanMessage): Promise<PersonReply> {
  const { options } = await contentOf<{ options: string[] }>(core, ticket);
  // People address the bot before they answer it.
  const text = (message.text ?? "").replace(/^\s*<@\w+(\|[^>]*)?>[,:]?/, "");
  return { by: message.user, message, ...judgeReply(text, options) };
}

const isSame = (stored: PersonReply, { by, text, message }: PersonReply) =>
  message ? stored.message?.ts === message.ts : stored.by === by && stored.text === text;

interface Added {
  ticket: Ticket;
  /** None for a reply that was there already, or was one too many. */
  kind?: PersonReply["kind"];
  /** The replies before this one. */
  earlier: PersonReply[];
}

/** Whether two answers chose different options. One person's change of mind counts too. */
export async function answersDiffer(core: Core, ticket: Ticket, replies: PersonReply[]): Promise<boolean> {
  const { options } = await contentOf<{ options: string[] }>(core, ticket);
  return options.length > 0 && new Set(replies.flatMap(({ kind, text }) => (kind === "answer" ? text : []))).size > 1;
}

/**
 * Stores a reply and wakes the agent. The first answer ends the question or, where all are needed, the last one or one
 * that differs. Whatever follows is late.
 */
export async function addReply(core: Core, known: Ticket, reply: PersonReply): Promise<Added | undefined> {
  let added: Added | undefined;
  const changed = await updateReplies(core, known, async (tx, ticket) => {
    const earlier = await repliesOf(core, ticket);
    const kind = ticket.endedAt === null ? reply.kind : "late";
    const all = [...earlier, { ...reply, kind }];
    const answers = kind === "answer";
    const unanswered = answers ? ticket.unanswered?.filter((person) => person !== reply.by) : ticket.unanswered;
    const ends = answers && (!unanswered?.length || (await answersDiffer(core, ticket, all)));
    const counts = ends || unanswered?.length !== ticket.unanswered?.length;
    const skipped = !counts && (earlier.length >= MOST_REPLIES || earlier.some((stored) => isSame(stored, reply)));
    added = { ticket, earlier, kind: skipped ? undefined : kind };
    if (skipped) return undefined;
    // The question's message shows who has answered.
    if (counts && !ends) await queueTicketJob(core, ticket, core.now(), tx);
    return {
      replies: all,
      replyCount: all.length,
      unanswered: unanswered ?? null,
      // An answer that leaves the question open does not wake the agent. Its next report has it.
      repliesShown: ticket.repliesShown + (answers && !ends ? 1 : 0),
      settledBy: ends ? reply.by : undefined,
    };
  });
  return added && { ...added, ticket: changed ?? added.ticket };
}

/** What the author of a late reply is told. `settler` names whoever answered. */
export function lateNotice(ticket: Ticket, author: string, settler = `<@${ticket.settledBy}>`): string {
  const settled = ticket.state === "done" && !ticket.unanswered;
  const how = settled ? `been settled by ${ticket.settledBy === author ? "your answer" : settler}` : "ended";
  return `This question had already ${how}. Your reply is kept with it for the agent, which may have gone ahead without seeing it.`;
}
