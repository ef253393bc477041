import type { ConversationKind } from "@belay/db";
import { SlackError } from "@belay/slack";
import type { Call } from "../../calls/contract/call.ts";
import { filterItems } from "../../calls/results/filter.ts";
import type { FileHit } from "./file-hits.ts";
import { filtersThatFit, isTooLong, negationIsSafe, noteNegation, noteTooLong } from "./search-filters.ts";
import { type Hit, type Hits, pageOfHits, type Search, type TakeHits } from "./search-pages.ts";
import { readableKinds, type SearchScope, searchScope } from "./search-scope.ts";

/** The most searches that one call spends on finding hits that rules allow. */
const MOST_SEARCHES = 3;
/** An alternative, or a question that Slack answers by its meaning, can have hits even where `-in:` is taken for a word. */
const MATCHES_LOOSELY = /\bOR\b|^(?:who|what|when|where|why|how|which)\b|\?$/i;
/** An open quote or bracket could swallow filters that came after it, and Slack knows a question by its last character. */
const FILTERS_GO_FIRST = /["<(]|\?$/;

type Found = Hit | FileHit;

const keyOf = (hit: Found) => ("file" in hit ? hit.file.id : `${hit.conversation}/${hit.message.ts}`);
const textOf = (hit: Found) => ("file" in hit ? `${hit.file.name} ${hit.file.title}` : (hit.message.text ?? ""));

/** The filters that keep the most of what is denied out of a query, and lose nothing that is allowed. */
function firstFilters(call: Call, query: string, scope: SearchScope): string[] {
  if (scope.allowList && !scope.aimed) {
    const filters = filtersThatFit(call, query, "in", scope.allowed);
    if (filters.length === scope.allowed.length) return filters;
  }
  const negate = negationIsSafe(call) ?? !MATCHES_LOOSELY.test(query);
  return negate ? filtersThatFit(call, query, "-in", scope.denied) : [];
}

interface Page extends Hits<Found> {
  filters: string[];
}

/** The searches of one call, and the hits that they have found. */
class Searches {
  spent = 0;
  /** With the hidden ones, for `deliver` to remove and the ledger to count. */
  readonly hits = new Map<string, Found>();
  allowed: Found[] = [];
  readonly #call: Call;
  readonly #args: Search;
  readonly #kinds: ConversationKind[];
  readonly #take: TakeHits<Found>;

  constructor(call: Call, args: Search, kinds: ConversationKind[], take: TakeHits<Found>) {
    this.#call = call;
    this.#args = args;
    this.#kinds = kinds;
    this.#take = take;
  }

  /** Reads one page. If Slack finds the query too long, `choose` is asked again, and then has less room. */
  async read(choose: () => string[], cursor?: string): Promise<Page> {
    const filters = choose();
    const typed = this.#args.query;
    const query = (FILTERS_GO_FIRST.test(typed) ? [...filters, typed] : [typed, ...filters]).join(" ");
    try {
      const page = await pageOfHits(this.#call, { ...this.#args, query, cursor }, this.#kinds, this.#take);
      this.spent++;
      for (const hit of page.items) if (!this.hits.has(keyOf(hit))) this.hits.set(keyOf(hit), hit);
      this.allowed = (await filterItems(this.#call, [...this.hits.values()], [])).items as Found[];
      return { ...page, filters };
    } catch (error) {
      if (!isTooLong(error) || filters.length === 0 || cursor) throw error;
      noteTooLong(this.#call, query);
      return this.read(choose);
    }
  }
}

/**
 * Slack may look for `-in:` as a word, and then finds nothing but text that holds it. Until a search has shown whether
 * it does, such an answer is checked by a search without the filters. Gives the page to go on from.
 */
async function checkNegation(call: Call, searches: Searches, page: Page): Promise<Page> {
  if (!page.filters[0]?.startsWith("-") || negationIsSafe(call)) return page;
  if (page.items.some((hit) => !textOf(hit).includes("in:"))) {
    noteNegation(call, true);
    return page;
  }
  const before = searches.allowed.length;
  const plain = await searches.read(() => []);
  if (searches.allowed.length > before) noteNegation(call, false);
  return plain;
}

/** To fail at a later search would lose what was found, and would tell that there was a further page. */
function ifSlackFails(error: unknown): undefined {
  if (error instanceof SlackError) return undefined;
  throw error;
}

/** Finds up to `wanted` hits that rules allow. What is denied is left out of the query, so that it cannot take their places. */
export async function ruledSearch(
  call: Call,
  args: Search,
  asked: { wanted: number; kinds: ConversationKind[] },
  take: TakeHits<Found>,
): Promise<Hits<Found> & { kinds: ConversationKind[] }> {
  const { kinds, partly } = await readableKinds(call, asked.kinds);
  const scope = partly ? await searchScope(call, args.query, kinds) : undefined;
  if (scope?.allowList && scope.allowed.length === 0) return { items: [], unsearched: [], kinds };

  const searches = new Searches(call, args, kinds, take);
  const first = await searches.read(() => (scope ? firstFilters(call, args.query, scope) : []));
  let page: Page | undefined = await checkNegation(call, searches, first);
  const wantsMore = () => searches.allowed.length < asked.wanted && searches.spent < MOST_SEARCHES;

  // Hidden hits came even so: Slack ignores `-in:`, or not all the filters fitted. Slack is known to take `in:`.
  const crowded = page.next !== undefined && searches.allowed.length < searches.hits.size;
  if (crowded && wantsMore() && scope && !scope.aimed && scope.allowed.length > 0) {
    const before = searches.allowed.length;
    await searches.read(() => filtersThatFit(call, args.query, "in", scope.allowed)).catch(ifSlackFails);
    if (page !== first && searches.allowed.length > before) noteNegation(call, false);
  }
  while (page?.next && wantsMore()) {
    const { filters, next }: Page = page;
    page = await searches.read(() => filters, next).catch(ifSlackFails);
  }

  const items = [...searches.hits.values()];
  const last = searches.allowed[asked.wanted - 1];
  return { items: last ? items.slice(0, items.indexOf(last) + 1) : items, unsearched: first.unsearched, kinds };
}
