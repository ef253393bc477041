import { inline } from "@belay/markdown";
import type { Call } from "../../../calls/contract/call.ts";
import { say } from "../../../calls/contract/tool.ts";
import { hiddenLine } from "../../../calls/conversations/fields.ts";
import { messageLink, type Place, placeTitle } from "../../../calls/conversations/places.ts";
import { showMessages } from "../../../calls/conversations/show-messages.ts";
import type { Message } from "../../../calls/messages/read.ts";
import { msOf } from "../../../calls/messages/ts.ts";
import type { Report } from "../../../calls/tickets/kind.ts";
import { plainReport } from "../../../calls/tickets/report.ts";
import { SECOND } from "../../../platform/time/durations.ts";
import { editedAtOf } from "../../index/changes.ts";
import { postSubject, textBeforeEdit } from "../../index/waits.ts";
import { type MessageFilter, matching } from "../../reading/filter.ts";
import { SLACK_FAILED, waitInSlack } from "../wait-in-slack.ts";
import { formatCursor, MOST_MATCHED, markOf, type WaitCursor } from "./cursor.ts";
import { requireReadable } from "./heard.ts";
import { type Pending, pendingAfter } from "./pending.ts";
import { noteWait, type Source } from "./places.ts";
import { type Coverage, fillUnheard, textsOf } from "./reads.ts";

/** After this many looks that asked Slack, a busy channel is read only every few seconds, to spare Slack's limits. */
const QUICK_READS = 5;
const REST_MS = 3 * SECOND;
/** A look that follows a post does not ask again whether events come. */
const COVERAGE_MS = 9 * SECOND;
const NO_EVENTS = "[Slack's events are not reaching Belay just now, so a post may be noticed late]";

/** A wait for a post in a channel, or in one of its threads. */
export interface ChannelWait extends MessageFilter {
  place: Place;
  source: Source;
  start: WaitCursor;
}

/** Whether an edited message is known to have had the wanted words already, when the wait began or passed it. */
async function matchedBefore(call: Call, wait: ChannelWait, cursor: WaitCursor, message: Message): Promise<boolean> {
  const { app, conversation } = wait.source;
  const previous = textBeforeEdit(call.core, call.workspace.id, app, conversation, message.ts);
  if (!previous || !message.edited) return false;
  // Slack may give only the second of an edit. One that was made since the floor may itself have gone unseen.
  const writtenBy = previous.edited ? (editedAtOf(previous) ?? Infinity) + SECOND : msOf(previous.ts);
  const judged = writtenBy <= msOf(cursor.floor) || (!previous.edited && cursor.matched.length === MOST_MATCHED);
  return judged && (await matching(call, wait, [previous])).length > 0;
}

/** The changes that end the wait, and the edited messages that had its words already. */
async function matchesAmong(call: Call, wait: ChannelWait, cursor: WaitCursor, pending: Pending, coverage: Coverage) {
  // An edit counts only if it gives a message the wanted words.
  const wanted = pending.changes.filter(
    ({ row, isPost }) => isPost || (wait.contains !== undefined && !cursor.matched.includes(markOf(row.ts))),
  );
  const rows = wanted.map(({ row }) => row);
  const texts = await textsOf(call, wait.source, rows, coverage);
  const posts = new Set(wanted.flatMap(({ row, isPost }) => (isPost ? row.ts : [])));
  const messages: Message[] = [];
  const old: Message[] = [];
  const standing = rows.flatMap(({ ts }) => texts.get(ts) ?? []);
  for (const message of await matching(call, wait, standing))
    (posts.has(message.ts) || !(await matchedBefore(call, wait, cursor, message)) ? messages : old).push(message);
  return { messages, old };
}

function remembering({ contains }: ChannelWait, cursor: WaitCursor, messages: Message[]): WaitCursor {
  const marks = contains === undefined ? [] : messages.map(({ ts }) => markOf(ts));
  return { ...cursor, matched: [...cursor.matched, ...marks].slice(-MOST_MATCHED) };
}

export async function waitInChannel(call: Call, wait: ChannelWait): Promise<Report> {
  const { core, workspace } = call;
  const { place, source, from, contains } = wait;
  const { threadTs } = source;
  const where = `${threadTs ? `thread ${threadTs} of ` : ""}${placeTitle(place)}`;
  const what = `${from ? ` from ${from.name}` : ""}${contains ? ` with "${inline(contains)}"` : ""} in ${where}`;
  let cursor = wait.start;
  let coverage: Coverage | undefined;
  let coveredAt = 0;
  let slackCalls = call.slackCalls;
  let reads = 0;
  await noteWait(call, source, msOf(cursor.floor));
  const { found, failed } = await waitInSlack(call, {
    subject: postSubject(source.app, place.id, threadTs),
    progress: () => "Waiting for a post",
    restMs() {
      const asked = call.slackCalls > slackCalls;
      slackCalls = call.slackCalls;
      return asked && ++reads >= QUICK_READS ? REST_MS : 0;
    },
    async look(current) {
      await requireReadable(current, place.id);
      if (!coverage?.eventsCome || core.now() - coveredAt >= COVERAGE_MS) {
        coverage = await fillUnheard(current, source, msOf(cursor.floor));
        coveredAt = core.now();
      }
      for (;;) {
        const pending = await pendingAfter(core, workspace.id, source, cursor);
        const { messages, old } = await matchesAmong(current, wait, cursor, pending, coverage);
        const pastAll = remembering(wait, pending.pastAll(coverage.knownUntil), [...old, ...messages]);
        if (messages.length > 0) return { current, messages, pending, pastAll };
        const wasPaging = cursor.page !== undefined;
        cursor = pastAll;
        if (!wasPaging) return undefined;
      }
    },
  });
  if (!found) {
    return plainReport(
      say(
        `[No post yet${what}, as ${call.identity}]`,
        from && !from.id && `[Nobody here is named ${from.name}, so only an app that posts under that name will match]`,
        failed && SLACK_FAILED,
        coverage?.eventsCome === false && NO_EVENTS,
        `[To go on waiting and miss nothing, repeat the call with cursor ${formatCursor(cursor)}]`,
      ),
    );
  }

  const { current, messages, pending, pastAll } = found;
  const { text, hidden, stop } = await showMessages(current, messages, { thread: threadTs !== undefined });
  const shown = stop ? messages.slice(0, Math.max(stop.index, 1)) : messages;
  const link = messageLink(workspace, place.id, shown[0]?.ts ?? "", threadTs);
  const reply = say(
    `[Posted${what}, as ${call.identity}: ${link}]`,
    text,
    Boolean(stop?.offset) && "[That message is cut here: slack_read_thread has all of it]",
    hiddenLine(hidden),
    shown.length < messages.length
      ? `[More have come: repeat the call with cursor ${formatCursor(remembering(wait, pending.upTo(shown.at(-1)?.ts ?? ""), shown))}]`
      : `[To wait for the next, repeat the call with cursor ${formatCursor(pastAll)}]`,
  );
  return { call: current, items: shown.map((message) => ({ conversation: place.id, message })), render: () => reply };
}
