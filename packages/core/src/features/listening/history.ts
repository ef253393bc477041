import { receipts, type Ticket } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import type { MessageRange } from "@belay/slack";
import { and, eq, gt, inArray, lt } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { nextCursor } from "../../tenancy/directory/slack-requests.ts";
import type { Acting } from "../../tenancy/tokens/slack-client.ts";
import { firstBlockId, reminderId, WHICH_PROMPT } from "../questions/message.ts";

const MOST_MESSAGES = 1000;
/** Pages can be short or empty, so their number only guards against a cursor that never ends. */
const MOST_PAGES = 50;

export interface History {
  messages: SlackMessage[];
  complete: boolean;
}

/** `oldest` is required, since without it Slack gives a thread from its newest end. */
export async function readPages(
  bot: Acting,
  method: "conversations.history" | "conversations.replies",
  args: MessageRange & { oldest: string },
): Promise<History> {
  const messages: SlackMessage[] = [];
  let cursor: string | undefined;
  for (let page = 0; page === 0 || (cursor && page < MOST_PAGES && messages.length < MOST_MESSAGES); page++) {
    const answer = await bot.call(method, { ...args, limit: 200, cursor });
    messages.push(...answer.messages);
    cursor = nextCursor(answer);
  }
  return { messages, complete: !cursor };
}

/** What has been said since a ticket's message: in its thread, and in its DM. */
export async function historySince(bot: Acting, ticket: Ticket): Promise<History> {
  const { conversation: channel, ts: oldest, threadTs: ts } = ticket;
  if (!channel || !oldest) return { messages: [], complete: false };
  const parts = await Promise.all([
    readPages(bot, "conversations.replies", { channel, ts: ts ?? undefined, oldest }),
    ...(ticket.direct ? [readPages(bot, "conversations.history", { channel, oldest })] : []),
  ]);
  return { messages: parts.flatMap((part) => part.messages), complete: parts.every((part) => part.complete) };
}

/** The thread that a message is a reply in. A parent's own `thread_ts` does not make it one. */
export const threadOf = (message: SlackMessage) => (message.thread_ts === message.ts ? undefined : message.thread_ts);

/**
 * Whether the bot said anything between a question and a reply that the reply could be meant for: another agent's
 * message, another question, an approval card. It goes by Slack's history, since events get lost.
 */
export async function botSpokeBetween(core: Core, bot: Acting, ticket: Ticket, reply: SlackMessage, history: History) {
  const thread = threadOf(reply);
  const asked = ticket.ts ?? "";
  const intervenes = (message: SlackMessage) =>
    message.user === bot.workspace.botUserId &&
    message.ts > asked &&
    message.ts < reply.ts &&
    (!thread || threadOf(message) === thread) &&
    ![WHICH_PROMPT, reminderId(ticket)].includes(firstBlockId(message) ?? "");
  if (!history.complete || history.messages.some(intervenes)) return true;
  // History leaves out other threads, and what has been deleted since.
  const sent = and(
    eq(receipts.workspaceId, ticket.workspaceId),
    eq(receipts.conversation, ticket.conversation ?? ""),
    gt(receipts.subject, `${ticket.conversation}/${asked}`),
    lt(receipts.subject, `${ticket.conversation}/${reply.ts}`),
    eq(receipts.identity, "bot"),
    inArray(receipts.tool, ["slack_post_message", "slack_reply_thread"]),
    thread ? eq(receipts.threadTs, thread) : undefined,
  );
  return (await core.db.$count(receipts, sent)) > 0;
}
