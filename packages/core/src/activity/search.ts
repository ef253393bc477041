import { type LedgerRow, ledger } from "@belay/db";
import { and, count, desc, gte, inArray, type SQL, sql } from "drizzle-orm";
import type { Core } from "../core.ts";
import { Problem } from "../problem.ts";
import type { Filters } from "./filters.ts";
import { moment } from "./spans.ts";

/** How many rows one page may sift. Two common filters that never meet would otherwise cost the whole ledger. */
const MOST_SIFTED = 15_000;
/** A conversation with fewer rows has them all read and sorted. */
const MOST_SORTED = 5_000;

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

/** The rows to sift, from the index that reaches furthest back, and where they stop if that is short of the start. */
async function narrowest(core: Core, { ordered, channel }: Filters, range: SQL | undefined) {
  if (channel) {
    // `offset 0` keeps the planner from walking the whole ledger by time in the hope of an early match.
    const rows = sql`(select * from ${ledger} where ${and(range, channel)} offset 0)`;
    const [few] = await core.db
      .select({ rows: count() })
      .from(sql`(select from ${rows} as ledger limit ${MOST_SORTED}) as few`);
    if ((few?.rows ?? 0) < MOST_SORTED) return { rows };
  }
  let best: { filter?: SQL; floor?: number } | undefined;
  for (const filter of ordered.length > 0 ? ordered : [undefined]) {
    const [last] = await core.db
      .select({ at: ledger.at })
      .from(ledger)
      .where(and(range, filter))
      .orderBy(desc(ledger.at))
      .offset(MOST_SIFTED)
      .limit(1);
    if (!best?.floor || (last?.at ?? 0) < best.floor) best = { filter, floor: last?.at };
    if (!last) break;
  }
  const floor = best?.floor;
  const where = and(range, best?.filter, floor === undefined ? undefined : gte(ledger.at, floor));
  return { floor, rows: sql`(select * from ${ledger} where ${where} order by at desc, id desc offset 0)` };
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

  const { rows, floor } = await narrowest(core, filters, range);
  const found = await core.db
    .select({ id: sql<string>`id` })
    .from(sql`${rows} as ledger`)
    .where(and(...filters.ordered, filters.channel, filters.unindexed))
    .orderBy(...NEWEST_FIRST)
    .limit(limit + 1);
  const ids = found.map(({ id }) => id);
  return pageOf(await selectRows(core, inArray(ledger.id, ids), limit + 1), floor);
}
