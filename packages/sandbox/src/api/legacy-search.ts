import { TIERS } from "../faults/limits.ts";
import { fail, type Json } from "../model/json.ts";
import type { Message } from "../model/message.ts";
import type { Call, Methods } from "./call.ts";
import { Query } from "./query.ts";
import { isIndexed, searchable } from "./search.ts";

function match({ channel, ts, text, author, permalink }: Message): Json {
  return { type: "message", channel: { id: channel.id, name: channel.name }, ts, text, user: author.id, permalink };
}

function search(call: Call): Json {
  const text = call.text("query").trim() || fail("no_query");
  const query = new Query(text, call.me);
  const found = [...new Set([...call.team().publicChannels, ...call.me.channels])]
    .filter((channel) => call.sees(channel) && query.channels.pass(channel))
    .flatMap((channel) => [...channel.byTs.values()])
    .filter((message) => message.json.subtype !== "channel_join" && isIndexed(call, message))
    .filter((message) => query.messages.pass(message) && query.score(searchable(message)))
    .sort((a, b) => b.micros - a.micros);
  const size = Math.min(Number(call.text("count")) || 20, 100);
  const page = Number(call.text("page")) || 1;
  const total = found.length;
  const pagination = { total_count: total, page, per_page: size, page_count: Math.ceil(total / size) };
  return {
    query: text,
    messages: { total, pagination, matches: found.slice((page - 1) * size, page * size).map(match) },
  };
}

const method = { rate: TIERS[2], scope: "search:read", run: search };

/** The search that other Slack servers use, and Belay does not. It gives only messages, newest first. */
export const legacySearches: Methods = { "search.messages": method, "search.all": method };
