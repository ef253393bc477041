import { setImmediate as nextTurn } from "node:timers/promises";
import type { AgentConnection, Core } from "../../platform/core/core.ts";
import type { Outgoing, Quotation, Reach } from "../decide/types.ts";
import { FingerprintIndex, narrowedTo } from "./fingerprints.ts";
import { readingsOf } from "./markup.ts";
import { keysOf, listFingerprints, unpackFingerprints } from "./store.ts";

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
  readonly #index: FingerprintIndex;
  /** For each group of the index, the conversations that its text may have come from. */
  readonly #sources: string[][];
  readonly #destinations: string[];
  #tail = "";

  constructor(index: FingerprintIndex, sources: string[][], destinations: string[]) {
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

  /** Whether the connection read the same run in every conversation that it now goes to. */
  #alreadyThere(groups: number[]): boolean {
    const has = (id: string) => groups.some((group) => this.#sources[group]?.every((source) => source === id));
    return this.#destinations.length > 0 && this.#destinations.every(has);
  }

  #keep(passage: string, source: string): void {
    const same = this.found.filter((kept) => kept.source === source);
    if (same.length > 0 && this.found.length >= PASSAGES) return;
    if (!same.some((kept) => kept.passage?.includes(passage))) this.found.push({ source, passage });
  }
}

/** A fingerprint may leave out the last letters of its run, so the passage goes on to the end of its word. */
function passageAt(text: string, start: number, end: number): string {
  const rest = /^[\p{L}\p{N}\p{M}]*/u.exec(text.slice(end, end + 20))?.[0] ?? "";
  return text.slice(start, Math.min(end + rest.length, start + PASSAGE_LIMIT)).toWellFormed();
}

/** Undefined when the connection has been given nothing that this write could leak. Give `texts` if they are known. */
export async function startQuotationSearch(
  core: Core,
  { connection: { id: connectionId } }: AgentConnection,
  reach: Reach,
  texts?: string[],
): Promise<QuotationSearch | undefined> {
  const rows = await listFingerprints(core, connectionId);
  if (!rows.some(({ conversations }) => conversations.some((source) => leaves(source, reach)))) return undefined;
  const keys = keysOf(core, connectionId);
  const ids = rows.map(({ id }) => id);
  const unpacked = await unpackFingerprints(core, keys, ids);
  const narrow = texts?.every(({ length }) => length <= PIECE) ? narrowedTo(keys.hash, texts) : undefined;
  const groups = new Map<string, Int32Array[]>();
  for (const { id, conversations } of rows) {
    const lists = groups.get(conversations.join()) ?? [];
    const pairs = unpacked.get(id);
    if (pairs) lists.push(narrow?.(pairs) ?? pairs);
    groups.set(conversations.join(), lists);
  }
  const sources = [...groups.keys()].map((joined) => joined.split(","));
  return new QuotationSearch(new FingerprintIndex(keys.hash, [...groups.values()]), sources, destinationsOf(reach));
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
