import { identitiesOf } from "../../policy/decide/standing.ts";
import { type Reason, UNKNOWN_SOURCE } from "../../policy/decide/types.ts";
import { conversationFacts } from "../../tenancy/directory/facts.ts";
import type { Call } from "../contract/call.ts";
import { placeName } from "../conversations/places.ts";

const MOST_NAMED = 60;
/** The names share one block of a card with the other reasons. */
const NAMES_LIMIT = 1200;

/** The names of the private conversations that the reasons refer to, by ID. It stops at what a card can show. */
export async function nameSources(call: Call, reasons: Reason[]): Promise<Map<string, string>> {
  const ids = [...new Set(reasons.flatMap(({ sources = [] }) => sources))].slice(0, MOST_NAMED);
  const names = new Map([[UNKNOWN_SOURCE, "results from Slack's MCP server that may have been private"]]);
  for (const identity of identitiesOf(call.agent)) {
    const unnamed = ids.filter((id) => !names.has(id));
    if (unnamed.length === 0) break;
    const found = await conversationFacts(call.core, call.as(identity), unnamed).catch(() => []);
    for (const [id, conversation] of found) names.set(id, await placeName(call, conversation));
  }
  const fitting = new Map<string, string>();
  let room = NAMES_LIMIT;
  for (const id of ids) {
    const name = names.get(id) ?? id;
    room -= name.length + 2;
    if (room >= 0) fitting.set(id, name);
  }
  return fitting;
}

/** A reason as the card gives it. Its `sources` are only those that it names, since no other may be waived. */
export function withSources(reason: Reason, names: Map<string, string>): Reason {
  if (!reason.sources) return reason;
  const sources = reason.sources.filter((id) => names.has(id));
  const rest = reason.sources.length - sources.length;
  const listed = [...sources.map((id) => names.get(id)), ...(rest > 0 ? [`${rest} more`] : [])];
  return { ...reason, sources, text: `${reason.text.slice(0, -1)}: ${listed.join(", ")}.` };
}
