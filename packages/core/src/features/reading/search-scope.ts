// Turns the caller's read rules into what a search should ask Slack for. This only keeps hidden hits from taking the
// places of allowed ones: every hit is still put through `decide`.
import { type ConversationKind, directoryEntries, type Rule } from "@belay/db";
import { eq, or, type SQL, sql } from "drizzle-orm";
import type { Call } from "../../calls/contract/call.ts";
import { listable, ruledCase } from "../../calls/results/filter.ts";
import { entryChannel, selectEntries, textArray } from "../../directory/facts/entries.ts";
import { conversationFacts } from "../../directory/facts/facts.ts";
import { isCurrent } from "../../directory/facts/freshness.ts";
import { readOwnList } from "../../directory/facts/own-list.ts";
import { fold } from "../../directory/facts/spelling.ts";
import type { Conversation } from "../../directory/facts/types.ts";
import { isComplete } from "../../directory/lists/list-pages.ts";
import { rulesFor } from "../../policy/decide/apply-rules.ts";

/** The most public channels taken from the directory, which is far more than fit in a query. */
const MOST_CHANNELS = 1000;
/** The channel of an `in:` filter, by its ID or its name. */
const IN_FILTER = /(?<!-)\bin:["<#]*([^\s"|>]+)/gi;

const coversKind = ({ where, whereValue }: Rule, kind: ConversationKind) => where === "kind" && whereValue === kind;

function mayCover(rule: Rule, kind: ConversationKind): boolean {
  if (rule.where === "pattern") return kind === "public" || kind === "private";
  return rule.where === "channel" || rule.whereValue === "shared" || coversKind(rule, kind);
}

export interface ReadableKinds {
  /** Without those that are wholly denied. */
  kinds: ConversationKind[];
  /** Whether a rule may still hide some conversations of these kinds. */
  partly: boolean;
}

export async function readableKinds(call: Call, asked: ConversationKind[]): Promise<ReadableKinds> {
  const policyCase = await ruledCase(call);
  const rules = policyCase ? rulesFor(policyCase) : [];
  const denying = rules.filter(({ verdict }) => verdict === "deny");
  const allowing = rules.filter(({ verdict }) => verdict === "allow");
  const kinds = asked.filter(
    (kind) =>
      !denying.some((rule) => coversKind(rule, kind)) &&
      (allowing.length === 0 || allowing.some((rule) => mayCover(rule, kind))),
  );
  // Where a rule's user group is gone, one allow rule is not enough to open a conversation.
  const allowedWhole = (kind: ConversationKind) =>
    allowing.length === 0 || (!policyCase?.facts.goneGroups && allowing.some((rule) => coversKind(rule, kind)));
  return { kinds, partly: kinds.some((kind) => !allowedWhole(kind) || denying.some((rule) => mayCover(rule, kind))) };
}

const likePattern = (pattern: string) =>
  fold(pattern)
    .replace(/[\\%_]/g, "\\$&")
    .replaceAll("*", "%");

/** Selects the public channels that a rule singles out, or that the query itself names. */
function singledOut(rules: Rule[], typed: string[]): SQL | undefined {
  const { id, key, shared } = directoryEntries;
  const valuesOf = (where: Rule["where"]) => rules.flatMap((rule) => (rule.where === where ? rule.whereValue : []));
  return or(
    sql`${id} = any(${textArray([...valuesOf("channel"), ...typed.filter((name) => /^\w+$/.test(name))])})`,
    sql`${key} = any(${textArray(typed.map(fold))})`,
    sql`${key} like any(${textArray(valuesOf("pattern").map(likePattern))})`,
    valuesOf("kind").includes("shared") ? eq(shared, true) : undefined,
  );
}

/** Conversations by their IDs. Those that matter most come first, since only some may fit in a query. */
export interface SearchScope {
  /** The query has an `in:` of its own, which a further one would widen. */
  aimed: boolean;
  denied: string[];
  allowed: string[];
  /** Nothing but `allowed` may be read. */
  allowList: boolean;
}

/** Sorts the conversations that Belay knows of, of these kinds, into those that may be searched and the others. */
export async function searchScope(call: Call, query: string, kinds: ConversationKind[]): Promise<SearchScope> {
  const { core } = call;
  const policyCase = await ruledCase(call);
  const rules = policyCase ? rulesFor(policyCase) : [];
  const allowing = rules.filter(({ verdict }) => verdict === "allow");
  const typed = [...query.normalize("NFKC").matchAll(IN_FILTER)].flatMap(([, name]) => name ?? []);

  const complete = await isComplete(core, call, "channel");
  const channelsWhere = (where?: SQL) =>
    selectEntries(core, call, "channel", { where, order: sql`${directoryEntries.key}`, limit: MOST_CHANNELS });
  const [own, named, others, mayRead] = await Promise.all([
    readOwnList(core, call),
    channelsWhere(singledOut(rules, typed)),
    channelsWhere(),
    listable(call),
  ]);
  // The member's own list comes first, as it is fresher than the directory.
  const known = new Map<string, Conversation>(own.conversations);
  for (const entry of [...named, ...others]) if (!known.has(entry.id)) known.set(entry.id, entryChannel(entry));
  const allowsShared = allowing.some(({ where, whereValue }) => where === "kind" && whereValue === "shared");
  // The list does not flag every DM with an outsider, and an allow rule can name what no list has, such as a closed DM.
  const doubtful = [...own.conversations.values()]
    .filter(({ id, kind }) => !isCurrent(core, call.workspace.id, own.stamp, [id]) || (allowsShared && kind === "dm"))
    .map(({ id }) => id);
  const unlisted = allowing.flatMap(({ where, whereValue: id }) => (where === "channel" && !known.has(id) ? id : []));
  for (const [id, facts] of await conversationFacts(core, call, [...doubtful, ...unlisted])) known.set(id, facts);

  const isTyped = ({ id, name = "" }: Conversation) => Number(typed.includes(id) || typed.includes(name));
  const searched = [...known.values()]
    .filter(({ kind }) => kinds.includes(kind))
    .sort((a, b) => isTyped(b) - isTyped(a));
  const allListed = ({ where }: Rule) =>
    where === "channel" || (where === "pattern" && complete && named.length < MOST_CHANNELS);
  return {
    aimed: typed.length > 0,
    denied: searched.filter((one) => !mayRead(one)).map(({ id }) => id),
    allowed: searched.filter(mayRead).map(({ id }) => id),
    allowList: allowing.length > 0 && allowing.every(allListed),
  };
}
