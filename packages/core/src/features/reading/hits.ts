import { estimateTokens, inline, slice } from "@belay/markdown";
import type { Call } from "../../calls/contract/call.ts";
import type { Item } from "../../calls/contract/tool.ts";
import { dmLabel, messageLink, nameConversation } from "../../calls/conversations/places.ts";
import { renderAll } from "../../calls/conversations/show-messages.ts";
import { conversationFacts } from "../../directory/facts/facts.ts";
import { dmPeople } from "../../directory/facts/group-dms.ts";
import { isChannel } from "../../directory/find/find-channel.ts";
import type { Hit } from "./search-pages.ts";

/** What to call each conversation that these items are from, by its ID. */
export async function placeLabels(call: Call, items: Item[]): Promise<Map<string, string>> {
  const ids = new Set(items.flatMap(({ conversation }) => conversation ?? []));
  const conversations = [...(await conversationFacts(call.core, call, [...ids])).values()];
  const people = await dmPeople(
    call.core,
    call,
    conversations.filter((one) => !isChannel(one)),
  );
  const labels = new Map<string, string>();
  for (const one of conversations)
    labels.set(one.id, isChannel(one) ? await nameConversation(call, one) : dmLabel(one, people.get(one.id)));
  return labels;
}

/** Messages from many conversations, each with its link and cut to its share of a result. */
export async function renderHits(call: Call, hits: Hit[], tokensEach: number): Promise<string> {
  const places = await placeLabels(call, hits);
  const messages = hits.map((hit) => hit.message);
  const { entries } = await renderAll(call, messages, {
    place: (index) => places.get(hits[index]?.conversation ?? ""),
  });
  const shown = hits.map(({ conversation, message, permalink }, index) => {
    const link = `+ permalink ${inline(permalink ?? messageLink(call.workspace, conversation, message.ts))}`;
    const { text, next } = slice(entries[index] ?? "", 0, tokensEach - estimateTokens(link));
    return next === undefined
      ? `${text}\n${link}`
      : `${text.trimEnd()}\n${link}\n[Cut: slack_read_thread has all of it]`;
  });
  return shown.join("\n");
}
