import { parseSlackLink } from "@belay/markdown";
import { z } from "zod";
import type { Call } from "../../calls/contract/call.ts";
import { readTool } from "../../calls/contract/tool.ts";
import { as, badCursor, limit, rangeOf, word } from "../../calls/conversations/fields.ts";
import { type Place, placeTitle, resolveConversation, resolveThread, tsOf } from "../../calls/conversations/places.ts";
import { fetchMessages, ifMessageGone } from "../../calls/messages/read.ts";
import { justAfter } from "../../calls/messages/ts.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { compareInPassing } from "../index/compare.ts";
import { readAround } from "../reading/around.ts";
import { readWithThreads } from "../reading/channel-threads.ts";
import { COUNT_BY, type Counts, countMessages, MOST_GROUPS, renderCounts } from "../reading/counts.ts";
import { findAuthor } from "../reading/filter.ts";
import { afterAll } from "../reading/history.ts";
import { type MessagePage, pageOf, renderPage } from "../reading/message-pages.ts";
import { type Position, positionOf } from "../reading/position.ts";
import { readMatching } from "../reading/scan.ts";
import { openReply, readThread, THREAD_PAGE } from "../reading/thread.ts";

const meansUnread = (since: string | undefined) => since?.toLowerCase() === "unread";

/** The `ts` up to which the member has read a conversation, or nothing if they never have. It is never cached. */
async function fetchReadMark(call: Call, channel: string): Promise<string | undefined> {
  if (call.identity !== "me")
    throw new Problem("bad_time", 'Only a member has a read mark. Use as: "me", or give "since" as a time.', "since");
  const mark = (await call.slack.call("conversations.info", { channel })).channel.last_read;
  if (mark === undefined)
    throw new Problem(
      "bad_time",
      'Slack keeps a read mark only where you have joined. Give "since" as a time.',
      "since",
    );
  return Number(mark) > 0 ? mark : undefined;
}

const FILTERS = z.object({
  from: word.optional(),
  contains: word.optional(),
  count: z.enum(COUNT_BY).optional().describe("Group up to 10,000"),
});
type Filters = z.output<typeof FILTERS>;

/** The filters of the call, or else those that its cursor remembers. `encoded` is for the next cursor. */
function filtersOf({ from, contains, count }: Filters, position: Position | undefined) {
  const given = Object.entries({ from, contains, count }).filter(
    (entry): entry is [string, string] => entry[1] !== undefined,
  );
  const all = Object.fromEntries([...new URLSearchParams(position?.filters), ...given]);
  const filters = FILTERS.strict().safeParse(all).data;
  const encoded = new URLSearchParams(all).toString();
  // A thread's cursor cannot lead a scan of the channel.
  if (!filters || (encoded && position?.since)) throw badCursor();
  return encoded ? { ...filters, encoded } : undefined;
}

function requireAlone(args: Record<string, unknown>): void {
  const other = ["since", "until", "threads", "from", "contains", "count"].find((name) => args[name]);
  if (other) throw new Problem("bad_arguments", `"around" does not go with "${other}". Give one of them.`, "around");
}

