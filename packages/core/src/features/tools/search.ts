import { z } from "zod";
import { readTool, say } from "../../calls/contract/tool.ts";
import {
  as,
  cursor,
  hiddenLine,
  limit,
  MAY_BE_HIDDEN,
  moreLine,
  rangeOf,
  word,
} from "../../calls/conversations/fields.ts";
import { placeOf } from "../../calls/conversations/places.ts";
import { RESULT_TOKENS } from "../../calls/conversations/show-messages.ts";
import { readRuleApplies } from "../../calls/results/filter.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { conversationFacts } from "../../tenancy/directory/facts.ts";
import { findPerson } from "../../tenancy/directory/find-person.ts";
import { renderHits } from "../reading/hits.ts";
import { requireSearched, SEARCH_PAGE, SEARCH_SCOPES, searchHits, unsearchedLine } from "../reading/search-pages.ts";

/** How far Belay reads on for hits that rules allow. */
const RULED_PAGES = 3;
/** A filter or an alternative in the query could take a search beyond the conversation in `in`. */
const MAY_WIDEN = /:|\bOR\b/;
const ONE_PAGE =
  'Under a read rule a search has one page. For more, narrow it, or give "in" and a query with no filter and no OR';

export const searchTool = readTool({
  name: "slack_search",
  title: "Search messages",
  description: "Search the messages you can see. in: a channel; from: a person. Up to 20 hits a page.",
  input: z.object({
    query: word,
    in: word.optional(),
    from: word.optional(),
    since: word.optional(),
    until: word.optional(),
    limit,
    cursor,
    as,
  }),
  identities: ["me"],
  scopes: SEARCH_SCOPES,
  async resolve(call, args) {
    const { since, until } = rangeOf(call, args);
    const place = args.in === undefined ? undefined : await placeOf(call, args.in);
    const person = args.from === undefined ? undefined : await findPerson(call.core, call, args.from, { write: false });
    const ruled = await readRuleApplies(call);
    // A cursor would tell whether a hidden conversation has more hits.
    const paged = !ruled || (place !== undefined && !MAY_WIDEN.test(args.query.normalize("NFKC")));
    if (!paged && args.cursor) throw new Problem("bad_cursor", `${ONE_PAGE}.`, "cursor");
    const filters = [place && `in:<#${place.id}>`, person && `from:<@${person.id}>`];
    const wanted = Math.min(args.limit ?? SEARCH_PAGE, SEARCH_PAGE);
    const search = {
      // After the query, an open quote or bracket in it could swallow the filters.
      query: (ruled ? [...filters, args.query] : [args.query, ...filters]).filter(Boolean).join(" "),
      after: since && Math.floor(since.ms / 1000),
      before: until && Math.ceil(until.ms / 1000),
      limit: paged ? wanted : SEARCH_PAGE,
      cursor: args.cursor,
    };
    return { place, search, wanted, ruled, paged };
  },
  reach: ({ place }) => ({ conversations: place ? [place.id] : [] }),
  async run(call, { place, search, wanted, paged }) {
    const kind = place && (await conversationFacts(call.core, call, [place.id])).get(place.id)?.kind;
    const kinds = kind && [kind];
    const found = await searchHits(call, search, { wanted, pages: paged ? 1 : RULED_PAGES, kinds });
    requireSearched(call, found, kinds);
    return found;
  },
  async render(call, { ruled, paged }, { items, next, unsearched }, hidden) {
    const hits = await renderHits(call, items, Math.floor(RESULT_TOKENS / (items.length + 1)));
    return say(
      "[Search hits, as me]",
      hits || "[None on this page]",
      unsearchedLine(call, unsearched),
      ruled ? MAY_BE_HIDDEN : hiddenLine(hidden),
      paged ? moreLine(next) : `[${ONE_PAGE}]`,
    );
  },
});
