import type { ConversationKind } from "@belay/db";
import type { Call } from "../../calls/contract/call.ts";
import { isLater, parentTsOf } from "../../calls/messages/ts.ts";
import { pageUrl } from "../../platform/core/core.ts";
import type { SlackClient } from "../../tenancy/tokens/slack-client.ts";
import { filtersThatFit, isTooLong, noteTooLong } from "../reading/search-filters.ts";
import { EVERY_KIND, type Hit, type Hits, searchPage, unsearchedLine } from "../reading/search-pages.ts";
import { readableKinds } from "../reading/search-scope.ts";
import { readable } from "./conversations.ts";
import type { Findings } from "./findings.ts";
import { addGap, addSource, inWindow, type Progress, RANK, type Search, sourceKey } from "./progress.ts";
import { firstPageEnd, type Started } from "./start.ts";

const DIRECT: ConversationKind[] = ["dm", "group-dm"];
const NOT_ALL_FIT =
  "Not searched: some of your conversations. Under a read rule a search must name each one, and they do not all fit";
/** Up to this many DMs are read before the channels, whatever search says of them. */
const FEW_DMS = 10;

const QUERIES: Record<Search["for"], (me: string) => string> = {
  mentions: (me) => `<@${me}>`,
  dms: () => "is:dm",
  threads: (me) => `with:<@${me}> is:thread`,
};

/** A hit says where to read first. It is given as it is only if there is no room to read it. */
async function takeHit(call: Call, { progress, conversations }: Started, findings: Findings, search: Search, hit: Hit) {
  const { message } = hit;
  const conversation = conversations.get(hit.conversation);
  if (!conversation) return;
  const { id } = conversation;
  const thread = parentTsOf(message) ?? (progress.conversations.includes(id) ? undefined : message.ts);
  const source = { conversation: id, thread, before: thread ? undefined : firstPageEnd(progress) };
  // Without its blocks, a message of the bot's cannot be told from a card.
  const given = message.user !== call.workspace.botUserId && !progress.finished.includes(sourceKey(source));
  const reason = given && (await findings.take(conversation, { message, source: sourceKey(source), searchHit: true }));
  if (!inWindow(progress, message.ts) || message.user === findings.me) return;

  if (search.for === "dms") addSource(progress, { ...source, rank: RANK.dm });
  else if (search.for === "mentions") addSource(progress, { ...source, rank: RANK.mention });
  else if (thread || reason) addSource(progress, { ...source, rank: RANK.ownThread });
}

export function narrowToPublic({ core, workspace }: Call, progress: Progress): void {
  const fix = `To allow it, they must connect again at ${pageUrl(core, workspace)} `;
  addGap(progress, `Not searched: private channels and DMs. The user's Slack sign-in lacks a search scope. ${fix}`);
  progress.searches = progress.publicOnly ? [] : progress.searches.filter((search) => search.for !== "dms");
  progress.publicOnly = true;
}

/** Runs one page of a search, and puts the next page last in line. */
export async function runSearch(call: Call, slack: SlackClient, started: Started, findings: Findings, search: Search) {
  const { progress, conversations } = started;
  const dms = search.for === "dms";
  const { kinds, partly } = await readableKinds(call, dms ? DIRECT : progress.publicOnly ? ["public"] : EVERY_KIND);
  const words = QUERIES[search.for](findings.me);
  // Hidden hits would take up pages, so that a cursor would reveal them. Slack may ignore `-in:`, so where a rule
  // hides only some conversations of a kind, search names the rest.
  const open = [...conversations.values()].filter(({ kind }) => kinds.includes(kind)).map(({ id }) => id);
  const filters = partly ? filtersThatFit(call, words, "in", open) : undefined;
  const cut = filters !== undefined && filters.length < open.length;
  const end = firstPageEnd(progress);
  const args = {
    query: [words, ...(filters ?? [])].join(" "),
    sort: "timestamp",
    sort_dir: "desc",
    disable_semantic_search: true,
    // Slack may find nothing for `after` without keywords, so the window's start is applied here.
    before: search.before ?? (end ? Math.ceil(Number(progress.until)) : undefined),
    cursor: search.cursor,
  } as const;
  const searcher = { core: call.core, workspace: call.workspace, slack };
  let page: Hits = { items: [], unsearched: [] };
  try {
    if (filters?.length !== 0) page = await searchPage(searcher, args, kinds);
  } catch (error) {
    if (!isTooLong(error) || !filters) throw error;
    // The search stays first in line, and is made again with fewer filters.
    return noteTooLong(call, args.query);
  }
  const { items, next, unsearched } = page;

  const recent = items.filter(({ message }) => isLater(message.ts, progress.since));
  const unknown = filters ? [] : recent.map((hit) => hit.conversation).filter((id) => !conversations.has(id));
  if (unknown.length > 0) for (const [id, known] of await readable(call, unknown)) conversations.set(id, known);
  for (const hit of recent) await takeHit(call, started, findings, search, hit);

  const advice = !dms && unsearchedLine(call, unsearched);
  if (advice) addGap(progress, advice.slice(1, -1));
  if (cut && !dms) addGap(progress, NOT_ALL_FIT);
  progress.searches = progress.searches.filter((other) => other !== search);
  const more = next !== undefined && recent.length === items.length;
  const oldest = items.at(-1)?.message.ts;
  if (more && !oldest) progress.searches.push({ ...search, cursor: next });
  else if (more) {
    const before = Math.min(Math.ceil(Number(oldest)), (search.before ?? Number.POSITIVE_INFINITY) - 1);
    progress.searches.push({ for: search.for, before });
  }

  if (!dms || unsearched.length > 0 || cut) return;
  // Search lags and loses hits, so even many DMs in which it found nothing are read, but after the channels.
  const rest = Object.values(progress.sources).filter(({ rank }) => rank === RANK.unsearchedDm);
  if (rest.length > FEW_DMS) for (const source of rest) source.rank = RANK.quietDm;
}
