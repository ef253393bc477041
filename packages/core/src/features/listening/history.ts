import type { Ticket } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import type { MessageRange } from "@belay/slack";
import type { History } from "../../calls/tickets/kind.ts";
import { nextCursor, pagesOf } from "../../tenancy/tokens/pages.ts";
import type { SlackClient } from "../../tenancy/tokens/slack-client.ts";

const MOST_MESSAGES = 1000;
/** Pages can be short or empty, so their number only guards against a cursor that never ends. */
const MOST_PAGES = 50;

/** `oldest` is required, since without it Slack gives a thread from its newest end. */
export async function readPages(
  bot: SlackClient,
  method: "conversations.history" | "conversations.replies",
  args: MessageRange & { oldest: string },
): Promise<History> {
  const messages: SlackMessage[] = [];
  for await (const page of pagesOf((cursor) => bot.call(method, { ...args, limit: 200, cursor }), MOST_PAGES)) {
    messages.push(...page.messages);
    if (!nextCursor(page)) return { messages, complete: true };
    if (messages.length >= MOST_MESSAGES) break;
  }
  return { messages, complete: false };
}

/** What has been said since a ticket's message: in its thread, and in its DM. */
export async function historySince(bot: SlackClient, ticket: Ticket): Promise<History> {
  const { conversation: channel, ts: oldest, threadTs: ts } = ticket;
  if (!channel || !oldest) return { messages: [], complete: false };
  const parts = await Promise.all([
    readPages(bot, "conversations.replies", { channel, ts: ts ?? undefined, oldest }),
    ...(ticket.direct ? [readPages(bot, "conversations.history", { channel, oldest })] : []),
  ]);
  return { messages: parts.flatMap((part) => part.messages), complete: parts.every((part) => part.complete) };
}

/** The thread that a message is a reply in. A parent's own `thread_ts` does not make it one. */
export const parentTsOf = (message: SlackMessage) => (message.thread_ts === message.ts ? undefined : message.thread_ts);

/** Oldest first, and each once. */
export const inOrder = (messages: SlackMessage[]): SlackMessage[] =>
  [...new Map(messages.map((message) => [message.ts, message])).values()].sort((a, b) => (a.ts < b.ts ? -1 : 1));

export const msOf = (ts: string) => Math.floor(Number(ts) * 1000);
export const tsAt = (ms: number) => `${(ms / 1000).toFixed(3)}000`;
