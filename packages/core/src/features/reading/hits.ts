import { slice } from "@belay/markdown";
import type { Call } from "../../calls/contract/call.ts";
import { placeName } from "../../calls/conversations/places.ts";
import { renderAll } from "../../calls/conversations/show-messages.ts";
import { conversationFacts } from "../../tenancy/directory/facts.ts";
import type { Hit } from "./search-pages.ts";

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
