import { TIERS } from "../faults/limits.ts";
import type { Channel, Kind } from "../model/channel.ts";
import { firstIndex } from "../model/collections.ts";
import { fail, type Json, records } from "../model/json.ts";
import type { Message } from "../model/message.ts";
import { Random } from "../model/random.ts";
import type { Call, Methods } from "./call.ts";
import { kindsOf } from "./conversations.ts";
import { page } from "./paging.ts";
import { Query } from "./query.ts";

const SCOPES: Record<Kind, string> = { channels: "public", groups: "private", im: "im", mpim: "mpim" };

export const searchScope = (kind: Kind): string => `search:read.${SCOPES[kind]}`;

/** Search does not see the footer of Slack's MCP server. */
const content = (message: Message) => message.text.replace(/\n\*Sent using\* <[^>]*>$/, "");

export function searchable(message: Message): string {
  const attached = records(message.json.attachments).flatMap(({ title, text }) => [title ?? "", text ?? ""]);
  const text = [content(message), ...attached].join("\n");
  return message.channel.workspace.world.switches.searchFindsGroupMentions ? text : text.replace(/<![^>]*>/g, "");
}

/** A message that search loses stays lost. */
export function isIndexed({ world }: Call, { micros }: Message): boolean {
  const { rateLimits, searchLagSeconds, searchLoses } = world.switches;
  if (rateLimits && searchLagSeconds > 0 && micros / 1000 > world.now() - searchLagSeconds * 1000) return false;
  return searchLoses === 0 || new Random(micros % 1_000_003).next() >= searchLoses;
}

function reachable(call: Call): Channel[] {
  const kinds = kindsOf(call, "channel_types");
  for (const kind of kinds) call.need(searchScope(kind));
  const open = call.flag("only_my_channels") ? [] : [...call.installation.teams].flatMap((team) => team.publicChannels);
  return [...new Set([...open, ...call.me.channels])].filter((one) => kinds.includes(one.kind) && call.sees(one));
}

function context(message: Message): Json {
  const around = message.parent?.replies ?? message.channel.messages;
  const index = firstIndex(around, (other) => other.micros >= message.micros);
  const brief = (other: Message) => ({ text: content(other), user_id: other.author.id, ts: other.ts });
  const before = around.slice(Math.max(0, index - 2), index);
  return { before: before.map(brief), after: around.slice(index + 1, index + 3).map(brief) };
}

const messageHit = (call: Call, message: Message): Json => ({
  author_name: message.author.realName,
  author_user_id: message.author.id,
  team_id: message.channel.workspace.id,
  channel_id: message.channel.id,
  channel_name: message.channel.name,
  message_ts: message.ts,
  content: content(message),
  is_author_bot: message.author.bot,
  permalink: message.permalink,
  reply_count: call.world.switches.searchCountsReplies ? message.replies.length : undefined,
  blocks: call.flag("include_message_blocks") ? message.json.blocks : undefined,
  context_messages: call.flag("include_context_messages") ? context(message) : undefined,
});

interface Hit {
  type: string;
  score: number;
  micros: number;
  json(): Json;
}

function* hits(call: Call, query: Query, types: string[]): Generator<Hit> {
  const after = Number(call.text("after")) * 1e6;
  const before = (Number(call.text("before") || Number.POSITIVE_INFINITY) + 1) * 1e6;
  for (const channel of reachable(call).filter((each) => query.channels.pass(each))) {
    const { id, name, topic, purpose } = channel;
    if (types.includes("channels") && channel.named && (!channel.archived || call.flag("include_archived_channels"))) {
      const permalink = `https://${channel.workspace.domain}.slack.com/archives/${id}`;
      const json = () => ({ name, topic, purpose, permalink, team_id: channel.workspace.id });
      yield { type: "channels", score: query.score(`${name} ${topic} ${purpose}`), micros: 0, json };
    }
    for (const message of channel.byTs.values()) {
      const { micros, author } = message;
      if (micros < after || micros >= before || !isIndexed(call, message) || !query.messages.pass(message)) continue;
      if ((author.bot && !call.flag("include_bots")) || message.json.subtype === "channel_join") continue;
      if (types.includes("messages")) {
        yield {
          type: "messages",
          score: query.score(searchable(message)),
          micros,
          json: () => messageHit(call, message),
        };
      }
      for (const file of types.includes("files") ? records(message.json.files) : []) {
        const { id: file_id, title, filetype: file_type, permalink } = file;
        const json = () => ({ file_id, title, file_type, permalink, author_user_id: author.id });
        yield { type: "files", score: query.score(`${file.name} ${title}`), micros, json };
      }
    }
  }
}

function search(call: Call): Json {
  // A bot needs an action token from a message that addressed it, so it cannot search unprompted.
  if (call.isBot) fail("invalid_action_token");
  const { guestSearchError, workspaceSearchesPerMinute: perMinute } = call.world.switches;
  if (call.app.distribution === "unlisted") fail("feature_not_enabled");
  const hearsMembers = call.app.userEvents.some((event) => event.startsWith("message."));
  if (hearsMembers && call.world.switches.userEventsStopSearch) fail("feature_not_enabled");
  if (call.me.guest) fail(guestSearchError);
  const text = `${call.text("query").trim() || fail("missing_query")} ${call.text("modifiers")}`;
  if (text.length > 2000) fail("query_too_long");
  const types = call.list("content_types", "messages");
  if (types.includes("files")) call.need("search:read.files");
  call.spend(`search ${call.me.id}`, TIERS.search);
  call.spend("search", { perMinute, burst: perMinute });

  const found: Hit[] = [];
  for (const hit of hits(call, new Query(text, call.me), types)) if (hit.score) found.push(hit);
  const byScore = call.text("sort") === "timestamp" ? 0 : 1;
  found.sort((a, b) => byScore * (b.score - a.score) || b.micros - a.micros);
  if (call.text("sort_dir") === "asc") found.reverse();
  const { items, response_metadata } = page(call, call.limit(20, 20), found);
  const lists = types.map((type) => [type, items.filter((hit) => hit.type === type).map((hit) => hit.json())]);
  return { results: Object.fromEntries(lists), response_metadata };
}

export const searches: Methods = { "assistant.search.context": { rate: TIERS.generous, run: search } };
