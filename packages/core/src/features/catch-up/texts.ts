import { SlackError } from "@belay/slack";
import { isLater, msOf, oldestFirst } from "../../calls/messages/ts.ts";
import type { Conversation } from "../../directory/facts/types.ts";
import { isFinal } from "../../platform/errors/is-final.ts";
import { Problem } from "../../platform/errors/problem.ts";
import type { Hearing } from "../index/hearing.ts";
import type { Indexed } from "../index/lookup.ts";
import { mayRecall } from "../index/memory-access.ts";
import { isDirect } from "../index/own-conversations.ts";
import type { Range } from "../index/reads.ts";
import { freeReads, HISTORY, methodOf, reachOf, readPage, takePage } from "../index/reads.ts";
import type { Text } from "../index/text-cache.ts";
import { messageKey, recallText, TEXT_MS } from "../index/text-cache.ts";
import type { Candidates } from "./candidates.ts";
import { keyOfRow, threadOfRow } from "./candidates.ts";
import { groupBy } from "./group-by.ts";
import type { Scope } from "./scope.ts";

const AT_ONCE = 8;
/** A conversation's older candidates would not fit in the page, so their text waits for the cursor. */
const MOST_EACH = 500;
/** A reply can be given without its parent, so a page spends no more calls than this on parents alone. */
const PARENT_READS = 2;
/** It spends none unless more calls than this are free, since others may need those for their items. */
const PLENTY = 30;
/** Where the fill has taken all the spare calls, a page makes this many as ordinary ones, since someone is waiting. */
const ORDINARY_READS = 5;
/** A conversation that Slack fails to give is tried on this many pages. */
const PAGES_TRIED = 3;

/** By `messageKey`. A message that is gone has `null`. */
export type Texts = Map<string, Text | null>;

/** The one read that gives the most of these messages, which are all in one history or one thread. */
export function rangeFor(rows: Indexed[]): Range {
  const ordered = rows.toSorted(oldestFirst);
  const { conversation, threadTs, ts: oldest } = ordered[0] as Indexed;
  return { conversation, threadTs: threadTs ?? undefined, oldest, latest: ordered.at(-1)?.ts };
}

const placeOfRow = ({ conversation, threadTs }: Indexed) => messageKey(conversation, threadTs ?? "");

export const byPlace = (rows: Indexed[]) => groupBy(rows, placeOfRow);

