import { isLater, msOf } from "../../calls/messages/ts.ts";
import { DAY, HOUR } from "../../platform/time/durations.ts";
import type { Mark } from "../index/marks.ts";
import type { Period } from "../index/periods.ts";

export interface Search {
  for: "mentions" | "dms" | "threads" | "name" | "own";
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
  /** The place in the order of intake that had been reached when it began. */
  seq?: number;
  /** For `since: "last"`: what has come in after this place, and is no older than `floor`, is new too. */
  after?: Pick<Mark, "seq" | "floor" | "given">;
  /** Where search starts, if the last catch-up left some time before the window unsearched. */
  searchSince?: string;
  /** The search for mentions did not reach the start. */
  unsearched?: boolean;
  /** It gives what the member wrote, and not what concerns them. */
  mine?: boolean;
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
  /** What has been given only as search showed it. It is given again if its read shows a response or a file. */
  hits?: string[];
  /** What the last page found and had no room for. */
  deferred?: string[];
  /** How many matches by name have been given. */
  names?: number;
  /** On how many pages Slack has failed to give a conversation's messages, by its ID. */
  faults?: Record<string, number>;
  /** Slack's error, for each conversation that has been given up. */
  failed: Record<string, string>;
  /** What will stay uncovered, in words. */
  gaps: string[];
}

export const inWindow = ({ since, until }: Progress, ts: string) => isLater(ts, since) && !isLater(ts, until);

/**
 * What the index must know. It goes a day past the window, to show the responses since, and for the member's own
 * messages an hour before it, to show what they answered.
 */
export const periodOf = ({ since, until, startedAt, mine }: Progress): Period => [
  Math.max(msOf(since) - (mine ? HOUR : 0), 0),
  Math.min(msOf(until) + DAY, startedAt),
];

export function addUncovered({ gaps }: Progress, line: string): void {
  if (!gaps.includes(line)) gaps.push(line);
}
