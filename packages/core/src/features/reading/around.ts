import type { Call } from "../../calls/contract/call.ts";
import { fetchMessage, ifMessageGone, type Message } from "../../calls/messages/read.ts";
import { isLater, justAfter, justBefore, msOf, tsAt } from "../../calls/messages/ts.ts";
import { HOUR } from "../../platform/time/durations.ts";
import { fetchUpTo, ifQuick } from "./history.ts";
import { type MessagePage, pageOf } from "./message-pages.ts";
import { counted } from "./scan.ts";
import { openReply } from "./thread.ts";

/** The most messages read to find the few that are wanted. */
const MOST_READ = 5000;
/** How much longer each period is than the one before. */
const GROWTH = 20;

interface Around {
  channel: string;
  ts: string;
  /** Where a link named the message's thread. */
  threadTs?: string;
  /** How many messages to give on each side. */
  each: number;
}

/**
 * The first messages after one, newest first. Slack gives a period from its newest end, so Belay reads ever longer
 * periods whole until it has enough. `failed` says that one could not be read to its start.
 */
async function fetchFollowing(call: Call, { channel, ts, each }: Around, firstPeriodMs: number) {
  let messages: Message[] = [];
  let oldest = ts;
  for (let period = firstPeriodMs; messages.length <= each && msOf(oldest) <= call.at; period *= GROWTH) {
    const end = tsAt(Math.min(msOf(oldest) + period, call.at + HOUR));
    const range = { channel, oldest, latest: justAfter(end), limit: MOST_READ };
    const answer = await ifQuick(call, (slack) => fetchUpTo(call, range, { slack }));
    if (!answer || answer.more) return { messages, failed: true };
    messages = [...answer.messages, ...messages];
    oldest = end;
  }
  return { messages, failed: false };
}

/** A reply among those beside it, under their parent. */
async function aroundReply(call: Call, { channel, ts, each }: Around, parent: string): Promise<MessagePage> {
  const enough = (messages: Message[]) => isLater(messages.at(-each)?.ts, ts);
  const read = await fetchUpTo(call, { channel, ts: parent, oldest: justBefore(parent), limit: MOST_READ }, { enough });
  const replies = read.messages.filter((message) => message.ts !== parent);
  const index = replies.findIndex((message) => message.ts === ts);
  if (index < 0) return openReply(call, channel, parent, ts, 2 * each);
  const [start, end] = [Math.max(index - each, 0), index + each + 1];
  const messages = [...read.messages.filter((message) => message.ts === parent), ...replies.slice(start, end)];
  const page = pageOf(channel, messages, read.more || end < replies.length, { end: parent, since: parent });
  const left =
    start > 0 && `[Left out: ${counted(start, "earlier reply", "earlier replies")}. slack_read_thread has all]`;
  return { ...page, thread: parent, notes: [`[Around the reply ${ts}]`, left] };
}

/** A message with those on both sides of it, in its thread if it is a reply. */
export async function readAround(call: Call, around: Around): Promise<MessagePage> {
  const { channel, ts, threadTs, each } = around;
  if (threadTs && threadTs !== ts) return aroundReply(call, around, threadTs);
  const before = await fetchUpTo(call, { channel, latest: justAfter(ts), limit: each + 1 });
  const found = before.messages[0]?.ts === ts;
  const parent = found ? undefined : (await fetchMessage(call, channel, ts).catch(ifMessageGone))?.thread_ts;
  if (parent) return aroundReply(call, around, parent);

  // The pace of the messages before it suggests how long a period holds enough of those after it.
  const spanMs = msOf(ts) - msOf(before.messages.at(-1)?.ts ?? ts);
  const following = await fetchFollowing(call, around, Math.max(spanMs, HOUR) * GROWTH);
  const after = following.messages.slice(-each);
  const notes = [
    found ? `[Around ${ts}]` : `[There is no message ${ts}. These are around its time]`,
    following.messages.length > each
      ? `[There are newer messages. For the next, give around: "${after[0]?.ts}"]`
      : following.failed &&
        '[Not all that follows could be read: Slack is slow, or there is too much. Give "since" and "until"]',
  ];
  return { ...pageOf(channel, [...after, ...before.messages], before.more, {}), notes };
}
