import { estimateTokens, inline, slice } from "@belay/markdown";
import type { Call } from "../../calls/contract/call.ts";
import type { Item } from "../../calls/contract/tool.ts";
import { dmLabel, messageLink, nameConversation } from "../../calls/conversations/places.ts";
import { RESULT_TOKENS, renderAll } from "../../calls/conversations/show-messages.ts";
import { conversationFacts } from "../../directory/facts/facts.ts";
import { dmPeople } from "../../directory/facts/group-dms.ts";
import { isChannel } from "../../directory/find/find-channel.ts";
import { isBlank } from "./hit-details.ts";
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

const BLANK = "[Search gives no text for it, as with a file or an attachment. Give its link to slack_read_thread]";
const CUT = "[Cut: slack_read_thread has all of it]";

/** The most that each of these sizes may keep, so that together they fit. What a small one leaves goes to the others. */
function fairShare(sizes: number[], room: number): number {
  let left = room;
  for (const [index, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (sizes.length - index));
    if (size > share) return share;
    left -= size;
  }
  return room;
}

/** Messages from many conversations. Each hit has its link, and long ones are cut so that all fit in a result. */
export async function renderHits(call: Call, hits: Hit[]): Promise<string> {
  const places = await placeLabels(call, hits);
  const messages = hits.map((hit) => hit.message);
  const { entries } = await renderAll(call, messages, {
    place: (index) => (hits[index]?.context ? undefined : places.get(hits[index]?.conversation ?? "")),
  });
  const ends = hits.map(({ conversation, message, permalink, context, searchHit, note }) => ({
    link: !context && `+ permalink ${inline(permalink ?? messageLink(call.workspace, conversation, message.ts))}`,
    notes: [searchHit && isBlank(message) && BLANK, note],
  }));
  const reserved = ends.flatMap(({ link, notes }) => [link, CUT, ...notes]).filter(Boolean);
  const share = fairShare(entries.map(estimateTokens), RESULT_TOKENS - estimateTokens(reserved.join("\n")));
  const lines = ends.flatMap(({ link, notes }, index) => {
    const { text, next } = slice(entries[index] ?? "", 0, share);
    return next === undefined ? [text, link, ...notes] : [text.trimEnd(), link, CUT, ...notes];
  });
  return lines.filter(Boolean).join("\n");
}
