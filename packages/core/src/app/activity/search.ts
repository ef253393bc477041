import { type Db, type LedgerRow, ledger } from "@belay/db";
import { and, count, desc, gte, inArray, type SQL, sql } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import type { Filters } from "./filters.ts";
import { moment } from "./spans.ts";

/** How many rows one page may scan. Two common filters that never both match would otherwise scan the whole ledger. */
const MOST_SCANNED = 10_000;
/** A conversation with fewer rows has them all read and sorted. */
const MOST_SORTED = 3_000;

const NEWEST_FIRST = [desc(ledger.at), desc(ledger.id)];

export interface Found {
  rows: LedgerRow[];
  /** The cursor of the next page. */
  next?: string;
  /** Set when the page is short because the search stopped here, and not at the ledger's start. */
  searchedTo?: number;
}

export const cursorAt = ({ at, id }: Pick<LedgerRow, "at" | "id">) => `${at}-${id}`;

export function before(cursor: string | undefined): SQL | undefined {
  if (!cursor) return undefined;
  const [, at, id] = /^(\d{1,14})-(\w{0,80})$/.exec(cursor) ?? [];
  if (!at) throw new Problem("bad_cursor", "That is not a page of the ledger. Start again from the first.");
  // The first half is what an index without `id` can use.
  return sql`${ledger.at} <= ${moment(Number(at))} and (${ledger.at} < ${moment(Number(at))} or ${ledger.id} < ${id})`;
}

export const everyFilter = ({ range, ordered, channel, unindexed }: Filters) =>
  and(...range, ...ordered, channel, unindexed);

export function selectRows(core: Core, where: SQL | undefined, limit: number): Promise<LedgerRow[]> {
  return core.db
    .select()
    .from(ledger)
    .where(where)
    .orderBy(...NEWEST_FIRST)
    .limit(limit);
}

/** The IDs of those of `rows` that pass every filter, newest first. */
async function sift(db: Db, rows: SQL, { ordered, channel, unindexed }: Filters, limit: number): Promise<string[]> {
  // `offset 0` keeps the planner from finding the rows by any other filter.
  const found = await db
    .select({ id: sql<string>`id` })
    .from(sql`(${rows} offset 0) as ledger`)
    .where(and(...ordered, channel, unindexed))
    .orderBy(...NEWEST_FIRST)
    .limit(limit);
  return found.map(({ id }) => id);
}

/** Scans all of a conversation's rows, unless it has too many. */
function siftChannel(core: Core, filters: Filters, range: SQL | undefined, limit: number) {
  const rows = sql`select * from ${ledger} where ${and(range, filters.channel)}`;
  return core.db.transaction(async (tx) => {
    // Left to itself, the planner may walk the whole ledger in the hope of early matches.
    await tx.execute(
      sql`select set_config('enable_seqscan', 'off', true), set_config('enable_indexscan', 'off', true)`,
    );
    const [few] = await tx.select({ rows: count() }).from(sql`(${rows} limit ${MOST_SORTED}) as few`);
    return (few?.rows ?? 0) < MOST_SORTED ? { ids: await sift(tx, rows, filters, limit), floor: undefined } : undefined;
  });
}

/** Scans a batch of the rows of the filter that reaches furthest back. `floor` is where that batch ends. */
async function siftNewest(core: Core, filters: Filters, range: SQL | undefined, limit: number) {
  let best: { filter?: SQL; floor?: number } = {};
  for (const filter of filters.ordered.length > 0 ? filters.ordered : [undefined]) {
    const [last] = await core.db
      .select({ at: ledger.at })
      .from(ledger)
      .where(and(range, filter))
      .orderBy(desc(ledger.at))
      .offset(MOST_SCANNED)
      .limit(1);
    if (!best.floor || (last?.at ?? 0) < best.floor) best = { filter, floor: last?.at };
    if (!last) break;
  }
  const { filter, floor } = best;
  const where = and(range, filter, floor === undefined ? undefined : gte(ledger.at, floor));
  const rows = sql`select * from ${ledger} where ${where} order by at desc, id desc`;
  return { ids: await sift(core.db, rows, filters, limit), floor };
}

/** A page of the ledger, newest first, at a cost that does not grow with the ledger. */
export async function searchLedger(core: Core, filters: Filters, cursor: string | undefined, limit: number) {
  const range = and(...filters.range, before(cursor));
  const pageOf = (rows: LedgerRow[], floor?: number): Found => {
    const last = rows.splice(limit).length > 0 && rows.at(-1);
    if (last) return { rows, next: cursorAt(last) };
    return floor === undefined ? { rows } : { rows, next: cursorAt({ at: floor, id: "" }), searchedTo: floor };
  };
  if (filters.ordered.length <= 1 && !filters.channel && !filters.unindexed)
    return pageOf(await selectRows(core, and(range, ...filters.ordered), limit + 1));

  const { ids, floor } =
    (filters.channel && (await siftChannel(core, filters, range, limit + 1))) ??
    (await siftNewest(core, filters, range, limit + 1));
  return pageOf(await selectRows(core, inArray(ledger.id, ids), limit + 1), floor);
}
