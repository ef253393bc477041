import type { SlackMessage } from "@belay/markdown";
import type { MessageRange } from "@belay/slack";
import { SlackError } from "@belay/slack";
import { Problem } from "../../platform/errors/problem.ts";
import { nextCursor, pagesOf } from "../../tenancy/tokens/pages.ts";
import type { SlackClient } from "../../tenancy/tokens/slack-client.ts";

const MOST_PAGES = 10;

/**
 * Reads history or replies as far as the first page with a wanted message, since Slack may answer with an empty page
 * that has a successor. For replies, give `oldest`: without it Slack starts from the newest.
 */
export async function fetchMessages(
  slack: SlackClient,
  method: "conversations.history" | "conversations.replies",
  args: MessageRange,
  wanted: (message: SlackMessage) => boolean = () => true,
): Promise<{ messages: SlackMessage[]; more: boolean }> {
  let messages: SlackMessage[] = [];
  for await (const answer of pagesOf((cursor) => slack.call(method, { ...args, cursor }), MOST_PAGES)) {
    // Taken out of the answer, for the reason that `deliver` gives. A thread's parent heads every page.
    const earlier = new Set(messages.map(({ ts }) => ts));
    messages = messages.concat(answer.messages.splice(0).filter(({ ts }) => !earlier.has(ts)));
    const more = Boolean(answer.has_more || nextCursor(answer));
    if (!more || messages.some(wanted)) return { messages, more };
  }
  throw new Problem(
    "empty_pages",
    "Slack says that there are more messages, but sent none. Try again, or with a larger limit or a narrower time.",
  );
}

/** Whether an error says that a message does not exist. */
export const isMessageGone = (error: unknown): boolean =>
  (error instanceof SlackError || error instanceof Problem) &&
  ["no_message", "thread_not_found", "message_not_found"].includes(error.code);
