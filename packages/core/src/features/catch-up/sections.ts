import type { Message } from "../../calls/messages/read.ts";
import { oldestFirst, parentTsOf } from "../../calls/messages/ts.ts";
import { patternOf } from "../reading/text-pattern.ts";
import { REASONS } from "./candidates.ts";
import type { Finding } from "./findings.ts";
import { sectionOf } from "./findings.ts";
import { groupBy } from "./group-by.ts";

export const SECTIONS = {
  needs: "Needs you",
  responded: "You responded",
  everyone: "To everyone",
  apps: "From apps",
  news: "New in the channels asked for",
  own: "What you wrote",
} as const;
export type Section = keyof typeof SECTIONS;

/** How many items of one conversation a first page gives in a section. */
const MOST = { items: 10, statements: 5, light: 3, names: 10, appDms: 10, appKinds: 3, alike: 3, replies: 20 };
/** A message no longer than this, with no question and no file, is taken last when room is short. */
const LIGHT_CHARACTERS = 30;

/** One conversation's items in one section. */
export interface Group {
  section: Section;
  conversation: string;
  /** What they have in common, for their heading. */
  note?: string;
  /** In the order that they get room: those of a first page, and those that only the cursor gives. */
  first: Finding[];
  rest: Finding[];
  /** For each item that stands for like messages, those others. They are counted, and never given. */
  like?: Map<Finding, Finding[]>;
  /** Counted, and never given. */
  folded?: Finding[];
}

const newestFirst = (a: Finding, b: Finding) => oldestFirst(b.message, a.message);

const asks = ({ message }: Finding) => /[?？¿؟]/.test(message.text ?? "");

/** A greeting or a bit of chatter, as far as its form tells. It is only ever put later, and never left out. */
export function isLight(item: Finding): boolean {
  const { text = "", files = [], attachments = [] } = item.message;
  return (
    item.reason === "direct" &&
    text.length <= LIGHT_CHARACTERS &&
    !asks(item) &&
    files.length + attachments.length === 0
  );
}

/** Mentions, then questions, and among equals each author's latest, so that no talker can push out another's message. */
function byWeight(items: Finding[]): Finding[] {
  const turns = new Map<Finding, number>();
  for (const own of groupBy(items, ({ message }) => message.user ?? ""))
    for (const [turn, item] of own.entries()) turns.set(item, turn);
  const weight = (item: Finding) => (item.reason === "mention" ? 0 : 2) + (asks(item) ? 0 : 1);
  return items.toSorted((a, b) => weight(a) - weight(b) || (turns.get(a) ?? 0) - (turns.get(b) ?? 0));
}

function shortened(items: Finding[]): Pick<Group, "first" | "rest" | "folded"> {
  if (items.length <= MOST.items) return { first: items, rest: [] };
  const threads = groupBy(items, ({ message }) => message.thread_ts ?? message.ts);
  // One mention in a thread of hundreds does not make each of its replies an item.
  const folded = threads.flatMap((thread) =>
    thread.filter(({ reason, named }) => reason === "thread" && !named).slice(MOST.replies),
  );
  const kept = items.filter((item) => !folded.includes(item));
  // Where someone has said the same again, the earlier times wait for the cursor.
  const sayings = groupBy(kept, ({ message: { user, thread_ts, text, files, ts } }) =>
    String([user, thread_ts, files?.length ? ts : text]),
  );
  const ordered = byWeight(
    sayings.flatMap((same) => same.slice(0, 1)).filter((item) => !item.app && !isLight(item)),
  ).slice(0, MOST.items);
  const ofApps = groupBy(
    kept.filter(({ app }) => app),
    ({ message }) => likenessOf(message),
  ).slice(0, MOST.appKinds);
  const weighty = [
    ...ordered.filter((item, index) => index < MOST.statements || item.reason === "mention" || asks(item)),
    ...ofApps.flatMap((kind) => kind.slice(0, 1)),
  ];
  // A request is not shown without the last word in its thread, which may have settled it.
  const lastWords = threads.flatMap((thread) =>
    thread.some((item) => weighty.includes(item)) ? thread.slice(0, 1) : [],
  );
  const first = [...new Set([...weighty, ...lastWords, ...kept.filter(isLight).slice(0, MOST.light)])];
  return { first, rest: kept.filter((item) => !first.includes(item)), folded };
}

