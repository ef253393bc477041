import type { PrivateRead } from "../../platform/ledger/private-reads.ts";
import { packFingerprints } from "../../policy/leak-guard/store.ts";
import type { Call } from "../contract/call.ts";
import type { Content, Item } from "../contract/tool.ts";

/** Belay's own lines. No text from Slack starts a line so. */
const OWN_LINE = /^\[.*$/gm;
/** An entry goes on over its indented lines and the "+" lines of its attachments. */
const ENTRY_START = /\n(?=[^\s+])/;

/**
 * What the leak guard must remember of a result. `sources` are the private conversations that the call reached or that
 * its items are in.
 */
export function privateReadOf(
  { core, agent }: Call,
  sources: string[],
  content: Content[],
  items: Item[] = [],
): PrivateRead | undefined {
  const all = new Set(sources);
  for (const { handedFrom } of items) if (handedFrom) all.add(handedFrom);
  if (all.size === 0) return undefined;
  const conversations = [...all].sort();

  const sourceOf = (item: Item) =>
    item.handedFrom ?? (all.has(item.conversation ?? "") ? item.conversation : undefined);
  const hits = items.filter((item) => item.searchHit);
  // Slack's terms forbid storing search results, so beside them only what an item says was read otherwise counts.
  const read = new Set(hits.length > 0 ? items.filter((item) => !item.searchHit).map(sourceOf) : all);
  const searched = new Set(hits.map(sourceOf));
  const hasImage = content.some(({ type }) => type === "image");

  const text = content.map((part) => (part.type === "text" ? part.text.replace(OWN_LINE, "") : "")).join("\n");
  const owners = (item: Item) => (item.searchHit ? undefined : sourceOf(item));
  const fallback = conversations.filter((id) => read.has(id));
  const texts = fallback.length > 0 ? textsBySource(text, items, owners, fallback) : [];
  const connectionId = agent.connection.id;
  return {
    workspaceId: agent.workspace.id,
    connectionId,
    at: core.now(),
    conversations,
    unfingerprinted: conversations.filter((id) => hasImage || searched.has(id) || !read.has(id)),
    fingerprints: texts.flatMap(([from, part]) => packFingerprints(core, connectionId, from, part) ?? []),
  };
}

/**
 * Sorts a result's entries by the private conversations that they may be from, and leaves out those that are from none.
 * An entry is known by its message's ts or its conversation's ID. Any other may be from any of `fallback`.
 */
function textsBySource(
  text: string,
  items: Item[],
  sourceOf: (item: Item) => string | undefined,
  fallback: string[],
): [string[], string][] {
  if (fallback.length === 1 && items.every(sourceOf)) return [[fallback, text]];
  const known = new Map<string | undefined, Set<string>>();
  for (const item of items) {
    const name = item.message?.ts ?? item.listed?.id;
    if (!name) continue;
    const source = sourceOf(item);
    const sources = known.get(name) ?? new Set();
    known.set(name, source ? sources.add(source) : sources);
  }
  const texts = new Map<string, string>();
  for (const entry of text.split(ENTRY_START)) {
    const [first, second] = entry.split(/:? |\n/, 2);
    const listed = first?.startsWith("#") ? known.get(second) : undefined;
    const from = [...(known.get(first) ?? listed ?? fallback)].join();
    if (from) texts.set(from, `${texts.get(from) ?? ""}${entry}\n`);
  }
  return [...texts].map(([from, part]) => [from.split(","), part]);
}
