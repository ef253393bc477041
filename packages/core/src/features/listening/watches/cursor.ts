import { positionOf } from "../../reading/position.ts";

/**
 * How far a wait has come. Events come late and out of order, so a `ts` alone would lose posts, and the cursor also
 * holds a place in the index's order of intake.
 */
export interface WaitCursor {
  /** Nothing that was posted or edited up to this `ts` counts. */
  floor: string;
  /** The newest post that has been passed, or else the floor. */
  last: string;
  /** Everything up to this place in the order of intake has been passed. */
  seq: number;
  /** After a result that had no room for all: what was taken in up to `high` has been passed as far as `ts`. */
  page?: { high: number; ts: string };
  /** The latest messages that had the wanted words, by `markOf`, so that another edit does not bring them again. */
  matched: string[];
}

export const MOST_MATCHED = 12;

/** Enough of a `ts` to tell a few messages apart. */
export const markOf = (ts: string) => String(microsOf(ts)).padStart(9, "0").slice(-9);

function microsOf(ts: string): bigint {
  const [seconds, fraction = ""] = ts.split(".");
  return BigInt(seconds + fraction.padEnd(6, "0").slice(0, 6));
}

const tsOf = (micros: bigint) => `${micros / 1_000_000n}.${String(micros % 1_000_000n).padStart(6, "0")}`;

export const cursorAt = (ts: string): WaitCursor => ({ floor: ts, last: ts, seq: 0, matched: [] });

/** It is only digits and dots: `<last>[.<seq>.<microseconds back to the floor>[.<high>.<page's ts>[.<mark>...]]]`. */
export function formatCursor({ floor, last, seq, page, matched }: WaitCursor): string {
  const more = page || matched.length > 0 ? [page?.high ?? 0, microsOf(page?.ts ?? "0"), ...matched] : [];
  if (last === floor && more.length === 0) return last;
  return [last, seq, microsOf(last) - microsOf(floor), ...more].join(".");
}

const CURSOR = /^(\d{1,12}\.\d{6})\.(\d{1,15})\.(\d{1,18})(?:\.(\d{1,15})\.(\d{1,18})((?:\.\d{9})*))?$/;

export function parseCursor(text: string): WaitCursor {
  const [, last, seq, back = "", high = "0", pageTs = "", marks = ""] = CURSOR.exec(text) ?? [];
  if (!last || BigInt(back) > microsOf(last)) return cursorAt(tsOf(microsOf(positionOf(text)?.ts ?? "")));
  return {
    floor: tsOf(microsOf(last) - BigInt(back)),
    last,
    seq: Number(seq),
    page: Number(high) > 0 ? { high: Number(high), ts: tsOf(BigInt(pageTs)) } : undefined,
    matched: marks.split(".").slice(1).slice(-MOST_MATCHED),
  };
}