export const readMessagesTool = readTool({
  name: "slack_read_messages",
  title: "Read messages",
  description: "Read, filter or count a channel or DM, newest first.",
  input: z.object({
    channel: word.describe("#name, ID, link, me, email, @person or @a, @b"),
    since: word.optional().describe("2h, yesterday, ISO date, ts or unread"),
    until: word.optional(),
    threads: z.boolean().optional().describe("With replies, also new ones in older threads"),
    ...FILTERS.shape,
    around: word.optional().describe("ts or link"),
    limit: limit.describe("Default 20, max 200"),
    // It carries the filters, which grow ninefold at worst when they are encoded.
    cursor: z.string().trim().max(10_000).optional(),
    as,
  }),
  identities: ["bot", "me"],
  scopes: ["*:history"],
  async resolve(call, args) {
    const from = positionOf(args.cursor);
    const filters = filtersOf(args, from);
    if (args.around) requireAlone(args);
    const unread = meansUnread(args.since);
    const { since, until } = rangeOf(call, unread ? { until: args.until } : args);
    const place = await resolveConversation(call, args.channel);
    const threads = from ? from.parent !== undefined : Boolean(args.threads);
    return {
      place,
      from,
      unread,
      threads,
      filters,
      author: filters?.from === undefined ? undefined : await findAuthor(call, filters.from),
      around: args.around && !from ? aroundOf(args.around, place) : undefined,
      since: from?.end ?? since?.ts ?? (unread && !from ? await fetchReadMark(call, place.id) : undefined),
      until: from?.until ?? until?.ts,
      linked: from || args.since || until || filters ? undefined : place.ts,
      limit: args.limit && Math.min(args.limit, 200),
    };
  },
  reach: ({ place }) => ({ conversations: [place.id] }),
  async run(call, plan): Promise<MessagePage | Counts> {
    const { place, from, threads, filters, around, since, until, linked, limit } = plan;
    const channel = place.id;
    if (around) return readAround(call, { channel, ...around, each: Math.ceil((limit ?? 20) / 2) });
    const inThread = limit ?? THREAD_PAGE;
    if (from?.since && from.end)
      return readThread(call, channel, { ts: from.end, from, since: from.since, limit: inThread });
    if (linked && place.threadTs && place.threadTs !== linked)
      return openReply(call, channel, place.threadTs, linked, inThread);

    // A link to a message reads up to that message. Slack's `inclusive` would take in `since` too.
    const newest = from ? (from.parent ?? from.ts) : (until ?? linked);
    let latest = newest && (!from || from.offset !== undefined) ? justAfter(newest) : newest;
    if (since) latest ??= afterAll(call);
    if (filters) {
      const { contains, count, encoded } = filters;
      const range = { channel, from, since, until, latest, threads, filter: { from: plan.author, contains } };
      const groups = Math.min(limit ?? (count === "day" ? MOST_GROUPS : 20), MOST_GROUPS);
      const page = await (count ? countMessages(call, range, count, groups) : readMatching(call, range, limit ?? 20));
      return { ...page, bounds: { ...page.bounds, filters: encoded } };
    }
    const page = threads
      ? {
          ...(await readWithThreads(call, { channel, from, since, until, latest, limit: limit ?? 100 })),
          hasReplies: true,
        }
      : await readChannel(call, { channel, oldest: since, latest, limit: limit ?? 20 });
    if (!linked || page.items.some(({ message }) => message.ts === linked)) return page;

    // A reply's link need not name its thread.
    const parent = await resolveThread(call, place, linked).catch(ifMessageGone);
    if (parent) return openReply(call, channel, parent, linked, inThread);
    return { ...page, notes: [`[The linked message ${linked} is gone. These came before it]`] };
  },
  render(call, { place, from, unread, threads }, found) {
    compareInPassing(call, place.id, found.items);
    const unopened = unread && !threads && !from && "[Threads were not checked for unread replies. Add threads: true]";
    const page = { ...found, notes: [...(found.notes ?? []), unopened] };
    if ("by" in page) return renderCounts(call, `${placeTitle(place)}${unread ? ", unread" : ""}`, page);
    const title = page.thread
      ? `Thread ${page.thread} in ${placeTitle(place)}`
      : `${placeTitle(place)}, ${unread ? "unread, " : ""}newest first`;
    return renderPage(call, title, page, from);
  },
});

function aroundOf(given: string, place: Place) {
  const ts = tsOf("around", given, place);
  return { ts, threadTs: parseSlackLink(given)?.threadTs ?? (ts === place.ts ? place.threadTs : undefined) };
}

async function readChannel(call: Call, range: { channel: string; oldest?: string; latest?: string; limit: number }) {
  const { messages, more } = await fetchMessages(call.slack, range);
  // The list is emptied, for the reason that `deliver` gives.
  return pageOf(range.channel, messages.splice(0), more, { end: range.oldest });
}
