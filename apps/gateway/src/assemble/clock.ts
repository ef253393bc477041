import { SECOND } from "@belay/core";
import type { Database } from "@belay/db";

const MEASURE_EVERY_MS = 5 * SECOND;

export interface DatabaseClock {
  now(): number;
  stop(): void;
}

/**
 * The database's time. Replicas compare the times that they store, in leases and in the windows for repeats, so they
 * must agree whatever their machines say. Between measurements it runs on the monotonic clock, which nobody can set.
 */
export async function databaseClock({ kind, query }: Pick<Database, "kind" | "query">): Promise<DatabaseClock> {
  if (kind === "embedded") return { now: Date.now, stop() {} };
  let offset = Date.now() - performance.now();

  async function measure() {
    const sent = performance.now();
    const [row] = await query<{ ms: string }>("select extract(epoch from clock_timestamp()) * 1000 as ms", []);
    const theirs = Number(row?.ms);
    // It was read between the question and the answer. Only an offset that this rules out is moved, so a slow answer
    // does no harm.
    offset = Math.min(Math.max(offset, theirs - performance.now()), theirs - sent);
  }

  await measure();
  // While the database is away, the last offset holds.
  const timer = setInterval(() => measure().catch(() => {}), MEASURE_EVERY_MS).unref();
  return { now: () => Math.floor(performance.now() + offset), stop: () => clearInterval(timer) };
}
