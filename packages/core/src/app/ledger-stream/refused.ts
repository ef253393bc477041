import { ledgerRefused } from "@belay/db";
import { count, sql } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { recordOf } from "./records.ts";

const MOST_LISTED = 1_000;

const { changedAt, ledgerId, version, row, status } = ledgerRefused;

/** How many records are set aside, of one workspace or of all, and the statuses that they were refused with. */
export async function countRefused(core: Core, workspaceId?: string): Promise<{ total: number; statuses: number[] }> {
  const groups = await core.db
    .select({ status, records: count() })
    .from(ledgerRefused)
    .where(workspaceId === undefined ? undefined : sql`${row}->>'workspace_id' = ${workspaceId}`)
    .groupBy(status)
    .orderBy(status);
  return { total: groups.reduce((sum, { records }) => sum + records, 0), statuses: groups.map(({ status }) => status) };
}

/** The oldest of them, as they were sent. */
export async function listRefused(core: Core) {
  const oldest = await core.db.select().from(ledgerRefused).orderBy(changedAt, ledgerId, version).limit(MOST_LISTED);
  const { total } = await countRefused(core);
  return { total, oldest: oldest.map((kept) => ({ status: kept.status, record: recordOf(kept) })) };
}

/** Puts them all back in the outbox, and gives their number. Any that is refused again is set aside again. */
export async function resendRefused(core: Core): Promise<number> {
  const [moved] = await core.query<{ records: number }>(
    `with moved as (delete from ledger_refused returning changed_at, ledger_id, version, "row"), queued as (
      insert into ledger_outbox (changed_at, ledger_id, version, "row") select * from moved on conflict do nothing
    ) select count(*)::int as records from moved`,
    [],
  );
  return moved?.records ?? 0;
}

export async function discardRefused(core: Core): Promise<number> {
  const [gone] = await core.query<{ records: number }>(
    "with gone as (delete from ledger_refused returning 1) select count(*)::int as records from gone",
    [],
  );
  return gone?.records ?? 0;
}
