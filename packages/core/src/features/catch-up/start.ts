import type { Call } from "../../calls/contract/call.ts";
import { msOf, tsAt } from "../../calls/messages/ts.ts";
import type { Conversation } from "../../directory/facts/types.ts";
import { DAY } from "../../platform/time/durations.ts";
import { channelRank } from "./activity.ts";
import { isDirect, ownConversations, readable } from "./conversations.ts";
import { progressAt } from "./cursor.ts";
import { addSource, type Progress, RANK } from "./progress.ts";

export interface Asked {
  since: string;
  until: string | undefined;
  named: { ids: string[]; complete: boolean };
}

export interface Started {
  progress: Progress;
  conversations: Map<string, Conversation>;
}

/**
 * Where history is read back from. The newest messages show what has been handled and can be shared, but for a window
 * that ended long ago they would be many pages away.
 */
export function firstPageEnd({ until, startedAt }: Progress): string | undefined {
  const dayAfter = msOf(until) + DAY;
  return dayAfter < startedAt ? tsAt(dayAfter) : undefined;
}

export async function begin(call: Call, { since, until, named }: Asked): Promise<Started> {
  const { core, workspace, member } = call;
  const conversations = await readable(call, [...new Set([...named.ids, ...(await ownConversations(call))])]);
  const startedAt = core.now();
  const progress: Progress = {
    since,
    until: until && msOf(until) < startedAt ? until : tsAt(startedAt),
    startedAt,
    conversations: [...conversations.keys()],
    named: named.ids,
    sources: {},
    finished: [],
    searches: member?.guest ? [] : [{ for: "mentions" }, { for: "dms" }, { for: "threads" }],
    shown: [],
    lastOwn: {},
    failed: {},
    gaps: [],
  };
  if (member?.guest) progress.gaps.push("Not searched: Slack gives guests no search");
  if (!named.complete)
    progress.gaps.push("Belay is still listing this workspace's channels, so a pattern may match more");

  for (const conversation of conversations.values()) {
    const { id } = conversation;
    const rank = isDirect(conversation) ? RANK.unsearchedDm : channelRank(core, workspace.id, id, since);
    const source = { conversation: id, before: firstPageEnd(progress) };
    addSource(progress, { ...source, rank: named.ids.includes(id) ? Math.min(rank, RANK.named) : rank });
  }
  return { progress, conversations };
}

/** Goes on from a cursor, without whatever the caller may no longer read. */
export async function resume(call: Call, cursor: string): Promise<Started> {
  const stored = await progressAt(call, cursor);
  const sources = Object.entries(stored.sources);
  const ids = new Set([...stored.conversations, ...sources.map(([, { conversation }]) => conversation)]);
  const conversations = await readable(call, [...ids]);
  const progress = {
    ...stored,
    conversations: stored.conversations.filter((id) => conversations.has(id)),
    sources: Object.fromEntries(sources.filter(([, { conversation }]) => conversations.has(conversation))),
  };
  return { progress, conversations };
}
