// Reads many of a conversation's messages, to keep only those that match or to count them.
import { formatTime } from "@belay/markdown";
import type { Call } from "../../calls/contract/call.ts";
import { fetchMessages } from "../../calls/messages/read.ts";
import { isLater, msOf } from "../../calls/messages/ts.ts";
import type { SlackClient } from "../../tenancy/tokens/slack-client.ts";
import { readWithThreads, type ThreadsRange } from "./channel-threads.ts";
import { type MessageFilter, matching } from "./filter.ts";
import { ENDS_EARLY, ifQuick, SLACK_PAGE } from "./history.ts";
import { type MessagePage, pageOf } from "./message-pages.ts";

const MOST_SCANNED = 10_000;
/** Slack may cut its pages short, and the whole workspace has about fifty requests a minute. */
const MOST_REQUESTS = 25;

export interface ScanRange extends Omit<ThreadsRange, "limit"> {
  threads: boolean;
  filter: MessageFilter;
}

type Items = MessagePage["items"];

export const counted = (count: number, one: string, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** The conversation's own messages, a request at a time, newest first. */
async function* channelPages(call: Call, { channel, since, latest }: ScanRange): AsyncGenerator<MessagePage> {
  const bounds = { end: since };
  let next: MessagePage["next"];
  for (let requests = 0, left = MOST_SCANNED; requests < MOST_REQUESTS && left > 0; requests++) {
    const range = { channel, oldest: since, latest: next?.ts ?? latest, limit: Math.min(left, SLACK_PAGE) };
    const request = (slack: SlackClient) => fetchMessages(slack, range);
    const hasRoom = call.core.slack.budget.bulkRoom(call.workspace.id, "conversations.history").calls > 0;
    const answer = next ? hasRoom && (await ifQuick(call, request)) : await request(call.slack);
    if (!answer) return yield { items: [], next, bounds, notes: [ENDS_EARLY] };
    const page = pageOf(channel, answer.messages, answer.more, bounds);
    yield page;
    ({ next } = page);
    if (!next) return;
    left -= page.items.length;
  }
}

async function* threadPages(call: Call, range: ScanRange): AsyncGenerator<MessagePage> {
  const page = await readWithThreads(call, { ...range, limit: MOST_SCANNED }, ({ items }) => items >= MOST_SCANNED);
  for (let start = 0; start === 0 || start < page.items.length; start += SLACK_PAGE) {
    const following = page.items[start + SLACK_PAGE];
    yield { ...page, items: page.items.slice(start, start + SLACK_PAGE), next: following ? at(following) : page.next };
  }
}

/** The position of a page that starts with this item. */
const at = ({ message, parent }: Items[number]) => ({ ts: message.ts, offset: 0, parent });

/** A thread that began before `since` can have replies after it. */
function unscannedLine(replies: number, since: string | undefined) {
  const parts = [
    replies > 0 && `${counted(replies, "reply", "replies")} to these`,
    since && "any replies in older threads",
  ].filter(Boolean);
  return parts.length > 0 && `[Not scanned: ${parts.join(", and ")}. Add threads: true]`;
}

/** Gives `take` the messages that match, up to `most` of them. The page that it returns has no items, and says how far it got. */
export async function scan(
  call: Call,
  range: ScanRange,
  take: (matches: Items) => unknown,
  most = Number.POSITIVE_INFINITY,
): Promise<MessagePage> {
  const total = { scanned: 0, matches: 0, replies: 0 };
  let oldest: string | undefined;
  let last: MessagePage = { items: [], next: undefined, bounds: {} };
  for await (const page of (range.threads ? threadPages : channelPages)(call, range)) {
    const messages = page.items.map(({ message }) => message);
    const found = new Set(await matching(call, range.filter, messages));
    const matches = page.items.filter(({ message }) => found.has(message));
    const excess = matches.splice(most - total.matches)[0];
    for (const item of page.items) {
      if (item === excess) break;
      const ts = item.parent ?? item.message.ts;
      if (!oldest || isLater(oldest, ts)) oldest = ts;
      total.scanned++;
      total.replies += item.message.reply_count ?? 0;
    }
    total.matches += matches.length;
    await take(matches);
    last = { ...page, items: [], next: excess ? at(excess) : page.next };
    if (total.matches >= most) break;
  }

  const { from, contains } = range.filter;
  const back = oldest ? `, back to ${formatTime(msOf(oldest), call.timeZone)}` : "";
  const matched = from || contains ? `, and found ${total.matches}` : "";
  const rest = last.next ? "The cursor scans the rest" : "There are no more";
  const notes = [
    `[Scanned ${counted(total.scanned, "message")}${back}${matched}. ${rest}]`,
    ...(last.notes ?? []),
    !range.threads && unscannedLine(total.replies, range.since),
    from && !from.id && total.matches === 0 && '[Nobody has the name in "from", and no app posted under it here]',
  ];
  return { ...last, notes };
}

/** A page of the messages that match. */
export async function readMatching(call: Call, range: ScanRange, limit: number): Promise<MessagePage> {
  const items: Items = [];
  return { ...(await scan(call, range, (matches) => items.push(...matches), limit)), items };
}
