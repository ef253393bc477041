import { type Ticket, tickets } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import { eq } from "drizzle-orm";
import { announceTicket, resultOf, TICKET_JOB } from "../../calls/tickets/store.ts";
import type { Core } from "../../platform/core/core.ts";
import { schedule } from "../../platform/jobs/schedule.ts";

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

/** A question's replies, in the order in which Belay heard them. */
export async function repliesOf(core: Core, ticket: Ticket): Promise<PersonReply[]> {
  if (ticket.replies) return JSON.parse(await core.vault.open(tickets.replies, ticket.id, ticket.replies));
  if (ticket.state !== "done") return [];
  // Release 0.1.0 stored the answer as the ticket's result.
  const { choice, messages } = await resultOf(core, ticket);
  return [{ by: ticket.settledBy ?? "", kind: "answer", text: choice, message: messages?.[0] }];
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

/** Stores a reply and wakes the agent. The first answer ends the question, and whatever follows it is late. */
export async function addReply(
  core: Core,
  { id, workspaceId }: Ticket,
  reply: PersonReply,
): Promise<Added | undefined> {
  const added = await core.db.transaction(async (tx): Promise<Added | undefined> => {
    const [ticket] = await tx.select().from(tickets).where(eq(tickets.id, id)).for("update");
    if (!ticket) return undefined;
    const earlier = await repliesOf(core, ticket);
    const kind = ticket.endedAt === null ? reply.kind : "late";
    if (kind !== "answer" && (earlier.length >= MOST_REPLIES || earlier.some((stored) => isSame(stored, reply)))) {
      return { ticket, earlier };
    }
    const all = [...earlier, { ...reply, kind }];
    const change = {
      replies: await core.vault.seal(tickets.replies, id, JSON.stringify(all)),
      replyCount: all.length,
      ...(kind === "answer" && {
        state: "done" as const,
        settledBy: reply.by,
        endedAt: core.now(),
        answerUnread: true,
      }),
    };
    await tx.update(tickets).set(change).where(eq(tickets.id, id));
    if (kind === "answer") await schedule(core, { kind: TICKET_JOB, workspaceId, subject: id, dueAt: core.now() }, tx);
    return { ticket: { ...ticket, ...change }, kind, earlier };
  });
  if (added?.kind) await announceTicket(core, id);
  return added;
}

/** What the author of a late reply is told. `settler` names whoever answered. */
export function lateNotice(ticket: Ticket, author: string, settler = `<@${ticket.settledBy}>`): string {
  const how =
    ticket.state === "done" ? `been settled by ${ticket.settledBy === author ? "your answer" : settler}` : "ended";
  return `This question had already ${how}. Your reply is kept with it for the agent, which may have gone ahead without seeing it.`;
}
