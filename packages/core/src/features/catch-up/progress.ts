import { isLater } from "../../calls/messages/ts.ts";

/** The order of reading, highest priority first. A call waits for Slack's limits only for those up to `channel`. */
export const RANK = {
  mention: 0,
  dm: 1,
  unsearchedDm: 2,
  /** An old parent in a channel that was asked for. Nothing but its thread shows what is new there. */
  oldNamedThread: 3,
  ownThread: 4,
  named: 5,
  notifiedChannel: 6,
  activeChannel: 7,
  channel: 8,
  quietDm: 9,
  lookBack: 10,
  otherThread: 11,
};

/** One thing to read: a thread, or a page of a conversation's history. */
export interface Source {
  conversation: string;
  thread?: string;
  /** The page ends before this `ts`. The newest page has none. */
  before?: string;
  /** How many messages from before the window the newer pages held. */
  older?: number;
  rank: number;
  /** It has been read, and stays only because it has items that were not shown. */
  read?: boolean;
  faults?: number;
}

export interface Search {
  for: "mentions" | "dms" | "threads";
  /** In seconds. */
  before?: number;
  /** Slack's, after a page with no hits to go on from. */
  cursor?: string;
}

/** How far a catch-up has got. A cursor stands for one. It holds IDs and times, and no message's text. */
export interface Progress {
  /** The window, as `ts` values: after `since`, up to and including `until`. */
  since: string;
  until: string;
  /** Only a read that started since then can cover the window. */
  startedAt: number;
  conversations: string[];
  /** Those of them whose every new message is wanted. */
  named: string[];
  /** By `sourceKey`. */
  sources: Record<string, Source>;
  finished: string[];
  searches: Search[];
  /** The member has withdrawn more search scopes than a call has searches to find out. */
  publicOnly?: boolean;
  /** By `messageKey`. */
  shown: string[];
  /** The `ts` of the member's last message in a DM, by its ID, or in a thread, by its parent's `messageKey`. */
  lastOwn: Record<string, string>;
  /** Slack's error, by conversation. */
  failed: Record<string, string>;
  /** What will stay uncovered, in words. */
  gaps: string[];
}

export const messageKey = (conversation: string, ts: string) => `${conversation}/${ts}`;

export const sourceKey = ({ conversation, thread = "", before = "" }: Omit<Source, "rank">) =>
  `${conversation}/${thread}/${before}`;

export const inWindow = ({ since, until }: Progress, ts: string) => isLater(ts, since) && !isLater(ts, until);

/** Adds a source that has not been finished, or moves it up. */
export function addSource({ sources, finished }: Progress, source: Source): void {
  const key = sourceKey(source);
  const known = sources[key];
  if (known) known.rank = Math.min(known.rank, source.rank);
  else if (!finished.includes(key)) sources[key] = source;
}

export function addGap({ gaps }: Progress, gap: string): void {
  if (!gaps.includes(gap)) gaps.push(gap);
}
