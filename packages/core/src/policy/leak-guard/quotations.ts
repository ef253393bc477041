import { setImmediate as nextTurn } from "node:timers/promises";
import type { AgentConnection, Core } from "../../platform/core/core.ts";
import type { Outgoing, Quotation, Reach } from "../decide/types.ts";
import { FingerprintIndex, joinIndexes, narrowedTo, type Searchable } from "./fingerprints.ts";
import { readingsOf } from "./markup.ts";
import { keysOf, type Listed, listFingerprints, unpackFingerprints, withinBound } from "./store.ts";

const PASSAGE_LIMIT = 300;
/** Beyond so many, a passage is kept only if it names another source. */
const PASSAGES = 5;
/** A long text is searched in pieces, between which other calls have their turn. */
const PIECE = 65_536;
/** Holds the longest run, once long gaps between letters are closed up. */
const OVERLAP = 4096;
const LONG_GAP = /[^\p{L}\p{N}\p{M}]{16,}/gu;

/** The conversations that a write is known to stay within. None, if it could go anywhere. */
const destinationsOf = ({ conversations, reach }: Reach) => (reach ? [] : conversations);

/** Whether a write would take a conversation's text anywhere but back there. */
export function leaves(source: string, reach: Reach): boolean {
  const destinations = destinationsOf(reach);
  return destinations.length === 0 || destinations.some((id) => id !== source);
}

/** Finds the passages of one write that repeat private text which its destinations do not have. */
export class QuotationSearch {
  readonly found: Quotation[] = [];
  readonly #index: Searchable;
  /** For each group of the index, the conversations that its text may have come from. */
  readonly #sources: string[][];
  readonly #destinations: string[];
  #tail = "";

  constructor(index: Searchable, sources: string[][], destinations: string[]) {
    this.#index = index;
    this.#sources = sources;
    this.#destinations = destinations;
  }

  /** Searches a whole text. */
  async add(text: string): Promise<void> {
    this.#tail = "";
    if (text.length <= PIECE) this.#search(text);
    else await this.append(text);
  }

  /** Searches the next part of a text that comes in parts. */
  async append(part: string): Promise<void> {
    for (let at = 0; at < part.length; at += PIECE) {
      const whole = this.#tail + part.slice(at, at + PIECE);
      const text = whole.replace(LONG_GAP, (gap) => gap.slice(0, 4) + gap.slice(-4));
      this.#tail = text.slice(-OVERLAP);
      this.#search(text);
      await nextTurn();
    }
  }

  #search(text: string): void {
    const spans: { start: number; end: number; sources: Set<string> }[] = [];
    // Without markup first, since that gives the longer passages.
    for (const reading of readingsOf(text).reverse()) {
      let span: (typeof spans)[number] | undefined;
      this.#index.search(reading, (start, end, groups) => {
        if (this.#alreadyThere(groups)) return;
        if (!span || start > span.end) {
          span = { start, end, sources: new Set() };
          spans.push(span);
        }
        span.end = Math.max(span.end, end);
        for (const group of groups) for (const source of this.#sources[group] ?? []) span.sources.add(source);
      });
    }
    for (const { start, end, sources } of spans)
      for (const source of sources) this.#keep(passageAt(text, start, end), source);
  }

  /** Whether the same run was read in every conversation that it now goes to. */
  #alreadyThere(groups: number[]): boolean {
    const has = (id: string) => groups.some((group) => this.#sources[group]?.every((source) => source === id));
    return this.#destinations.length > 0 && this.#destinations.every(has);
  }

  #keep(passage: string, source: string): void {
    const same = this.found.filter((kept) => kept.source === source && kept.passage !== undefined);
    if (same.length > 0 && this.found.length >= PASSAGES) return;
    if (!same.some((kept) => kept.passage?.includes(passage))) this.found.push({ source, passage });
  }
}

/** A fingerprint may leave out the last letters of its run, so the passage goes on to the end of its word. */
function passageAt(text: string, start: number, end: number): string {
  const rest = /^[\p{L}\p{N}\p{M}]*/u.exec(text.slice(end, end + 20))?.[0] ?? "";
  return text.slice(start, Math.min(end + rest.length, start + PASSAGE_LIMIT)).toWellFormed();
}

/** The index of one connection's rows. `groups` numbers each list of conversations that a text may have come from. */
async function loadIndex(
  core: Core,
  [connectionId, rows]: [string, Listed[]],
  groups: Map<string, number>,
  texts: string[] | undefined,
): Promise<FingerprintIndex> {
  const keys = keysOf(core, connectionId);
  const ids = rows.map(({ id }) => id);
  const unpacked = await unpackFingerprints(core, keys, ids);
  const narrow = texts?.every(({ length }) => length <= PIECE) ? narrowedTo(keys.hash, texts) : undefined;
  const lists = Array.from(groups, (): Int32Array[] => []);
  for (const { id, conversations } of rows) {
    const pairs = unpacked.get(id);
    if (pairs) lists[groups.get(conversations.join()) as number]?.push(narrow?.(pairs) ?? pairs);
  }
  return new FingerprintIndex(keys.hash, lists);
}

/** Undefined when nothing has been read that this write could leak. Give `texts` if they are known. */
export async function startQuotationSearch(
  core: Core,
  agent: AgentConnection,
  reach: Reach,
  texts?: string[],
): Promise<QuotationSearch | undefined> {
  const rows = await listFingerprints(core, agent);
  if (!rows.some(({ conversations }) => conversations.some((source) => leaves(source, reach)))) return undefined;
  const names = [...new Set(rows.map(({ conversations }) => conversations.join()))];
  const groups = new Map(names.map((name, group) => [name, group]));
  const { byConnection, beyond } = withinBound(rows);
  const indexes: FingerprintIndex[] = [];
  for (const own of byConnection) indexes.push(await loadIndex(core, own, groups, texts));

  const sources = names.map((joined) => joined.split(","));
  const search = new QuotationSearch(joinIndexes(indexes), sources, destinationsOf(reach));
  // Any text may quote what is not compared.
  for (const source of new Set(beyond.flatMap(({ conversations }) => conversations)))
    if (leaves(source, reach)) search.found.push({ source });
  return search;
}

/** The passages of a write that repeat private text from elsewhere. */
export async function findQuotations(
  core: Core,
  agent: AgentConnection,
  reach: Reach,
  { text, shown, file }: Outgoing,
): Promise<Quotation[]> {
  // Joined, so that a run is not lost between two options or two cells.
  const texts = [...new Set([text, shown.join("\n"), file])].flatMap((part) => part || []);
  const search = await startQuotationSearch(core, agent, reach, texts);
  for (const part of texts) await search?.add(part);
  return search?.found ?? [];
}
