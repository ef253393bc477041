import { inline } from "@belay/markdown";
import type { Call } from "../../calls/contract/call.ts";
import { resolveConversation } from "../../calls/conversations/places.ts";
import { filterItems, listable, readRuleApplies } from "../../calls/results/filter.ts";
import { readOwnList } from "../../directory/facts/own-list.ts";
import { fold } from "../../directory/facts/spelling.ts";
import type { Conversation } from "../../directory/facts/types.ts";
import { listChannels } from "../../directory/lists/list-channels.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { matchesPattern } from "../../policy/decide/patterns.ts";

const MOST_NAMED = 50;
const MOST_LISTED = 5_000;

/** Those that the caller may read. */
export async function readable(call: Call, ids: string[]): Promise<Map<string, Conversation>> {
  // A rule may turn on facts that the member's own list lacks, and those can cost a request for each DM.
  const own = (await readRuleApplies(call)) ? undefined : await readOwnList(call.core, call);
  const listed = ids.flatMap((id) => own?.conversations.get(id) ?? []).filter(await listable(call));
  const items = ids.map((conversation) => ({ conversation }));
  const { read } = await filterItems(call, items, listed);
  return new Map([...listed, ...read].map((conversation) => [conversation.id, conversation]));
}

const tooMany = () =>
  new Problem("too_many", `"channels" may cover up to ${MOST_NAMED} channels. Narrow the list.`, "channels");

/** The conversations that names and patterns stand for. `complete` is false while the directory may lack a match. */
export async function namedConversations(call: Call, typed: string[]): Promise<{ ids: string[]; complete: boolean }> {
  if (typed.length > MOST_NAMED) throw tooMany();
  const ids = new Set<string>();
  let complete = true;
  for (const text of typed) {
    if (!text.includes("*")) {
      ids.add((await resolveConversation(call, text)).id);
      continue;
    }
    const pattern = fold(text);
    const query = pattern.split("*").sort((a, b) => b.length - a.length)[0];
    const listing = await listChannels(call.core, call, { query, limit: MOST_LISTED }, await listable(call));
    if (listing.next) throw tooMany();
    const matching = listing.items.filter(({ name = "" }) => matchesPattern(pattern, fold(name)));
    if (matching.length === 0) {
      const fault = `No channel matches "${inline(text)}". slack_list_channels shows their names.`;
      throw new Problem("unknown_channel", fault, "channels");
    }
    for (const { id } of matching) ids.add(id);
    complete &&= listing.complete;
  }
  if (ids.size > MOST_NAMED) throw tooMany();
  return { ids: [...ids], complete };
}
