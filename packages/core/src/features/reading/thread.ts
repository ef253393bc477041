import { fits, type SlackMessage } from "@belay/markdown";
import type { Call } from "../../calls/contract/call.ts";
import { RESULT_TOKENS } from "../../calls/conversations/show-messages.ts";
import { fetchMessages } from "../../calls/messages/read.ts";
import { isLater, justBefore } from "../../calls/messages/ts.ts";
import { type MessagePage, pageOf } from "./message-pages.ts";
import type { Position } from "./position.ts";

export const THREAD_PAGE = 200;

interface ThreadRange {
  /** Of any message in the thread. */
  ts: string;
  from?: Position;
  /** The parent is given whatever this is. */
  since?: string;
  limit: number;
}

/** A page of one thread, oldest first. */
export async function readThread(
  call: Call,
  channel: string,
  { ts, from, since, limit }: ThreadRange,
): Promise<MessagePage> {
  const isUnseen = (message: SlackMessage) =>
    !from || isLater(message.ts, from.ts) || (message.ts === from.ts && from.offset !== undefined);
  const isNewReply = (message: SlackMessage) =>
    message.ts !== message.thread_ts && isUnseen(message) && (!since || isLater(message.ts, since));
  const read = (parent: string) => {
    const start = from?.ts ?? parent;
    const skips = since !== undefined && isLater(since, start);
    const range = {
      channel,
      ts: parent,
      oldest: skips ? since : start,
      inclusive: (!skips && (!from || from.offset !== undefined)) || undefined,
      // Slack repeats the parent on every page, and may count it.
      limit: Math.min(limit + 1, 1000),
    };
    return fetchMessages(call.slack, range, { enough: (messages) => messages.some(isNewReply) });
  };
  let answer = await read(ts);
  const parent = answer.messages[0]?.thread_ts ?? ts;
  // Given a reply's ts, Slack answers with that reply alone.
  if (parent !== ts) answer = await read(parent);
  const unseen = answer.messages.filter((message) => (message.ts === parent ? isUnseen(message) : isNewReply(message)));
  const page = pageOf(channel, unseen.slice(0, limit), answer.more || unseen.length > limit, { end: parent, since });
  return { ...page, thread: parent };
}

/** The thread of a linked reply: from its start if the reply is then sure to be on the page, or else from the reply. */
export async function openReply(
  call: Call,
  channel: string,
  parent: string,
  reply: string,
  limit: number,
): Promise<MessagePage> {
  const indexIn = ({ items }: MessagePage) => items.findIndex(({ message }) => message.ts === reply);
  const whole = await readThread(call, channel, { ts: parent, since: parent, limit });
  const reached = indexIn(whole) + 1;
  // A message takes fewer tokens as text than as Slack's JSON.
  const shown = reached > 0 ? fits(JSON.stringify(whole.items.slice(0, reached)), RESULT_TOKENS) : !whole.next;
  const page = shown
    ? whole
    : await readThread(call, channel, { ts: parent, since: justBefore(reply), limit: Math.max(limit, 2) });
  const notes = [
    indexIn(page) < 0 ? `[The linked reply ${reply} is gone]` : `[The link is to the reply ${reply}]`,
    !shown && "[The replies before it are left out: slack_read_thread has them]",
  ];
  return { ...page, notes };
}
