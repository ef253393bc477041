import { type Db, ledgerOutbox, ledgerRefused } from "@belay/db";
import { desc, sql } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import type { QueuedVersion } from "./records.ts";

const { changedAt, ledgerId, version } = ledgerOutbox;

export function oldestQueued(core: Core, limit: number): Promise<QueuedVersion[]> {
  return core.db.select().from(ledgerOutbox).orderBy(changedAt, ledgerId, version).limit(limit);
}

export function newestQueued(core: Core, limit: number): Promise<QueuedVersion[]> {
  return core.db.select().from(ledgerOutbox).orderBy(desc(changedAt), desc(ledgerId), desc(version)).limit(limit);
}

/** Only what was sent is deleted, so a commit that lands late is never skipped, as it would be by a position in time. */
export async function dequeue(db: Db, batch: QueuedVersion[]): Promise<void> {
  const sent = JSON.stringify(batch.map((row) => ({ ...row, row: undefined, changedAt: new Date(row.changedAt) })));
  await db.delete(ledgerOutbox).where(
    sql`(${changedAt}, ${ledgerId}, ${version}) in (select * from json_to_recordset(${sent}::text::json)
      as sent("changedAt" timestamptz, "ledgerId" text, version int))`,
  );
}

export function setAside(core: Core, batch: QueuedVersion[], status: number): Promise<void> {
  return core.db.transaction(async (tx) => {
    await tx
      .insert(ledgerRefused)
      .values(batch.map((row) => ({ ...row, status })))
      .onConflictDoNothing();
    await dequeue(tx, batch);
  });
}

/** How long the oldest unsent version has waited, in seconds. */
export async function ledgerStreamLag(core: Core): Promise<number> {
  const [oldest] = await core.db
    .select({ seconds: sql`extract(epoch from clock_timestamp() - min(${changedAt}))`.mapWith(Number) })
    .from(ledgerOutbox);
  return Math.max(0, oldest?.seconds ?? 0);
}
