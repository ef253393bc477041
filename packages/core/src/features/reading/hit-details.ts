// Adds to search hits what Slack's search leaves out: the content of a blank hit, and what came after a hit.
import type { SlackMessage } from "@belay/markdown";
import type { Call } from "../../calls/contract/call.ts";
import { fetchMessage, type Messages } from "../../calls/messages/read.ts";
import { isLater, justAfter, justBefore, oldestFirst, parentTsOf } from "../../calls/messages/ts.ts";
import { filterItems } from "../../calls/results/filter.ts";
import type { SlackClient } from "../../tenancy/tokens/slack-client.ts";
import { fetchUpTo, ifQuick, SLACK_PAGE } from "./history.ts";
import { counted } from "./scan.ts";
import type { Hit } from "./search-pages.ts";
import { threadRoom } from "./thread-pace.ts";

/** For threads, and again for blank hits. Slack may allow no more in a minute to an app that adds to its search. */
const MOST_REQUESTS = 5;
const LAST_REPLIES = 5;
const NEXT_MESSAGES = 2;
const LONGEST_THREAD = 2 * SLACK_PAGE;

export const isBlank = ({ text, blocks, attachments, files }: SlackMessage) =>
  !text?.trim() && !blocks?.length && !attachments?.length && !files?.length;

const rootOf = ({ message }: Hit) => message.thread_ts ?? message.ts;
const threadKey = (hit: Hit) => `${hit.conversation}/${rootOf(hit)}`;

/** Puts the message as it was read in place of what search gave. */
function fill(hit: Hit, read: SlackMessage[]): void {
  const message = read.find(({ ts }) => ts === hit.message.ts);
  if (message) Object.assign(hit, { message, searchHit: false });
}

/** One request covers all of a conversation's blank hits that are near each other, as an app's alerts often are. */
async function fillBlanks(call: Call, hits: Hit[]): Promise<void> {
  let blanks = hits.filter((hit) => hit.searchHit && isBlank(hit.message));
  for (let requests = 0; blanks[0] && requests < MOST_REQUESTS; requests++) {
    const [first] = blanks;
    const channel = first.conversation;
    const isReply = parentTsOf(first.message) !== undefined;
    const together = isReply
      ? [first]
      : blanks.filter((hit) => hit.conversation === channel && !parentTsOf(hit.message));
    const stamps = together.map(({ message }) => message).sort(oldestFirst);
    const [oldest, newest] = [(stamps[0] ?? first.message).ts, (stamps.at(-1) ?? first.message).ts];
    const range = { channel, oldest: justBefore(oldest), latest: justAfter(newest), limit: SLACK_PAGE };
    const read = await ifQuick(call, async (slack): Promise<Messages> => {
      if (isReply) return { messages: [await fetchMessage({ slack }, channel, newest)], more: false };
      return fetchUpTo(call, range, { slack, enough: ({ length }) => length > 0 });
    });
    for (const hit of together) fill(hit, read?.messages ?? []);
    const reached = read?.more ? read.messages.at(-1)?.ts : undefined;
    blanks = blanks.filter((hit) => !together.includes(hit) || isLater(reached, hit.message.ts));
  }
}

async function fetchThread(call: Call, slack: SlackClient, hit: Hit): Promise<Messages> {
  const read = (ts: string) =>
    fetchUpTo(call, { channel: hit.conversation, ts, oldest: justBefore(ts), limit: LONGEST_THREAD }, { slack });
  const answer = await read(rootOf(hit));
  // Given a reply's ts, Slack answers with that reply alone.
  const parent = answer.messages[0] && parentTsOf(answer.messages[0]);
  return parent ? read(parent) : answer;
}

/** The threads of the top hits. Where Slack's search counts replies, the hits that have some go first. */
async function fetchThreads(call: Call, hits: Hit[]): Promise<Map<string, Messages | undefined>> {
  const countsReplies = hits.some(({ message }) => message.reply_count);
  const inThread = ({ message }: Hit) => Number(countsReplies && Boolean(message.thread_ts || message.reply_count));
  const candidates = hits
    .filter(({ message }) => parentTsOf(message) || message.reply_count !== 0)
    .sort((a, b) => inThread(b) - inThread(a));
  const room = Math.max(Math.min(threadRoom(call).calls, MOST_REQUESTS), 1);
  const top = [...new Map(candidates.map((hit) => [threadKey(hit), hit]))].slice(0, room);
  return new Map(
    await Promise.all(
      top.map(async ([key, hit]) => [key, await ifQuick(call, (slack) => fetchThread(call, slack, hit))] as const),
    ),
  );
}

/** A hit's parent and last replies, with the line that introduces them. */
function threadUnder(hit: Hit, { messages: [parent, ...replies], more }: Messages) {
  const all = counted(parent?.reply_count ?? replies.length, "reply", "replies");
  const last = more ? [] : replies.slice(-LAST_REPLIES);
  const messages = [...(parent ? [parent] : []), ...last].filter(({ ts }) => ts !== hit.message.ts);
  const which = more
    ? ". Belay did not reach the last: slack_read_thread has them"
    : last.length < replies.length
      ? `. The last ${last.length} are here, and slack_read_thread has all`
      : "";
  const isLast = last.at(-1)?.ts === hit.message.ts;
  return { messages, note: `[Its thread has ${all}${isLast ? ", and ends with this hit" : ""}${which}]` };
}

/** Each hit, followed by its thread or else by the next messages that Slack's search gave with it. */
function withWhatFollowed(hits: Hit[], threads: Map<Hit, Messages | undefined>): Hit[] {
  const shown = new Set<string>();
  return hits.flatMap((hit, rank): Hit[] => {
    const { conversation, message } = hit;
    const thread = threads.get(hit);
    if (thread && thread.messages.length > 1) {
      if (shown.has(threadKey(hit))) return [{ ...hit, note: "[Its thread is above]" }];
      shown.add(threadKey(hit));
      const { messages, note } = threadUnder(hit, thread);
      return [{ ...hit, note }, ...messages.map((one) => ({ conversation, message: one, context: true }))];
    }
    const noReplies = thread ? !thread.more : message.reply_count === 0 && !parentTsOf(message);
    const next = rank < MOST_REQUESTS || message.thread_ts ? (hit.following ?? []).slice(0, NEXT_MESSAGES) : [];
    const note = `[${noReplies ? "No replies" : "Thread not read"}${next.length > 0 ? ". Next came:" : ""}]`;
    return [{ ...hit, note }, ...next.map((one) => ({ conversation, message: one, context: true, searchHit: true }))];
  });
}

/** Nothing is read, or spent, for a hit that a rule hides. Those stay in the list, for `deliver` to remove and count. */
export async function withDetails(call: Call, found: Hit[], withThreads: boolean): Promise<Hit[]> {
  if (!withThreads && !found.some(({ message }) => isBlank(message))) return found;
  const hits = (await filterItems(call, found, [])).items as Hit[];
  const read = withThreads ? await fetchThreads(call, hits) : undefined;
  const threads = new Map(hits.map((hit) => [hit, read?.get(threadKey(hit))]));
  for (const [hit, thread] of threads) fill(hit, thread?.messages ?? []);
  await fillBlanks(call, hits);
  return withThreads ? [...withWhatFollowed(hits, threads), ...found.filter((hit) => !hits.includes(hit))] : found;
}