/** The thread, or for what stands in the conversation itself, the place in which the member responded to it. */
const placeOfResponse = ({ message, after: [response] }: Finding) =>
  response ? (parentTsOf(response) ?? (parentTsOf(message) ? message.ts : "")) : message.ts;

/** Each DM's or thread's last exchange comes first. In a channel, each mention is an exchange of its own. */
function exchanges(items: Finding[], direct: boolean): Pick<Group, "first" | "rest"> {
  const talks = groupBy(items, (item) => placeOfResponse(item) || (direct ? "" : item.message.ts));
  const last = talks.flatMap((talk) => talk.filter(({ after }) => after[0]?.ts === talk[0]?.after[0]?.ts));
  const { first } = shortened(last);
  return { first, rest: items.filter((item) => !first.includes(item)) };
}

/** The latest of each kind of message that one app sent to one conversation. */
function foldedApp(items: Finding[]): Pick<Group, "first" | "rest" | "like" | "folded"> {
  const toThem = items.some(({ reason }) => reason !== "crowd");
  // A few DMs that differ only in their numbers, such as two expenses to approve, are each worth a line.
  const kinds = groupBy(items, ({ message }) => likenessOf(message)).flatMap((kind) =>
    toThem && kind.length <= MOST.alike ? kind.map((item) => [item]) : [kind],
  );
  const most = toThem ? MOST.appDms : MOST.appKinds;
  const like = new Map(kinds.slice(0, most).map(([latest, ...others]) => [latest as Finding, others]));
  return { first: [...like.keys()], rest: [], like, folded: kinds.slice(most).flat() };
}

const likenessOf = ({ text, attachments, blocks }: Message) =>
  patternOf(JSON.stringify([text, attachments, text ? undefined : blocks]).replace(/"block_id":"[^"]*"/g, ""));

/**
 * Sorts findings into groups, in the order shown. It also gives the matches by name that are past the latest ten, of
 * which `namesGiven` were on earlier pages.
 */
export function groupsOf(findings: Finding[], isDm: (conversation: string) => boolean, namesGiven: number) {
  const sorted = findings.toSorted(newestFirst);
  const surplus = sorted
    .filter(({ reason, named }) => reason === "name" && !named)
    .slice(Math.max(MOST.names - namesGiven, 0));
  const noteOf = (item: Finding) =>
    sectionOf(item) === "apps" ? item.app : item.reason === "name" ? "matched by name" : undefined;
  const keyOf = (item: Finding) => `${sectionOf(item)} ${item.conversation} ${noteOf(item)}`;

  const groups = groupBy(
    sorted.filter((item) => !surplus.includes(item)),
    keyOf,
  ).map((items): Group => {
    const latest = items[0] as Finding;
    const [section, { conversation }] = [sectionOf(latest), latest];
    const group = { section, conversation, note: noteOf(latest) };
    if (section === "apps") return { ...group, ...foldedApp(items) };
    if (section === "responded") return { ...group, ...exchanges(items, isDm(conversation)) };
    if (section === "own") return { ...group, first: items, rest: [] };
    if (section !== "news") return { ...group, ...shortened(items) };
    const byTier = items.toSorted((a, b) => a.tier - b.tier);
    return { ...group, first: byTier.slice(0, MOST.items), rest: byTier.slice(MOST.items) };
  });

  // People come before apps.
  const urgency = ({ first }: Group) =>
    Math.min(...first.map(({ reason, app }) => REASONS.indexOf(reason) + (app ? REASONS.length : 0)));
  const place = ({ section }: Group) => Object.keys(SECTIONS).indexOf(section);
  return { groups: groups.sort((a, b) => place(a) - place(b) || urgency(a) - urgency(b)), surplus };
}
