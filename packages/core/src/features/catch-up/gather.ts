import type { QueuedRead } from "@belay/db";
import { parentTsOf } from "../../calls/messages/ts.ts";
import type { Conversation } from "../../directory/facts/types.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { fillIdleMs, fillTimeMs } from "../index/fill.ts";
import type { Gap } from "../index/gaps.ts";
import { gapsOf } from "../index/gaps.ts";
import type { Hearing } from "../index/hearing.ts";
import { hearingOf } from "../index/hearing.ts";
import { firstRead, isDirect } from "../index/own-conversations.ts";
import type { Asker, Wanted } from "../index/queue.ts";
import { keyOfRead, queuedFor, queueReads, RANK, wakeFill, wantReads } from "../index/queue.ts";
import { takeSharedMentions } from "../index/reads.ts";
import type { Hit } from "../reading/search-pages.ts";
import type { Candidates, GroupFinder } from "./candidates.ts";
import { findCandidates, keyOfRow } from "./candidates.ts";
import { periodOf } from "./progress.ts";
import type { Scope } from "./scope.ts";
import { Searches } from "./searches.ts";

/** A page waits for the reads that Slack's limits allow at once, unless none of its own ends for this long. */
const STALLED_MS = 4 * SECOND;
/** Up to this many DMs are read before the channels, whatever search says of them. */
const FEW_DMS = 10;

export interface Gathered {
  candidates: Candidates;
  /** The reads that are still to be made, or were given up, in what the caller may read. */
  queued: QueuedRead[];
  /** Search hits whose messages are among those still to be read. */
  hits: Hit[];
}

/** The first read of each gap. */
function readsOfGaps({ progress, conversations }: Scope, gaps: Gap[], { dmsSearched }: Searches): Wanted[] {
  const isDm = ({ conversation }: Gap) => isDirect(conversations.get(conversation) as Conversation);
  // Search lags and loses hits, so even many DMs in which it found nothing are read, but after the channels.
  const dmsWait = dmsSearched && gaps.filter(isDm).length > FEW_DMS;
  return gaps.map((gap) => {
    if (progress.named.includes(gap.conversation)) return { ...gap, rank: RANK.named };
    return dmsWait && isDm(gap) && !gap.changed ? { ...gap, rank: RANK.last } : firstRead(gap, isDm(gap));
  });
}

/** A hit only points at a message. Its read goes first: its conversation's, if that is a gap, and else its thread's. */
function readOfHit({ progress }: Scope, { conversation, message }: Hit, gaps: Gap[]): Wanted {
  const gap = parentTsOf(message) ? undefined : gaps.find((each) => each.conversation === conversation);
  const place = gap ?? { conversation, period: periodOf(progress), threadTs: message.thread_ts ?? message.ts };
  return { ...place, rank: RANK.found };
}

