import type { Call } from "../api/call.ts";
import { kindsOf } from "../api/conversations.ts";
import { page } from "../api/paging.ts";
import { searchScope } from "../api/search.ts";
import { TIERS } from "../faults/limits.ts";
import { type Kind, TYPES } from "../model/channel.ts";
import { type Json, record, records, string } from "../model/json.ts";
import type { Switches } from "../switches.ts";
import { lines, profile, time, where, who } from "./prose.ts";
import { api, bool, CURSOR, FORMAT, int, listOf, oneOf, paginationInfo, type Tool, text } from "./tool.ts";

const LIMIT = int("Results a page: 20 by default and at most.");

function results(query: string, sections: Record<string, string[]>, paged: Json): Json {
  const parts = Object.entries(sections).flatMap(([title, hits]) => [
    `## ${title} (${hits.length} results)`,
    ...hits.map((hit, index) => `### Result ${index + 1} of ${hits.length}\n${hit}\n`),
  ]);
  return { results: lines(`# Search Results for: ${query}\n`, ...parts), pagination_info: paginationInfo(paged) };
}

function messageHit(call: Call, hit: Json): string {
  const message = call.channel(string(hit.channel_id)).find(string(hit.message_ts));
  if (!message) return "";
  const detailed = call.text("response_format") !== "concise";
  const around = Object.entries(record(hit.context_messages)).flatMap(([side, others]) =>
    records(others).map((other) => `Context ${side}: ${other.text}`),
  );
  return lines(
    `Channel: ${where(call, message.channel)}`,
    `From: ${who(call, message.author)}`,
    detailed && `Time: ${time(call, message)}\nMessage_ts: ${message.ts}\nPermalink: [link](${message.permalink})`,
    `Text: \n${hit.content}`,
    ...around,
  );
}

function searchMessages(call: Call, channel_types: string): Json {
  const query = [call.text("query"), ...call.list("keywords"), call.text("filters")].filter(Boolean).join(" ");
  const include_context_messages = call.args.include_context !== false;
  const found = api(call, "assistant.search.context", { ...call.args, query, channel_types, include_context_messages });
  const { messages, files } = record(found.results);
  const sections = {
    Messages: records(messages).map((hit) => messageHit(call, hit)),
    ...(Array.isArray(files) && { Files: records(files).map((file) => `Name: ${file.title}\nID: ${file.file_id}`) }),
  };
  return results(query, sections, found);
}

function searchPrivate(call: Call): Json {
  const held = (Object.keys(TYPES) as Kind[]).filter((kind) => call.has(searchScope(kind)));
  return searchMessages(call, call.text("channel_types") || held.map((kind) => TYPES[kind]).join());
}

function matching<T>(call: Call, items: T[], words: (item: T) => string[]) {
  const query = call.required("query").toLowerCase().replace(/^[#@]/, "");
  const found = items.filter((item) => words(item).some((word) => word.toLowerCase().includes(query)));
  return page(call, call.limit(20, 20), found);
}

function searchChannels(call: Call): Json {
  const kinds = kindsOf(call, "channel_types");
  for (const kind of kinds) call.need(searchScope(kind));
  const visible = [...call.me.home.channels.values()].filter(
    (channel) =>
      kinds.includes(channel.kind) && call.sees(channel) && (!channel.archived || call.flag("include_archived")),
  );
  const paged = matching(call, visible, ({ name, topic, purpose }) => [name, topic, purpose]);
  const Channels = paged.items.map((channel) => `Name: ${where(call, channel)}\nPurpose: ${channel.purpose}`);
  return results(call.text("query"), { Channels }, paged);
}

function searchUsers(call: Call): Json {
  const active = call.me.home.people.filter((person) => !person.deactivated);
  const paged = matching(call, active, ({ name, realName, email, title }) => [name, realName, email, title]);
  return results(call.text("query"), { Users: paged.items.map((person) => profile(call, person)) }, paged);
}

function searchEmoji(call: Call): Json {
  const found = call.me.home.emoji.filter((name) => call.list("query").some((part) => name.includes(part)));
  return results(call.text("query"), { Emojis: found.slice(0, 200).map((name) => `:${name}:`) }, {});
}

export function searchTools({ mcpSearchSchema }: Switches): Tool[] {
  const query = text("Words, quoted phrases and modifiers such as in:, from: and before:.");
  const keywords = {
    query,
    keywords: listOf({ type: "string" }, "Words that must all occur."),
    filters: text("Modifiers such as in: and from:."),
    natural_language_query: text("The question in plain words."),
  };
  const input = {
    ...(mcpSearchSchema === "query" ? { "query*": query } : keywords),
    content_types: text("A comma list of messages and files."),
    context_channel_id: text("A channel whose results should rank higher."),
    cursor: CURSOR,
    limit: LIMIT,
    after: text("The earliest Unix time, inclusive."),
    before: text("The latest Unix time, inclusive."),
    include_bots: bool("Also find what bots posted. Off by default."),
    sort: oneOf("score timestamp", "The order. The default is score."),
    sort_dir: oneOf("asc desc", "The direction. The default is desc."),
    response_format: FORMAT,
    include_context: bool("Show the messages around each hit. On by default."),
    max_context_length: int("The most characters of each neighbouring message."),
    only_my_channels: bool("Search only channels that the user is in."),
  };
  return [
    {
      name: "slack_search_public",
      description: "Finds messages and files in public channels.",
      input,
      scopes: ["search:read.public"],
      run: (call) => searchMessages(call, "public_channel"),
    },
    {
      name: "slack_search_public_and_private",
      description: "Finds messages and files in all of the user's conversations. Get the user's consent first.",
      input: { ...input, channel_types: text("A comma list of public_channel, private_channel, mpim and im.") },
      scopes: ["search:read.private", "search:read.im", "search:read.mpim"],
      run: searchPrivate,
    },
    {
      name: "slack_search_channels",
      description: "Finds channels by name, topic or purpose.",
      input: {
        "query*": text("Part of a name, topic or purpose."),
        channel_types: text("A comma list of public_channel (the default) and private_channel."),
        ...{ cursor: CURSOR, limit: LIMIT, response_format: FORMAT },
        include_archived: bool("Also find archived channels."),
      },
      scopes: ["search:read.public", "search:read.private"],
      rate: TIERS[2],
      run: searchChannels,
    },
    {
      name: "slack_search_users",
      description: "Finds people by name, email or title.",
      input: {
        "query*": text("Part of a name, email or title."),
        cursor: CURSOR,
        limit: LIMIT,
        response_format: FORMAT,
      },
      scopes: ["search:read.users"],
      rate: TIERS[2],
      run: searchUsers,
    },
    {
      name: "slack_search_emojis",
      description: "Finds the workspace's custom emoji, 200 at most.",
      input: { "query*": text("Parts of names, separated by commas.") },
      scopes: ["emoji:read"],
      rate: TIERS[2],
      run: searchEmoji,
    },
  ];
}
