import type { EventApp } from "@belay/db";
import { LRUCache } from "lru-cache";
import type { Message } from "../../calls/messages/read.ts";
import { parentTsOf } from "../../calls/messages/ts.ts";
import type { Core } from "../../platform/core/core.ts";
import { perCore } from "../../platform/core/core.ts";
import { MINUTE, SECOND } from "../../platform/time/durations.ts";
import type { Change } from "./changes.ts";
import { isRewording } from "./changes.ts";
import type { Text } from "./text-cache.ts";
import { keepText, TEXT_MS } from "./text-cache.ts";

// What the intake does for calls that wait for a post.

export const MESSAGE_TOPIC = "message";

/** Wakes, on every replica, the calls that wait for a message of this subject. */
export const announceMessage = (core: Core, workspaceId: string, subject: string) =>
  core.bus.publish(MESSAGE_TOPIC, `${workspaceId}/${subject}`);

export const postSubject = (app: EventApp, conversation: string, threadTs = "") => `${app}/${conversation}/${threadTs}`;

/** Keeps text for a short time from now, however old it is. */
export const keepForWaits = (core: Core, workspaceId: string, conversation: string, text: Text) =>
  keepText(core, workspaceId, conversation, text, core.now() - text.at + TEXT_MS.brief);

const replacedOf = perCore(
  () =>
    new LRUCache<string, string>({
      maxSize: 2 ** 21,
      sizeCalculation: (json) => json.length,
      ttl: TEXT_MS.brief,
      ttlAutopurge: true,
    }),
);

/** What an edit replaced. It only tells a wait whether its words were there before, and is never shown. */
export function textBeforeEdit(core: Core, workspaceId: string, app: EventApp, conversation: string, ts: string) {
  const json = replacedOf(core).get(`${workspaceId}/${app}/${conversation}/${ts}`);
  return json === undefined ? undefined : (JSON.parse(json) as Message);
}

/** For a post or an edit in a conversation where a call is waiting. `text` is left out if it is already outdated. */
export async function passToWaits(core: Core, workspaceId: string, app: EventApp, change: Change, text?: Text) {
  const { kind, conversation, message, previous } = change;
  if (text) keepForWaits(core, workspaceId, conversation, text);
  if (previous && isRewording(change))
    replacedOf(core).set(`${workspaceId}/${app}/${conversation}/${message.ts}`, JSON.stringify(previous));
  const thread = parentTsOf(message);
  const threads = new Set([thread, message.subtype === "thread_broadcast" ? undefined : thread]);
  // A wait in a thread also hears of an edit to its parent.
  if (!thread && kind === "edited") threads.add(message.ts);
  await Promise.all([...threads].map((ts) => announceMessage(core, workspaceId, postSubject(app, conversation, ts))));
}

/** How long an event may ordinarily take to come. */
const USUAL_DELAY_MS = 2 * SECOND;
/** Slack's signatures would be refused if the clocks differed by more. */
const MOST_LEAD_MS = 5 * MINUTE;
const SAMPLES = 20;

const delaysOf = perCore(() => new LRUCache<string, number[]>({ max: 10_000 }));

export function noteEventTime(core: Core, workspaceId: string, postedAt: number): void {
  const delays = delaysOf(core).get(workspaceId) ?? [];
  delaysOf(core).set(workspaceId, [core.now() - postedAt, ...delays.slice(0, SAMPLES)]);
}

/** How far our clock seems to be ahead of Slack's: by the quickest of the latest events, if even that was slow. */
export function clockLead(core: Core, workspaceId: string): number {
  const least = Math.min(...(delaysOf(core).get(workspaceId) ?? []));
  return least > USUAL_DELAY_MS && least < MOST_LEAD_MS ? least : 0;
}
