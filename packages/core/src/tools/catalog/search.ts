import { z } from "zod";
import { findPerson } from "../../directory/find.ts";
import { as, cursor, hiddenLine, limit, moreLine, rangeOf, word } from "../fields.ts";
import { renderHits, SEARCH_SCOPES, searchPage } from "../hits.ts";
import { placeOf } from "../places.ts";
import { RESULT_TOKENS } from "../show-messages.ts";
import { readTool, say } from "../tool.ts";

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
    const search = {
      query: [args.query, place && `in:<#${place.id}>`, person && `from:<@${person.id}>`].filter(Boolean).join(" "),
      after: since && Math.floor(since.ms / 1000),
      before: until && Math.ceil(until.ms / 1000),
      limit: Math.min(args.limit ?? 20, 20),
      cursor: args.cursor,
    };
    return { place, search };
  },
  effect: ({ place }) => ({ conversations: place ? [place.id] : [] }),
  run: (call, { search }) => searchPage(call, search),
  async render(call, _, { items, next }, hidden) {
    const hits = await renderHits(call, items, Math.floor(RESULT_TOKENS / (items.length + 1)));
    return say("[Search hits, as me]", hits || "[None on this page]", hiddenLine(hidden), moreLine(next));
  },
});