/** Asks the index, searches the gaps, queues them, and waits for the fill for as long as that is worth it. */
export async function gather(scope: Scope, hearing: Hearing, isMyGroup: GroupFinder): Promise<Gathered> {
  const { call, member, progress, conversations, resumed } = scope;
  const { core, workspace } = call;
  const period = periodOf(progress);
  const findGaps = () => gapsOf(core, member, hearing, progress.conversations, period);
  const asker = {
    workspaceId: workspace.id,
    memberId: member.id,
    connectionId: call.agent.connection.id,
    wantedAt: core.now(),
  };

  // The queue is always looked at before the index, so that no read can end between the two unnoticed.
  let gaps = await findGaps();
  const unfilled = gaps.length + (await wantReads(core, asker, period, !resumed)) > 0;
  const isShared = ({ conversation }: Gap) =>
    scope.joined.has(conversation) && conversations.get(conversation)?.kind === "public";
  const shared = new Set(gaps.filter(isShared).map(({ conversation }) => conversation));
  if (shared.size > 0) await takeSharedMentions(core, workspace, member, shared);
  const searches = new Searches(scope, unfilled);
  let [candidates] = await Promise.all([findCandidates(scope, isMyGroup), searches.whileFree()]);
  const newHits = () => {
    const shown = new Set([...progress.shown, ...(progress.hits ?? [])]);
    return [...searches.hits].flatMap(([key, hit]) => (candidates.rows.has(key) || shown.has(key) ? [] : hit));
  };
  async function queue(first: Wanted[]) {
    await queueReads(core, asker, [...first, ...newHits().map((hit) => readOfHit(scope, hit, gaps))]);
    await wakeFill(core, workspace.id);
  }
  if (!unfilled && newHits().length + searches.left.length === 0) return { candidates, queued: [], hits: [] };
  await queue(readsOfGaps(scope, gaps, searches));

  let moved = { state: "", at: performance.now() };
  for (let seen: string | undefined; ; ) {
    // The job is looked at first: once it rests, the queue shows all that it has done.
    const idleMs = await fillIdleMs(core, workspace.id);
    const all = await queuedFor(core, member, period);
    await scope.admit(all.map(({ conversation }) => conversation));
    const queued = all.filter(({ conversation }) => conversations.has(conversation));
    const pending = queued.filter(({ error }) => !error);
    const state = pending.map(keyOfRead).sort().join();
    if (state !== moved.state) moved = { state, at: performance.now() };
    if (pending.length > 0 && idleMs === 0 && scope.msToWait > 0 && performance.now() < moved.at + STALLED_MS) {
      await scope.pause(0, pending.length);
      continue;
    }
    if (state !== seen) candidates = await findCandidates(scope, isMyGroup);
    seen = state;
    const unread = new Set(pending.map(({ conversation }) => conversation));
    const hits = newHits().filter(({ conversation }) => unread.has(conversation));
    // The searches for DMs and for the member's name only hasten what the fill will find.
    const dmsLeft = [...unread].some((id) => isDirect(conversations.get(id) as Conversation));
    searches.left = searches.left.filter((search) =>
      search.for === "dms" ? dmsLeft : search.for !== "name" || unread.size > 0,
    );

    // What the last page folded away is no reason to cut the wait for the fill short.
    const deferred = new Set(pending.length > 0 ? [...(progress.deferred ?? []), ...(progress.hits ?? [])] : []);
    const found = candidates.all.some(({ row }) => !deferred.has(keyOfRow(row))) || (!progress.mine && hits.length > 0);
    const nextMs = Math.min(pending.length > 0 ? idleMs : Infinity, searches.waitMs);
    if (!(await isWorthWaiting(scope, pending, found, nextMs)))
      return { candidates, queued: await withDropped(scope, asker, queued), hits };
    await scope.pause(nextMs, pending.length);
    if (await searches.whileFree()) {
      [gaps, candidates] = await Promise.all([findGaps(), findCandidates(scope, isMyGroup)]);
      await queue([]);
      seen = undefined;
    }
  }
}

/** A read also leaves the queue when the member's rows are erased. Whatever is a gap again is queued again. */
async function withDropped(scope: Scope, asker: Asker, queued: QueuedRead[]): Promise<QueuedRead[]> {
  const { progress, conversations } = scope;
  const { core, workspace, member = scope.member } = await scope.call.reloaded();
  const ids = progress.conversations.filter((id) => !queued.some(({ conversation }) => conversation === id));
  const gaps = await gapsOf(core, member, await hearingOf(core, workspace, ids), ids, periodOf(progress));
  if (gaps.length === 0) return queued;
  const again = await queueReads(
    core,
    asker,
    gaps.map((gap) => firstRead(gap, isDirect(conversations.get(gap.conversation) as Conversation))),
  );
  await wakeFill(core, workspace.id);
  return [...queued, ...again];
}

/** Each page costs the agent a turn, so a cursor waits for the fill. A gap never holds up a first answer that has items. */
async function isWorthWaiting(scope: Scope, pending: QueuedRead[], found: boolean, nextMs: number): Promise<boolean> {
  const { call, resumed, member, msToWait } = scope;
  if (nextMs === Infinity || msToWait <= 0) return false;
  if (!resumed) return !found && member.feedSince === null && pending.length > 0 && nextMs < msToWait;
  return !found || (nextMs < msToWait && (await fillTimeMs(call.core, call.workspace.id, pending)) < msToWait);
}
