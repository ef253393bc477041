import { LRUCache } from "lru-cache";
import { type Core, perCore } from "../../platform/core/core.ts";
import { MINUTE, SECOND } from "../../platform/time/durations.ts";
import { Refusal } from "../../policy/decide/refusal.ts";

/** For each connection, when its spent calls will all have been earned back. */
const debtsOf = perCore(() => new LRUCache<string, number>({ max: 50_000 }));

/** Each replica counts for itself, so that the limit costs no query. */
export function countCall(core: Core, connectionId: string): void {
  const debts = debtsOf(core);
  const now = core.now();
  const owed = Math.max((debts.get(connectionId) ?? now) - now, 0) + MINUTE / core.callsPerMinute;
  if (owed > MINUTE + 1) {
    const wait = Math.ceil((owed - MINUTE) / SECOND);
    const text = `This connection is past its limit of ${core.callsPerMinute} calls a minute. Try again in ${wait} s.`;
    throw new Refusal({ code: "too_many_calls", text });
  }
  debts.set(connectionId, now + owed);
}
