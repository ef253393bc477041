import { SlackError } from "@belay/slack";
import type { Call } from "../../calls/contract/call.ts";
import { isLater, msOf, oldestFirst, tsAt } from "../../calls/messages/ts.ts";
import { rosterOfGroup } from "../../directory/facts/groups.ts";
import type { Indexed } from "../index/lookup.ts";
import { lookUp } from "../index/lookup.ts";
import { isDirect } from "../index/own-conversations.ts";
import { messageKey } from "../index/text-cache.ts";
import type { Progress } from "./progress.ts";
import { inWindow } from "./progress.ts";
import type { Scope } from "./scope.ts";

/** Why a message is given, most pressing first. `named` is news in a channel that was asked for. */
export const REASONS = ["mention", "direct", "group", "thread", "crowd", "named"] as const;
export type Reason = (typeof REASONS)[number];

/** A message that the index says may belong in the catch-up. */
export interface Candidate {
  row: Indexed;
  /** Most pressing first. Its text must still bear out a mention. */
  reasons: Reason[];
  /** For a message from before the window, when an edit addressed it to the member. */
  addressedAt?: number;
}

/** What the index has for one page of a catch-up. */
export interface Candidates {
  /** Those not yet shown, most pressing first, and then newest first. */
  all: Candidate[];
  /** By `messageKey`: the candidates, their parents, and the member's own messages. */
  rows: Map<string, Indexed>;
}

export const keyOfRow = ({ conversation, ts }: Pick<Indexed, "conversation" | "ts">) => messageKey(conversation, ts);
export const threadOfRow = ({ conversation, ts, threadTs }: Indexed) => messageKey(conversation, threadTs ?? ts);
export const isOwn = ({ concerns }: Indexed) => concerns.some(({ reason }) => reason === "own");
const isGroupId = (reason: string) => /^[A-Z]/.test(reason);

/** Since when the member has taken part in each thread, and each thread's last reply in the window. */
function threadsIn(rows: Indexed[], progress: Progress) {
  const joined = new Map<string, string>();
  const last = new Map<string, string>();
  for (const row of rows) {
    const thread = threadOfRow(row);
    const follows = row.concerns.find(({ reason }) => reason === "follows");
    const since = isOwn(row) && !row.deleted ? row.ts : follows && tsAt(follows.at + 1);
    if (since && !isLater(since, joined.get(thread) ?? since)) joined.set(thread, since);
    if (row.threadTs && !row.deleted && inWindow(progress, row.ts) && isLater(row.ts, last.get(thread) ?? "0"))
      last.set(thread, row.ts);
  }
  return { joined, last };
}

export async function findCandidates(
  scope: Scope,
  isMyGroup: (group: string) => Promise<boolean>,
): Promise<Candidates> {
  const { call, member, progress, conversations } = scope;
  const [since, until] = [msOf(progress.since), msOf(progress.until)];
  const direct = new Set([...conversations.values()].filter(isDirect).map(({ id }) => id));
  const named = new Set(progress.named);
  const asked = { since, conversations: [...conversations.keys()], whole: [...direct, ...named] };
  const rows = await lookUp(call.core, member, asked);
  const { joined, last } = threadsIn(rows, progress);
  const shown = new Set(progress.shown);

  const all: Candidate[] = [];
  for (const row of rows) {
    const { conversation, ts } = row;
    if (row.deleted || shown.has(keyOfRow(row)) || progress.failed[conversation]) continue;
    const [isNew, theirs, thread] = [inWindow(progress, ts), !isOwn(row), threadOfRow(row)];
    const addressed = row.concerns.filter(
      ({ at }) => theirs && (isNew || (at > since && at <= until && !isLater(ts, progress.until))),
    );
    const has = (wanted: string) => addressed.some(({ reason }) => reason === wanted);
    const groups = addressed.filter(({ reason }) => isGroupId(reason)).map(({ reason }) => isMyGroup(reason));
    const holds: Record<Reason, unknown> = {
      mention: has("mention"),
      direct: isNew && theirs && direct.has(conversation),
      group: groups.length > 0 && (await Promise.all(groups)).includes(true),
      thread: isNew && theirs && row.threadTs && isLater(ts, joined.get(thread) ?? ts),
      crowd: has("crowd"),
      named: isNew && named.has(conversation) && (row.inChannel || last.get(thread) === ts),
    };
    const reasons = REASONS.filter((reason) => holds[reason]);
    if (reasons.length > 0)
      all.push({ row, reasons, addressedAt: isNew ? undefined : Math.max(...addressed.map(({ at }) => at)) });
  }

  await scope.admit(all.map(({ row }) => row.conversation));
  const mayRead = ({ conversation }: Indexed) => conversations.has(conversation);
  // Nothing but its reply shows that an old thread has news, so those of new threads come after it.
  const underNew = ({ row, reasons }: Candidate) => reasons[0] === "named" && inWindow(progress, row.threadTs ?? "0");
  const rank = (candidate: Candidate) => REASONS.indexOf(candidate.reasons[0] as Reason) + Number(underNew(candidate));
  return {
    all: all.filter(({ row }) => mayRead(row)).sort((a, b) => rank(a) - rank(b) || oldestFirst(b.row, a.row)),
    rows: new Map(rows.filter(mayRead).map((row) => [keyOfRow(row), row])),
  };
}

/** Tells whether the member is in a user group. Where Slack will not say, its mention is shown rather than missed. */
export function groupFinder(call: Call): (group: string) => Promise<boolean> {
  const groups = new Map<string, Promise<boolean>>();
  const ask = (group: string) =>
    rosterOfGroup(call.core, call, group).then(
      (users) => users?.includes(call.member?.slackUserId ?? "") ?? false,
      (error) => {
        if (error instanceof SlackError) return true;
        throw error;
      },
    );
  return (group) => {
    const answer = groups.get(group) ?? ask(group);
    groups.set(group, answer);
    return answer;
  };
}
