import { inline } from "@belay/markdown";
import { errorTraits, SlackError } from "@belay/slack";
import type { Call } from "../../calls/contract/call.ts";
import { tsAt } from "../../calls/messages/ts.ts";
import type { Conversation } from "../../directory/facts/types.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { MINUTE, SECOND } from "../../platform/time/durations.ts";
import { isQuietSince } from "./activity.ts";
import { Findings } from "./findings.ts";
import { type Reader, readSource } from "./pages.ts";
import { addGap, RANK, type Source, sourceKey } from "./progress.ts";
import { narrowToPublic, runSearch } from "./searches.ts";
import type { Started } from "./start.ts";
import { HISTORY, type Limited, REPLIES, SEARCH, SEARCHES_SPENT, Turns } from "./turns.ts";

/** Without room to read everything, what a read this recent found is shown. It does not count as coverage. */
const RECENT_MS = 2 * MINUTE;
const PROGRESS_MS = 5 * SECOND;
/** A read or search that meets a passing fault is tried this often in a call, and a read on this many pages. */
const TRIES = 2;
const PAGES_TRIED = 3;

export interface Gathered {
  findings: Findings;
  /** The keys of the sources that this call read. */
  read: Set<string>;
  /** Until Slack's limits leave room for more. */
  waitMs: number;
}

const methodOf = ({ thread }: Source) => (thread ? REPLIES : HISTORY);

/** Slack's reason for a failed read or search. Anything else, such as a sign-in that has ended, fails the call. */
function codeOf(error: unknown): string {
  if (error instanceof SlackError || (error instanceof Problem && error.code === "empty_pages")) return error.code;
  throw error;
}

/** Searches and reads, in order of priority, until nothing is left or nothing more is worth waiting for. */
export async function gather(call: Call, started: Started, resumed: boolean): Promise<Gathered> {
  const { progress, conversations } = started;
  const findings = new Findings(call, progress);
  const turns = new Turns(call, resumed);
  const read = new Set<string>();
  const previewed = new Set<Source>();
  const putOff = new Set<Source>();
  const fresh: Reader = { call, turns, notBefore: progress.startedAt };
  let searchFaults = 0;

  /** Reading it again would most likely find nothing new, so a first page leaves it to the cursor or does it last. */
  const seen = (source: Source) =>
    !resumed &&
    previewed.has(source) &&
    conversations.get(source.conversation)?.kind === "public" &&
    isQuietSince(call.core, call.workspace.id, source.conversation, tsAt(call.core.now() - RECENT_MS));
  const unread = () =>
    Object.values(progress.sources)
      .filter((source) => !read.has(sourceKey(source)) && !putOff.has(source))
      .sort((a, b) => Number(seen(a)) - Number(seen(b)) || a.rank - b.rank);
  const maySearch = () => progress.searches.length > 0 && turns.maySearch;

  async function take(reader: Reader, source: Source): Promise<boolean> {
    const conversation = conversations.get(source.conversation) as Conversation;
    const page = await readSource(reader, conversation, source);
    if (page) await findings.takePage(conversation, source, page);
    return page !== undefined;
  }

  async function readFromSlack(source: Source): Promise<void> {
    try {
      await take({ ...fresh, askSlack: true }, source);
      read.add(sourceKey(source));
    } catch (error) {
      const code = codeOf(error);
      if (code === "ratelimited" || turns.msLeft <= 0) return;
      source.faults = (source.faults ?? 0) + 1;
      if (source.faults % TRIES === 0) putOff.add(source);
      if (errorTraits(code).worthRetrying && source.faults < TRIES * PAGES_TRIED) return;
      progress.failed[source.conversation] = code;
      read.add(sourceKey(source));
    }
  }

  async function search(): Promise<void> {
    const [next] = progress.searches;
    const spent = turns.spent(SEARCH);
    try {
      if (next) await runSearch(call, turns.slack, started, findings, next);
    } catch (error) {
      const code = codeOf(error);
      // One page takes several searches only when Slack refuses a scope.
      if (code === SEARCHES_SPENT) return turns.spent(SEARCH) > spent ? narrowToPublic(call, progress) : undefined;
      if (code === "ratelimited" || (errorTraits(code).worthRetrying && ++searchFaults < TRIES)) return;
      if (turns.msLeft <= 0) return;
      progress.searches = [];
      addGap(progress, `Not searched: Slack's search failed (${inline(code)})`);
    }
  }

  /** Does what can be done at once, and says whether there was any. */
  async function step(): Promise<boolean> {
    if (maySearch() && turns.allowed(SEARCH) > 0) return search().then(() => true);
    const before = read.size + previewed.size;
    const wanted = (method: Limited) => unread().filter((source) => methodOf(source) === method);
    const short = ([HISTORY, REPLIES] as const).filter((method) => turns.room(method) < wanted(method).length);
    for (const source of unread()) {
      if (await take(fresh, source)) read.add(sourceKey(source));
      else if (short.includes(methodOf(source)) && !previewed.has(source)) {
        if (await take({ call, turns, notBefore: call.core.now() - RECENT_MS }, source)) previewed.add(source);
      }
    }
    if (read.size + previewed.size > before) return true;
    const batchOf = (method: Limited) =>
      wanted(method)
        .filter((source) => turns.alone || !seen(source))
        .slice(0, turns.allowed(method));
    // History shows which threads there are, so it goes first, and the best of them get the calls.
    const pages = batchOf(HISTORY);
    const next = pages.length > 0 ? pages : batchOf(REPLIES);
    await Promise.all(next.map(readFromSlack));
    return next.length > 0;
  }

  /** The limits that hold back something of at least this priority. */
  function limitsOn(rank: number): Limited[] {
    const searching = maySearch() && (rank > RANK.channel || progress.searches.some((one) => !one.before));
    const sources = unread().filter((source) => source.rank <= rank && !seen(source));
    return [...new Set<Limited>(sources.map(methodOf)), ...(searching ? ([SEARCH] as const) : [])];
  }

  try {
    for (let reportAt = 0; turns.msLeft > 0; ) {
      if (performance.now() >= reportAt) {
        call.options.progress?.(`Catching up: ${read.size} read, ${unread().length} to go`);
        reportAt = performance.now() + PROGRESS_MS;
      }
      if (await step()) continue;
      // Each page costs the agent a turn, so one that would be empty waits for anything, and for as long as it may.
      const empty = resumed && findings.all.length === 0;
      const limits = limitsOn(empty ? Number.POSITIVE_INFINITY : RANK.channel);
      const idle = empty && read.size === 0 && turns.spent(SEARCH) === 0;
      const awaited = limits.filter((method) => idle || turns.waitMs(method) < turns.msLeft);
      if (awaited.length === 0) break;
      await turns.wait(awaited);
    }
    const waits = limitsOn(Number.POSITIVE_INFINITY).map((method) => turns.waitMs(method));
    return { findings, read, waitMs: waits.length > 0 ? Math.min(...waits) : 0 };
  } finally {
    turns.end();
  }
}
