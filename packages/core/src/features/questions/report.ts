import { type Ticket, tickets } from "@belay/db";
import { inline, quote, slice } from "@belay/markdown";
import { eq, sql } from "drizzle-orm";
import type { PgUpdateSetSource } from "drizzle-orm/pg-core";
import type { Call } from "../../calls/contract/call.ts";
import { hasNewReplies } from "../../calls/tickets/store.ts";
import { hiddenLine } from "../../calls/conversations/fields.ts";
import { messageLink, personName } from "../../calls/conversations/places.ts";
import { RESULT_TOKENS, renderAll } from "../../calls/conversations/show-messages.ts";
import { MOST_REPLIES, type PersonReply } from "./replies.ts";

export const MORE_IN_THREAD = "[There is more: read the thread with slack_read_thread.]";

/** An answer comes first, and a reply that came too late to change it comes before any remark. */
const ORDER: PersonReply["kind"][] = ["answer", "late", "remark"];

async function headerOf(call: Call, ticket: Ticket, { by, kind, message }: PersonReply): Promise<string> {
  const who = inline(await personName(call, by));
  if (kind === "remark") return `[${who} made a remark, which is none of the options and no answer]`;
  if (kind === "late") return `[${who} replied after the question had ended. Take it into account]`;
  const { id, conversation, threadTs } = ticket;
  const link = messageLink(call.workspace, conversation ?? "", message?.ts ?? ticket.ts ?? "", threadTs);
  return `[${who} answered ${id} (as ${call.identity}; channel ${conversation}, threadTs ${threadTs}): ${link}]`;
}

/** All of a question's replies so far, as lines of a result. */
export async function renderReplies(call: Call, ticket: Ticket, replies: PersonReply[]) {
  const lines: string[] = [];
  let hidden = 0;
  for (const reply of ORDER.flatMap((kind) => replies.filter((each) => each.kind === kind))) {
    const { text, message } = reply;
    lines.push(await headerOf(call, ticket, reply));
    if (text !== undefined) lines.push(quote(text));
    // A message that only names an option adds nothing to it.
    if (!message || (text !== undefined && !message.files?.length)) continue;
    const rendered = await renderAll(call, [message], { thread: true });
    lines.push(...rendered.entries);
    hidden += rendered.hidden;
  }
  const { text, next } = slice(lines.join("\n"), 0, RESULT_TOKENS);
  return [text, hiddenLine(hidden), (next !== undefined || replies.length >= MOST_REPLIES) && MORE_IN_THREAD];
}

/** Notes that the agent is being shown these replies: they wake it no more, and the same words become a new question. */
export async function markReported(call: Call, ticket: Ticket): Promise<void> {
  const update = async (change: PgUpdateSetSource<typeof tickets>) => {
    await call.core.db.update(tickets).set(change).where(eq(tickets.id, ticket.id));
  };
  // Every report holds every reply, so this need not wait for delivery.
  if (hasNewReplies(ticket))
    await update({ repliesShown: sql`greatest(${tickets.repliesShown}, ${ticket.replyCount})` });
  if (!ticket.answerUnread) return;
  const markRead = () => update({ answerUnread: false });
  // The console's playground has no connection to lose.
  if (call.options.onDelivered) call.afterDelivery(markRead);
  else await markRead();
}
