import { estimateTokens, slice } from "@belay/markdown";
import type { Call } from "../../calls/contract/call.ts";
import { RESULT_TOKENS, renderAll } from "../../calls/conversations/show-messages.ts";
import { oldestFirst, parentTsOf } from "../../calls/messages/ts.ts";
import { messageKey } from "../index/text-cache.ts";
import { REASONS } from "./candidates.ts";
import type { Finding } from "./findings.ts";

export const SECTIONS = ["Needs you", "New in the channels asked for", "Handled"] as const;
type Section = (typeof SECTIONS)[number];

/** Past ten items a conversation shows its latest five, or ten if it was asked for. */
const FOLD = { past: 10, latest: 5 };
/** More than fit in a result, however short. */
const MOST_LINES = 500;
const TOKENS = { page: RESULT_TOKENS - 500, heading: 25, day: 12, line: 45, least: 150, most: 1_000 };

/** One message of a result. */
export interface Line extends Pick<Finding, "conversation" | "message" | "searchHit"> {
  section: Section;
  /** How many items its conversation has in this section, shown or not. */
  of: number;
  /** It is cut after this many. With none, it keeps one short line. */
  tokens?: number;
  /** It is only there as the parent of what follows. */
  context?: boolean;
}

type Group = { section: Section; items: Finding[] };

const newestFirst = (a: Finding, b: Finding) => oldestFirst(b.message, a.message);
const urgency = ({ items }: Group) => Math.min(...new Set(items.map(({ reason }) => REASONS.indexOf(reason))));

/** Each author's latest, then each one's next, so that a bot's reminders cannot fold a colleague's one message away. */
function latestOfEach(items: Finding[]): Finding[] {
  const counts = new Map<string | undefined, number>();
  const ranked = items.map((item) => {
    const author = item.message.user ?? item.message.bot_id;
    const rank = (counts.get(author) ?? 0) + 1;
    counts.set(author, rank);
    return { item, rank };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
}

/** A conversation's items in one section, in the order that they get room. Groups are in the order shown. */
function groupsOf(findings: Finding[]): Group[] {
  const groups = new Map<string, Group>();
  for (const finding of findings.toSorted(newestFirst)) {
    const section = SECTIONS[finding.reason === "named" ? 1 : finding.handled ? 2 : 0];
    const key = `${section} ${finding.conversation}`;
    const group = groups.get(key) ?? { section, items: [] };
    groups.set(key, group);
    group.items.push(finding);
  }
  for (const group of groups.values()) {
    if (group.section === SECTIONS[0] && group.items.length > FOLD.past) group.items = latestOfEach(group.items);
  }
  const place = (group: Group) => SECTIONS.indexOf(group.section) * REASONS.length + urgency(group);
  return [...groups.values()].sort((a, b) => place(a) - place(b));
}

/** A rendered message, cut to a line's allowance. It may start with a line that gives the day. */
export function cutToFit(entry: string, tokens: number | undefined): string {
  const day = /^\[.*\n/.exec(entry)?.[0] ?? "";
  const body = entry.slice(day.length);
  const { text } = slice(tokens ? body : body.replace(/\n.*/s, ""), 0, tokens ?? TOKENS.line);
  if (text === body) return entry;
  return `${day}${text.trimEnd()}${tokens ? "\n[Cut: slack_read_thread has all of it]" : " …"}`;
}

/** Threads stay together, the one with the latest news first, and each is in the order of writing. */
function byThread(lines: Line[]): Line[] {
  const threads = new Map<string, Line[]>();
  for (const line of lines.toSorted((a, b) => oldestFirst(b.message, a.message))) {
    const root = parentTsOf(line.message) ?? line.message.ts;
    threads.set(root, [line, ...(threads.get(root) ?? [])]);
  }
  return [...threads.values()].flat();
}

/**
 * What fits in one result. A long conversation gives only its latest items, so that it cannot push out another. With
 * `unfold`, the rest of it takes whatever room is then left.
 */
export async function selectLines(call: Call, findings: Finding[], shown: string[], unfold: boolean): Promise<Line[]> {
  const groups = groupsOf(findings);
  const isNews = ({ section }: Group) => section === SECTIONS[1];
  const kept = (group: Group) => (group.items.length > FOLD.past && !isNews(group) ? FOLD.latest : FOLD.past);
  const itemsOf = (group: Group, from: number, to?: number) =>
    group.items.slice(from, to).map((item) => ({ group, item }));
  const unfolded = unfold ? groups.toSorted((a, b) => Number(isNews(b)) - Number(isNews(a))) : [];
  const candidates = [
    ...groups.flatMap((group) => itemsOf(group, 0, kept(group))),
    ...unfolded.flatMap((group) => itemsOf(group, kept(group))),
  ].slice(0, MOST_LINES);
  const messages = candidates.map(({ item }) => item.message);
  const { entries } = await renderAll(call, messages, {});
  const share = Math.min(Math.max(Math.floor(TOKENS.page / (candidates.length + 1)), TOKENS.least), TOKENS.most);

  const chosen = new Map<Group, Line[]>();
  // A parent that is given in its own right, on this page or another, is not given again above its replies.
  const parents = new Set([
    ...shown,
    ...findings.map(({ conversation, message }) => messageKey(conversation, message.ts)),
  ]);
  let left = TOKENS.page;
  for (const [index, { group, item }] of candidates.entries()) {
    const { conversation, message, parent, searchHit } = item;
    const place = { conversation, section: group.section, of: group.items.length };
    const tokens = group.section === "Handled" ? undefined : share;
    const lines: Line[] = [{ ...place, message, searchHit, tokens }];
    left -= estimateTokens(cutToFit(entries[index] ?? "", tokens)) + (chosen.has(group) ? 1 : TOKENS.heading);
    // One that moves, as a reply does to its thread, may need a line for its day there.
    if (parentTsOf(message) || (!isNews(group) && place.of > FOLD.past)) left -= TOKENS.day;
    if (tokens && parent && !parents.has(messageKey(conversation, parent.ts))) {
      parents.add(messageKey(conversation, parent.ts));
      lines.push({ ...place, message: parent, context: true });
      left -= TOKENS.line + TOKENS.day;
    }
    if (left < 0) break;
    chosen.set(group, [...(chosen.get(group) ?? []), ...lines]);
  }
  return [...chosen.values()].flatMap(byThread);
}
