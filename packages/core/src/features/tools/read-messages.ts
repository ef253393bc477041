import { SlackError } from "@belay/slack";
import { z } from "zod";
import type { Call } from "../../calls/contract/call.ts";
import { readTool } from "../../calls/contract/tool.ts";
import { fetchMessages } from "../../calls/conversations/fetch-messages.ts";
import { as, cursor, limit, rangeOf, word } from "../../calls/conversations/fields.ts";
import { placeOf, placeTitle, threadOf } from "../../calls/conversations/places.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { DAY } from "../../platform/time/durations.ts";
import { readWithThreads } from "../reading/channel-threads.ts";
import { type MessagePage, pageOf, renderPage } from "../reading/message-pages.ts";
import { justAfter, positionOf } from "../reading/position.ts";
import { meansUnread, readMarkOf } from "../reading/read-mark.ts";
import { openReply, readThread, THREAD_PAGE } from "../reading/thread.ts";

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
    const place = await placeOf(call, args.channel);
    const threads = from ? from.parent !== undefined : Boolean(args.threads);
    return {
      place,
      from,
      unread,
      threads,
      since: from?.end ?? since?.ts ?? (unread && !from ? await readMarkOf(call, place.id) : undefined),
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
    const parent = await threadOf(call, channel, linked).catch(ifGone);
    if (parent) return openReply(call, channel, parent, linked, inThread);
    return { ...page, notes: [`[The linked message ${linked} is gone. These came before it]`] };
  },
  render(call, { place, from, unread }, page) {
    const title = page.thread
      ? `Thread ${page.thread} in ${placeTitle(place)}`
      : `${placeTitle(place)}, ${unread ? "unread, " : ""}newest first`;
    return renderPage(call, title, page, from);
  },
});

async function readChannel(call: Call, range: { channel: string; oldest?: string; latest?: string; limit: number }) {
  const { messages, more } = await fetchMessages(call.slack, "conversations.history", range);
  // The list is emptied, for the reason that `deliver` gives.
  return pageOf(range.channel, messages.splice(0), more, { end: range.oldest });
}

function ifGone(error: unknown): undefined {
  if ((error instanceof Problem || error instanceof SlackError) && /^(no_message|thread_not_found)$/.test(error.code))
    return undefined;
  throw error;
}
