import { inline, type SlackMessage } from "@belay/markdown";
import type { Call } from "../../../calls/contract/call.ts";
import { say } from "../../../calls/contract/tool.ts";
import { hiddenLine } from "../../../calls/conversations/fields.ts";
import { messageLink, type Place, placeTitle } from "../../../calls/conversations/places.ts";
import { showMessages } from "../../../calls/conversations/show-messages.ts";
import { fetchNewestTs, fetchSince } from "../../../calls/messages/read.ts";
import { inOrder, isLater, parentTsOf, tsAt } from "../../../calls/messages/ts.ts";
import type { Report } from "../../../calls/tickets/kind.ts";
import { plainReport } from "../../../calls/tickets/report.ts";
import type { Core } from "../../../platform/core/core.ts";
import { Problem } from "../../../platform/errors/problem.ts";
import { MINUTE, SECOND } from "../../../platform/time/durations.ts";
import { announceMessage, SLACK_FAILED, waitInSlack } from "../wait-in-slack.ts";
import { type MessageFilter, matching } from "./filter.ts";

/** After this many reads, a busy channel is read only every few seconds, to spare Slack's limit on history. */
const QUICK_LOOKS = 5;
const REST_MS = 3 * SECOND;

/** A wait for a post in a channel, or in one of its threads. Nothing of it is stored: the cursor is its place. */
export interface ChannelWait extends MessageFilter {
  place: Place;
  threadTs?: string;
  /** The `ts` after which posts count. */
  after: string;
}

const subjectOf = (channel: string, threadTs = "") => `${channel}/${threadTs}`;

export async function wakeChannelWaits(core: Core, workspaceId: string, channel: string, message: SlackMessage) {
  const thread = parentTsOf(message);
  const threads = message.subtype === "thread_broadcast" ? [thread, undefined] : [thread];
  await Promise.all(threads.map((ts) => announceMessage(core, workspaceId, subjectOf(channel, ts))));
}

/** Where a wait "from now" starts. Going by the newest message, it loses nothing if our clock is ahead of Slack's. */
export async function startOfWait(call: Call, channel: string, latestInThread?: string): Promise<string> {
  const newest = latestInThread ?? (await fetchNewestTs(call.slack, channel)) ?? tsAt(call.at - MINUTE);
  // One of this very millisecond is not new.
  const now = tsAt(call.at + 1);
  return isLater(newest, now) ? now : newest;
}

async function postsAfter(call: Call, { place, threadTs }: ChannelWait, oldest: string): Promise<SlackMessage[]> {
  const { messages, more } = await fetchSince(call.slack, { channel: place.id, ts: threadTs, oldest });
  if (!more) return inOrder(messages).filter(({ ts }) => ts !== threadTs && isLater(ts, oldest));
  const text = 'Over 1,000 messages have come since then. Give a later "since", or read them with slack_read_messages.';
  throw new Problem("too_many", text, "since");
}

export async function waitInChannel(call: Call, wait: ChannelWait): Promise<Report> {
  const { place, threadTs, from, contains } = wait;
  const where = `${threadTs ? `thread ${threadTs} of ` : ""}${placeTitle(place)}`;
  const what = `${from ? ` from ${from.name}` : ""}${contains ? ` with "${inline(contains)}"` : ""} in ${where}`;
  let cursor = wait.after;
  const { found, failed } = await waitInSlack(call, {
    subject: subjectOf(place.id, threadTs),
    progress: () => "Waiting for a post",
    restMs: (looks) => (looks < QUICK_LOOKS ? 0 : REST_MS),
    async look(current) {
      await current.require({ conversations: [place.id] });
      const posts = await postsAfter(current, wait, cursor);
      const messages = await matching(current, wait, posts);
      cursor = posts.at(-1)?.ts ?? cursor;
      return messages.length > 0 ? { current, messages } : undefined;
    },
  });
  if (!found) {
    return plainReport(
      say(
        `[No post yet${what}, as ${call.identity}]`,
        from && !from.id && `[Nobody here is named ${from.name}, so only an app that posts under that name will match]`,
        failed && SLACK_FAILED,
        `[To go on waiting and miss nothing, repeat the call with cursor ${cursor}]`,
      ),
    );
  }

  const { current, messages } = found;
  const { text, hidden, stop } = await showMessages(current, messages, { thread: threadTs !== undefined });
  const shown = stop ? messages.slice(0, Math.max(stop.index, 1)) : messages;
  const link = messageLink(call.workspace, place.id, shown[0]?.ts ?? "", threadTs);
  const reply = say(
    `[Posted${what}, as ${call.identity}: ${link}]`,
    text,
    Boolean(stop?.offset) && "[That message is cut here: slack_read_thread has all of it]",
    hiddenLine(hidden),
    shown.length < messages.length
      ? `[More have come: repeat the call with cursor ${shown.at(-1)?.ts}]`
      : `[To wait for the next, repeat the call with cursor ${cursor}]`,
  );
  return { call: current, items: shown.map((message) => ({ conversation: place.id, message })), render: () => reply };
}
