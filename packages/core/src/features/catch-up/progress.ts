import { isLater, msOf } from "../../calls/messages/ts.ts";
import { DAY } from "../../platform/time/durations.ts";
import type { Period } from "../index/periods.ts";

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
  startedAt: number;
  /** When the last page was made. */
  pageAt?: number;
  conversations: string[];
  /** Those of them whose every new message is wanted. */
  named: string[];
  /** None until the gaps have shown which are needed. */
  searches?: Search[];
  /** The member has withdrawn more search scopes than a call has searches to find out. */
  publicOnly?: boolean;
  /** What has been given, or has turned out not to concern the member, by `messageKey`. */
  shown: string[];
  /** The messages that have been given only as the parent of a reply. */
  parents?: string[];
  /** On how many pages Slack has failed to give a conversation's messages, by its ID. */
  faults?: Record<string, number>;
  /** Slack's error, for each conversation that has been given up. */
  failed: Record<string, string>;
  /** What will stay uncovered, in words. */
  gaps: string[];
}

export const inWindow = ({ since, until }: Progress, ts: string) => isLater(ts, since) && !isLater(ts, until);

/** What the index must know. It goes a day past the window, to show what has been handled since. */
export const periodOf = ({ since, until, startedAt }: Progress): Period => [
  msOf(since),
  Math.min(msOf(until) + DAY, startedAt),
];

export function addUncovered({ gaps }: Progress, line: string): void {
  if (!gaps.includes(line)) gaps.push(line);
}
