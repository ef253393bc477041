import { type IndexedMessage, indexMessages } from "@belay/db";
import { and, eq, gt, gte, or } from "drizzle-orm";
import { isLater, msOf, oldestFirst, tsAt } from "../../../calls/messages/ts.ts";
import type { Core } from "../../../platform/core/core.ts";
import { Problem } from "../../../platform/errors/problem.ts";
import { earlierRowsCommitted } from "../../index/store.ts";
import { cursorAt, type WaitCursor } from "./cursor.ts";
import { LATEST_MS, type Source } from "./places.ts";

export const MOST_POSTS = 1000;

export const tooMany = () =>
  new Problem(
    "too_many",
    'Over 1,000 messages have come since then. Give a later "since", or read them with slack_read_messages.',
    "since",
  );

/** What the index has that a cursor has not passed. */
export interface Pending {
  /** Oldest first. A change that is no post is an edit of a message which was passed, or is from before the floor. */
  changes: { row: IndexedMessage; isPost: boolean }[];
  /** The cursor that has passed them as far as this `ts`, with more to come. */
  upTo(ts: string): WaitCursor;
  /** The cursor that has passed them all, given the time up to which the index is known to have everything. */
  pastAll(knownUntil: number): WaitCursor;
}

const firstSeqOf = (row: IndexedMessage) => row.firstSeq ?? row.seq;
const laterOf = (a: string, b: string) => (isLater(a, b) ? a : b);

/** The rows that have changed since a cursor, and the row of its last post. */
async function rowsAfter(core: Core, workspaceId: string, source: Source, cursor: WaitCursor) {
  const { ts, seq, threadTs, inChannel, changedAt } = indexMessages;
  const rows = await core.db
    .select()
    .from(indexMessages)
    .where(
      and(
        eq(indexMessages.workspaceId, workspaceId),
        eq(indexMessages.conversation, source.conversation),
        gte(changedAt, msOf(cursor.floor)),
        source.threadTs ? or(eq(threadTs, source.threadTs), eq(ts, source.threadTs)) : inChannel,
        or(gt(seq, cursor.seq), gte(ts, cursor.last)),
      ),
    )
    .limit(MOST_POSTS + 2);
  if (rows.length > MOST_POSTS + 1) throw tooMany();
  return rows;
}

export async function pendingAfter(
  core: Core,
  workspaceId: string,
  source: Source,
  cursor: WaitCursor,
): Promise<Pending> {
  const { floor, last, seq, page } = cursor;
  let rows = await rowsAfter(core, workspaceId, source, cursor);
  // If the index has been dropped since, its order is a new one, and only the `ts` can be relied on.
  const stands = rows.some((row) => row.ts === last && firstSeqOf(row) <= (page?.high ?? seq));
  if (last !== floor && !stands)
    return pendingAfter(core, workspaceId, source, { ...cursorAt(last), matched: cursor.matched });

  const changed = rows.filter((row) => row.seq > seq || isLater(row.ts, last));
  const high = page?.high ?? (changed.length > 0 ? Math.max(...changed.map((row) => row.seq)) : seq);
  // The embedded database has one connection, and so commits in order.
  if (!page && changed.length > 0 && core.kind === "postgres") {
    await earlierRowsCommitted(core);
    rows = await rowsAfter(core, workspaceId, source, cursor);
  }

  const inRange = rows.filter((row) => firstSeqOf(row) <= high).sort(oldestFirst);
  const changes = inRange.flatMap((row) => {
    if (row.deleted || (page && !isLater(row.ts, page.ts))) return [];
    const isNew = isLater(row.ts, floor) && (firstSeqOf(row) > seq || isLater(row.ts, last));
    const isPost = isNew && row.ts !== source.threadTs;
    const isEdit = (row.editedAt ?? 0) > msOf(floor) && row.seq > seq && row.seq <= high;
    return isPost || isEdit ? { row, isPost } : [];
  });
  return {
    changes,
    upTo: (ts) => ({ ...cursor, last: laterOf(ts, last), page: { high, ts } }),
    pastAll(knownUntil) {
      const raised = laterOf(floor, tsAt(Math.max(knownUntil - LATEST_MS, 0)));
      const newest = laterOf(inRange.at(-1)?.ts ?? last, last);
      return { floor: raised, last: laterOf(newest, raised), seq: high, matched: cursor.matched };
    },
  };
}
