import { setTimeout as sleep } from "node:timers/promises";
import { ledger } from "@belay/db";
import { sql } from "drizzle-orm";
import { type Core, perCore } from "../../platform/core/core.ts";
import { idOf } from "../../platform/core/ids.ts";
import { rateLimiter } from "../../platform/core/rate-limiter.ts";
import { loggable } from "../../platform/errors/problem.ts";
import type { Entry } from "../../platform/ledger/commit.ts";
import { MINUTE, SECOND } from "../../platform/time/durations.ts";
import { Refusal } from "../../policy/decide/refusal.ts";
import { inFlight } from "./in-flight.ts";

/** Writes a row that stands for several calls, or adds them to its count if some replica has written it. */
async function addToTally(core: Core, entry: Entry, calls: number): Promise<void> {
  const sum = sql`jsonb_build_object('calls', (${ledger.detail}->>'calls')::int + ${calls}::int)`;
  await core.db
    .insert(ledger)
    .values({ ...entry, detail: { calls } })
    .onConflictDoUpdate({ target: ledger.id, set: { detail: sum } });
}

export const TOO_MANY_CALLS = "too_many_calls";
const SAVE_EVERY_MS = 5 * SECOND;

const limiterOf = perCore((core) => rateLimiter(core.now));

/** Each replica counts for itself, so that the limit costs no query. */
export function countCall(core: Core, connectionId: string): void {
  const wait = limiterOf(core).take(connectionId, core.callsPerMinute);
  if (wait === 0) return;
  const text = `This connection is past its limit of ${core.callsPerMinute} calls a minute. Try again in ${wait} s.`;
  throw new Refusal({ code: TOO_MANY_CALLS, text });
}

/** For each row that is being counted in, the refusals that it lacks so far. */
const unsavedOf = perCore(() => new Map<string, number>());

/** A connection's refusals in one minute share a row, so that a flood neither fills the disk nor keeps it busy. */
export async function countRefusal(core: Core, entry: Entry): Promise<void> {
  const id = idOf("led", entry.at - (entry.at % MINUTE), `${TOO_MANY_CALLS} ${entry.connectionId}`);
  const unsaved = unsavedOf(core);
  const counting = unsaved.has(id);
  unsaved.set(id, (unsaved.get(id) ?? 0) + 1);
  if (counting) return;

  async function save() {
    const calls = unsaved.get(id) ?? 0;
    unsaved.set(id, 0);
    await addToTally(core, { ...entry, id }, calls).catch((fault) =>
      core.log.warn({ calls, error: loggable(fault) }, "refused calls were not counted"),
    );
  }

  await save();
  // In flight, so that a drain waits for the last count.
  void inFlight(core, async () => {
    const pause = () => sleep(SAVE_EVERY_MS, undefined, { signal: core.draining }).catch(() => {});
    for (await pause(); unsaved.get(id); await pause()) await save();
    unsaved.delete(id);
  });
}
