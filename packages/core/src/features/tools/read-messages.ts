import { z } from "zod";
import type { Call } from "../../calls/contract/call.ts";
import { readTool } from "../../calls/contract/tool.ts";
import { as, cursor, limit, rangeOf, word } from "../../calls/conversations/fields.ts";
import { placeTitle, resolveConversation, resolveThread } from "../../calls/conversations/places.ts";
import { fetchMessages, ifMessageGone } from "../../calls/messages/read.ts";
import { justAfter } from "../../calls/messages/ts.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { DAY } from "../../platform/time/durations.ts";
import { compareInPassing } from "../index/compare.ts";
import { readWithThreads } from "../reading/channel-threads.ts";
import { type MessagePage, pageOf, renderPage } from "../reading/message-pages.ts";
import { positionOf } from "../reading/position.ts";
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

export const readMessagesTool = readTool({
  name: "slack_read_messages",
  title: "Read messages",
  description: "Read a channel or DM, newest first.",
  input: z.object({
    channel: word.describe("#name, ID, link, me, email, @person or @a, @b"),
    since: word.optional().describe("2h, yesterday, ISO date, ts or unread"),
    until: word.optional(),
    threads: z.boolean().optional().describe("With replies, also new ones in older threads"),
    limit: limit.describe("Default 20, max 200"),
    cursor,
    as,
  }),
  identities: ["bot", "me"],
  scopes: ["*:history"],
  async resolve(call, args) {
    const from = positionOf(args.cursor);
    const unread = meansUnread(args.since);
    const { since, until } = rangeOf(call, unread ? { until: args.until } : args);
    const place = await resolveConversation(call, args.channel);
    const threads = from ? from.parent !== undefined : Boolean(args.threads);
    return {
      place,
      from,
      unread,
      threads,
      since: from?.end ?? since?.ts ?? (unread && !from ? await fetchReadMark(call, place.id) : undefined),
      until: from?.until ?? until?.ts,
      linked: from || args.since || until ? undefined : place.ts,
      limit: args.limit && Math.min(args.limit, 200),
    };
  },
  reach: ({ place }) => ({ conversations: [place.id] }),
  async run(call, { place, from, threads, since, until, linked, limit }): Promise<MessagePage> {
    const channel = place.id;
    const inThread = limit ?? THREAD_PAGE;
    if (from?.since && from.end)
      return readThread(call, channel, { ts: from.end, from, since: from.since, limit: inThread });
    if (linked && place.threadTs && place.threadTs !== linked)
      return openReply(call, channel, place.threadTs, linked, inThread);

    // A link to a message reads up to that message. Slack's `inclusive` would take in `since` too.
    const newest = from ? (from.parent ?? from.ts) : (until ?? linked);
    let latest = newest && (!from || from.offset !== undefined) ? justAfter(newest) : newest;
    // Given `oldest` alone, Slack may page from that end, and the newest would never be reached.
    if (since) latest ??= String((Math.floor(call.at / DAY) + 2) * (DAY / 1000));
    const page = threads
      ? await readWithThreads(call, { channel, from, since, until, latest, limit: limit ?? 100 })
      : await readChannel(call, { channel, oldest: since, latest, limit: limit ?? 20 });
    if (!linked || page.items.some(({ message }) => message.ts === linked)) return page;

    // A reply's link need not name its thread.
    const parent = await resolveThread(call, place, linked).catch(ifMessageGone);
    if (parent) return openReply(call, channel, parent, linked, inThread);
    return { ...page, notes: [`[The linked message ${linked} is gone. These came before it]`] };
  },
  render(call, { place, from, unread }, page) {
    compareInPassing(call, place.id, page.items);
    const title = page.thread
      ? `Thread ${page.thread} in ${placeTitle(place)}`
      : `${placeTitle(place)}, ${unread ? "unread, " : ""}newest first`;
    return renderPage(call, title, page, from);
  },
});

async function readChannel(call: Call, range: { channel: string; oldest?: string; latest?: string; limit: number }) {
  const { messages, more } = await fetchMessages(call.slack, range);
  // The list is emptied, for the reason that `deliver` gives.
  return pageOf(range.channel, messages.splice(0), more, { end: range.oldest });
}
