// Slack documents neither how long a query may be nor whether it takes `-in:`, so Belay learns both from its answers.
import { SlackError } from "@belay/slack";
import { LRUCache } from "lru-cache";
import type { Call } from "../../calls/contract/call.ts";
import { perCore } from "../../platform/core/core.ts";
import { HOUR } from "../../platform/time/durations.ts";

/** The characters that a query is taken to hold, until Slack refuses one. */
const LONGEST_QUERY = 2000;

interface Learned {
  until: number;
  longestQuery: number;
  negationIsSafe?: boolean;
}

/** By workspace. No decision rests on it and no event outdates it, so it is kept even while the bus is down. */
const learnedOf = perCore(() => new LRUCache<string, Learned>({ max: 5_000 }));

function learned({ core, workspace }: Call): Learned {
  const known = learnedOf(core).get(workspace.id);
  if (known && core.now() < known.until) return known;
  const fresh = { until: core.now() + HOUR, longestQuery: LONGEST_QUERY };
  learnedOf(core).set(workspace.id, fresh);
  return fresh;
}

/** Whether a query with `-in:` still finds what it should. Undefined until a search has shown it. */
export const negationIsSafe = (call: Call) => learned(call).negationIsSafe;

export function noteNegation(call: Call, safe: boolean): void {
  learned(call).negationIsSafe = safe;
}

/** A filter for each conversation, as far as they fit beside the query. */
export function filtersThatFit(call: Call, query: string, filter: "in" | "-in", ids: string[]) {
  let room = learned(call).longestQuery - query.length;
  const filters: string[] = [];
  for (const id of ids) {
    const next = `${filter}:<#${id}>`;
    room -= next.length + 1;
    if (room < 0) break;
    filters.push(next);
  }
  return filters;
}

export const isTooLong = (error: unknown) => error instanceof SlackError && error.code === "query_too_long";

/** After Slack has refused a query, later ones get half its length. */
export function noteTooLong(call: Call, query: string): void {
  const known = learned(call);
  known.longestQuery = Math.min(known.longestQuery, Math.floor(query.length / 2));
}