/** The text of the candidates and their parents: from memory, and else from Slack as far as its limits allow. */
export async function loadTexts(scope: Scope, hearing: Hearing, { all, rows }: Candidates): Promise<Texts> {
  const { call, member, progress, conversations } = scope;
  const { core, workspace } = call;
  const texts: Texts = new Map();
  const failed = new Set<string>();
  const allowed = await mayRecall(call);
  // Where no event would tell of an edit or a deletion, text is read anew for each page, if there is room for that.
  const recently = core.now() - TEXT_MS.brief;
  let readSince = Math.max(progress.pageAt ?? progress.startedAt, recently);
  const hasFeed = member.feedSince !== null;

  function lacks(row: Indexed): boolean {
    if (texts.has(keyOfRow(row)) || failed.has(row.conversation)) return false;
    const text = allowed(conversations.get(row.conversation) as Conversation) && recallText(core, workspace.id, row);
    if (!text) return true;
    // What another token or an event brought is only for those who are in the conversation, as of this very call.
    const theirs = text.readBy === member.id || (scope.joined.has(row.conversation) && (hasFeed || !text.byFeed));
    // Only the member's own feed tells of their reactions too.
    const heard =
      hasFeed && hearing.by(member.id, row.conversation).some(([from, to]) => from <= text.at && to > core.now());
    if (!theirs || !(heard || text.at >= readSince)) return true;
    texts.set(keyOfRow(row), text);
    return false;
  }

  async function read(range: Range, slack = scope.slack): Promise<void> {
    const { conversation } = range;
    try {
      const page = await readPage(core, slack, range);
      const reach = reachOf(page);
      const covers = ({ ts }: Indexed) => !isLater(reach.oldest, ts) && !isLater(ts, reach.latest ?? ts);
      const place = messageKey(conversation, range.threadTs ?? "");
      for (const row of rows.values()) if (placeOfRow(row) === place && covers(row)) texts.set(keyOfRow(row), null);
      for (const message of page.messages) texts.set(messageKey(conversation, message.ts), { message, at: page.at });
      const direct = isDirect(conversations.get(conversation) as Conversation);
      await takePage(core, workspace, page, {
        members: [member],
        from: msOf(progress.since),
        fills: false,
        direct,
        awaited: "all",
      });
    } catch (error) {
      const code = codeOf(error);
      if (code === "ratelimited" || failed.has(conversation)) return;
      failed.add(conversation);
      const faults = (progress.faults?.[conversation] ?? 0) + 1;
      progress.faults = { ...progress.faults, [conversation]: faults };
      if (scope.msLeft > 0 && (isFinal(error) || faults >= PAGES_TRIED)) progress.failed[conversation] = code;
    }
  }

  /** Makes as many of these reads as there is room for now, and says how many. */
  async function readSome(places: Indexed[][], most: number): Promise<number> {
    const room = freeReads(core, workspace.id);
    const ranges = places
      .map(rangeFor)
      .filter((range) => room[methodOf(range)]-- > 0)
      .slice(0, most);
    await Promise.all(ranges.map((range) => read(range)));
    return ranges.length;
  }

  let ordinaryLeft = ORDINARY_READS;
  const counts = new Map<string, number>();
  const nearest = all.filter(({ row: { conversation } }) => {
    counts.set(conversation, (counts.get(conversation) ?? 0) + 1);
    return (counts.get(conversation) ?? 0) <= MOST_EACH;
  });
  const wanted = nearest.flatMap(({ row, before, after }) => [row, ...before, ...after]);
  for (
    let places = byPlace(wanted.filter(lacks));
    places.length > 0 && scope.msLeft > 0;
    places = byPlace(wanted.filter(lacks))
  ) {
    if ((await readSome(places, AT_ONCE)) > 0) continue;
    if (readSince > recently) {
      readSince = recently;
      continue;
    }
    const bulk = freeReads(core, workspace.id, "bulkRoom");
    const ranges = places
      .map(rangeFor)
      .filter((range) => bulk[methodOf(range)]-- > ORDINARY_READS)
      .slice(0, ordinaryLeft);
    ordinaryLeft = 0;
    await Promise.all(ranges.map((range) => read(range, call.slack)));
    if (ranges.length > 0) continue;
    const waitMs = Math.min(
      ...places.map((place) => core.slack.budget.room(workspace.id, methodOf(rangeFor(place))).waitMs),
    );
    // Each page costs the agent a turn, so an empty one waits for as long as it may.
    const [empty, inTime] = [![...texts.values()].some(Boolean), waitMs < scope.msToWait];
    if (scope.msToWait <= 0) break;
    if (scope.resumed ? !(empty || inTime) : !(empty && inTime)) break;
    await scope.pause(waitMs, places.length);
  }

  const parents = wanted.flatMap(
    (row) => (row.threadTs && texts.get(keyOfRow(row)) && rows.get(threadOfRow(row))) || [],
  );
  // A parent is only one line of context, which is not worth reading anew for each page.
  readSince = recently;
  const unread = byPlace(parents.filter((parent) => !parent.deleted && lacks(parent)));
  if (scope.msLeft > 0 && freeReads(core, workspace.id)[HISTORY] > PLENTY) await readSome(unread, PARENT_READS);
  return texts;
}

/** Slack's reason for a failed read or search. Anything else, such as a sign-in that has ended, fails the call. */
export function codeOf(error: unknown): string {
  if (error instanceof SlackError || (error instanceof Problem && error.code === "empty_pages")) return error.code;
  throw error;
}
