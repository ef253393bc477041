import { parseSlackLink, type SlackMessage, slice } from "@belay/markdown";
import type { Call } from "../calls/call.ts";
import { conversationFacts } from "../directory/facts.ts";
import { placeName } from "./places.ts";
import { renderAll } from "./show-messages.ts";
import type { Item } from "./tool.ts";

export const SEARCH_SCOPES = ["public", "private", "im", "mpim"].map((kind) => `search:read.${kind}`);

export interface Hit extends Item {
  conversation: string;
  message: SlackMessage;
}

interface Answer {
  results?: {
    messages?: {
      channel_id?: string;
      message_ts: string;
      content?: string;
      author_user_id?: string;
      author_name?: string;
      is_author_bot?: boolean;
      permalink?: string;
    }[];
  };
  response_metadata?: { next_cursor?: string };
}

/** One page of Slack's structured search, whose hits name their conversation, so that rules can filter them. */
export async function searchPage(call: Call, args: Record<string, unknown>): Promise<{ items: Hit[]; next?: string }> {
  const answer = await call.acting.call<Answer>("assistant.search.context", {
    channel_types: "public_channel,private_channel,mpim,im",
    content_types: "messages",
    include_bots: true,
    limit: 20,
    ...args,
  });
  const items = (answer.results?.messages ?? []).map((hit) => ({
    conversation: hit.channel_id ?? "",
    message: {
      ts: hit.message_ts,
      text: hit.content,
      user: hit.author_user_id || undefined,
      username: hit.author_name,
      subtype: hit.is_author_bot ? "bot_message" : undefined,
      thread_ts: parseSlackLink(hit.permalink ?? "")?.threadTs,
    },
  }));
  return { items, next: answer.response_metadata?.next_cursor || undefined };
}

/** Messages from many conversations, each cut to its share of a result. */
export async function renderHits(call: Call, hits: Hit[], tokensEach: number): Promise<string> {
  const conversations = await conversationFacts(call.core, call, [...new Set(hits.map((hit) => hit.conversation))]);
  const places = new Map<string, string>();
  for (const [id, conversation] of conversations) {
    places.set(id, conversation.kind === "dm" ? `DM ${id}` : await placeName(call, conversation));
  }
  const messages = hits.map((hit) => hit.message);
  const { entries } = await renderAll(call, messages, {
    place: (index) => places.get(hits[index]?.conversation ?? ""),
  });
  const shown = entries.map((entry) => {
    const { text, next } = slice(entry, 0, tokensEach);
    return next === undefined ? text : `${text.trimEnd()}\n[Cut: slack_read_thread has all of it]`;
  });
  return shown.join("\n");
}
