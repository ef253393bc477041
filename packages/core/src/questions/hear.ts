import { type Ticket, tickets, type Workspace } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import { and, eq, gt, inArray, isNull, lt, or } from "drizzle-orm";
import type { Core } from "../core.ts";
import { DAY } from "../durations.ts";
import { loggable } from "../problem.ts";
import { awaitsReply, endTicket, isOpen, tendNow } from "../tickets/store.ts";
import { actAs } from "../tokens/acting.ts";
import { NO_PREVIEWS } from "../tools/compose.ts";
import { whichMessage } from "./message.ts";

const HUMAN_SUBTYPES = [undefined, "thread_broadcast", "file_share", "me_message"];

/** What an agent sends as `me` carries the person's ID too, and only the app's marks tell it apart. */
export function isHuman(workspace: Workspace, message: SlackMessage): message is SlackMessage & { user: string } {
  const { user, bot_id, app_id, subtype, text } = message;
  if (!user || user === workspace.botUserId || user === "USLACKBOT" || bot_id || app_id) return false;
  // Slack's MCP server may leave those marks off what it sends, but it always adds this footer.
  return HUMAN_SUBTYPES.includes(subtype) && !text?.includes("*Sent using* <@");
}

const msOf = (ts: string) => Math.floor(Number(ts) * 1000);

/** The thread that a message is a reply in. A parent's own `thread_ts` does not make it one. */
const threadOf = (message: SlackMessage) => (message.thread_ts === message.ts ? undefined : message.thread_ts);

/** Whether a reply could be meant for this question, going by how things stood when it was written. */
export function couldAnswer(ticket: Ticket, message: SlackMessage & { user: string }): boolean {
  // One whose post has not returned may already be there to see.
  const later = ticket.ts ? ticket.ts >= message.ts : ticket.createdAt > msOf(message.ts);
  if (ticket.kind !== "question" || later) return false;
  if (!ticket.people.includes(message.user) || (ticket.endedAt ?? Number.POSITIVE_INFINITY) <= msOf(message.ts))
    return false;
  const thread = threadOf(message);
  return thread ? thread === ticket.threadTs : ticket.direct;
}

/** Settles whatever these messages of one conversation answer. Hearing a message again changes nothing. */
export async function hear(core: Core, workspace: Workspace, conversation: string, messages: SlackMessage[]) {
  const replies = messages.filter((message) => isHuman(workspace, message)).sort((a, b) => (a.ts < b.ts ? -1 : 1));
  if (!replies[0]) return;
  const listening = await core.db
    .select()
    .from(tickets)
    .where(
      and(
        eq(tickets.workspaceId, workspace.id),
        eq(tickets.conversation, conversation),
        awaitsReply,
        or(isOpen, gt(tickets.endedAt, msOf(replies[0].ts))),
      ),
    )
    .orderBy(tickets.createdAt);

  for (const ticket of listening) {
    if (ticket.endedAt !== null) continue;
    const { ts } = ticket;
    // Its post has not returned yet. Its job will find the post, and then read this reply from Slack.
    if (!ts) await tendNow(core, ticket);
    if (!ts || ticket.kind !== "watch") continue;
    const heard = replies.filter((reply) => threadOf(reply) === ticket.threadTs && reply.ts > ts);
    if (heard[0]) await endTicket(core, ticket, { state: "done", by: heard[0].user, result: { messages: heard } });
  }

  for (const reply of replies) {
    const meant = listening.filter((ticket) => couldAnswer(ticket, reply));
    const open = meant.filter((ticket) => ticket.endedAt === null);
    const [only] = open;
    if (!only) continue;
    if (meant.length > 1) await askWhich(core, workspace, open, reply);
    else if (only.ts && !wasDoubted(core, only, reply)) {
      await endTicket(core, only, { state: "done", by: reply.user, result: { messages: [reply] } });
      only.endedAt = msOf(reply.ts);
    }
  }
}

/** A reply stays in doubt after the other question that it could have answered has been erased. */
function wasDoubted(core: Core, { doubtedTs }: Ticket, reply: SlackMessage): boolean {
  return doubtedTs !== null && reply.ts <= doubtedTs && core.now() - msOf(reply.ts) >= DAY;
}

async function askWhich(core: Core, workspace: Workspace, open: Ticket[], reply: SlackMessage): Promise<void> {
  const ids = open.map(({ id }) => id);
  const unasked = await core.db
    .update(tickets)
    .set({ doubtedTs: reply.ts })
    .where(and(inArray(tickets.id, ids), or(isNull(tickets.doubtedTs), lt(tickets.doubtedTs, reply.ts))))
    .returning({ id: tickets.id });
  if (unasked.length === 0) return;
  const message = await whichMessage(core, open, reply.ts);
  // Not awaited: an event must be acknowledged within three seconds, and a post may have to wait its turn.
  actAs(core, workspace, "bot")
    .call("chat.postMessage", {
      channel: open[0]?.conversation,
      thread_ts: threadOf(reply),
      ...message,
      ...NO_PREVIEWS,
    })
    .catch((error) => core.log.warn({ error: loggable(error) }, "could not ask which question was meant"));
}
