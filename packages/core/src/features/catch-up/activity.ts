import type { SlackMessage } from "@belay/markdown";
import { LRUCache } from "lru-cache";
import { isLater } from "../../calls/messages/ts.ts";
import { type Core, perCore } from "../../platform/core/core.ts";
import { RANK } from "./progress.ts";

/** The `ts` of each channel's latest message that this replica got an event for, and of its latest with a mention. */
const activityOf = perCore(() => new LRUCache<string, { latest: string; notified?: string }>({ max: 50_000 }));

export function noteActivity(core: Core, workspaceId: string, event: SlackMessage & { channel: string }): void {
  const key = `${workspaceId}/${event.channel}`;
  const notified = /<[@!]/.test(event.text ?? "") ? event.ts : activityOf(core).get(key)?.notified;
  activityOf(core).set(key, { latest: event.ts, notified });
}

/** Events get lost, so they only order the reading. A channel with none is read too. */
export function channelRank(core: Core, workspaceId: string, channel: string, since: string): number {
  const activity = activityOf(core).get(`${workspaceId}/${channel}`);
  if (isLater(activity?.notified, since)) return RANK.notifiedChannel;
  return isLater(activity?.latest, since) ? RANK.activeChannel : RANK.channel;
}

export const isQuietSince = (core: Core, workspaceId: string, channel: string, since: string): boolean =>
  channelRank(core, workspaceId, channel, since) === RANK.channel;
