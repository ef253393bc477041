import { type Db, jobs, ledgerOutbox, ledgerRefused, ledgerStream } from "@belay/db";
import { eq, lt, sql } from "drizzle-orm";
import { type Core, perCore } from "../../platform/core/core.ts";
import type { JobKind } from "../../platform/jobs/schedule.ts";
import { DAY, HOUR } from "../../platform/time/durations.ts";

// The switch is in the database, so that changes made by a command, or by a replica without the setting, are queued too.

export const STREAM_JOB = "stream ledger";
const ABANDONED_MS = 7 * DAY;

const renewal = perCore(() => ({ dueAt: 0 }));

export async function keepStreamOn(core: Core): Promise<void> {
  const seenAt = core.now();
  if (seenAt < renewal(core).dueAt) return;
  await core.db
    .insert(ledgerStream)
    .values({ id: "on", seenAt })
    .onConflictDoUpdate({ target: ledgerStream.id, set: { seenAt } });
  renewal(core).dueAt = seenAt + HOUR;
}

/** The fault of a collector that is down or busy. Any other fault is an HTTP status. */
export const UNAVAILABLE = "unavailable";

/** It is stored for the health checks, which may run on another replica or in a command. */
export async function saveStreamFault(core: Core, fault: string | null): Promise<void> {
  await core.db.update(ledgerStream).set({ fault }).where(sql`${ledgerStream.fault} is distinct from ${fault}`);
}

/** Ends a stream that no gateway sends any more, whose outbox would otherwise grow for ever. */
export const sweepLedgerStream: JobKind = {
  name: "sweep ledger stream",
  atStart: true,
  async run(core) {
    await core.db.transaction(async (tx) => {
      const abandoned = lt(ledgerStream.seenAt, core.now() - ABANDONED_MS);
      const ended = await tx.delete(ledgerStream).where(abandoned).returning();
      if (ended.length > 0) for (const table of [ledgerOutbox, ledgerRefused]) await tx.delete(table);
    });
    return core.now() + DAY;
  },
};

/** An import empties every table. Call what this returns after it, so that a gateway that streams goes on doing so. */
export async function saveStreamSwitch(tx: Db): Promise<() => Promise<void>> {
  const [on] = await tx.select().from(ledgerStream);
  const [job] = await tx.select().from(jobs).where(eq(jobs.kind, STREAM_JOB));
  return async () => {
    if (!on || !job) return;
    const set = { ...job, leaseUntil: null };
    await tx.insert(ledgerStream).values(on).onConflictDoUpdate({ target: ledgerStream.id, set: on });
    await tx.insert(jobs).values(set).onConflictDoUpdate({ target: jobs.id, set });
  };
}
