import { randomBytes } from "node:crypto";
import type { Call } from "../api/call.ts";
import { visibleFile } from "../api/files.ts";
import { TIERS } from "../faults/limits.ts";
import type { Channel } from "../model/channel.ts";
import { fail, type Json, record, records, string, strings } from "../model/json.ts";
import { body, lines, profile, time, where, who } from "./prose.ts";
import { anyKind, api, bool, CURSOR, FORMAT, int, oneOf, paginationInfo, type Tool, text } from "./tool.ts";

const FILE_MAX = 10 * 2 ** 20;
const RANGE = { cursor: CURSOR, latest: text("Only before this ts."), oldest: text("Only after this ts.") };
const CHANNEL = { "channel_id*": text("The conversation's ID.") };

function conversation(call: Call): Channel {
  const id = call.required("channel_id");
  return /^[UW]/.test(id) ? call.me.home.dm(call.me, call.person(id)) : call.channel(id);
}

function read(call: Call, method: string, args: Json) {
  const channel = conversation(call);
  const result = api(call, method, { ...call.args, channel: channel.id, ...args });
  const messages = records(result.messages).flatMap(({ ts }) => channel.find(string(ts)) ?? []);
  const concise = call.text("response_format") === "concise";
  return { channel, messages, concise, pagination_info: paginationInfo(result) };
}

function readChannel(call: Call): Json {
  const { channel, messages, concise, pagination_info } = read(call, "conversations.history", {
    limit: call.limit(100, 100),
  });
  const entries = messages.map((message) => {
    if (concise) return `${message.author.realName}: ${message.text}`;
    const header = `=== Message from ${who(call, message.author)} at ${time(call, message)} ===`;
    return lines(header, `Message TS: ${message.ts}`, body(call, message));
  });
  return { messages: [`Channel: ${where(call, channel)}`, ...entries].join("\n\n"), pagination_info };
}

function readThread(call: Call): Json {
  const args = { ts: call.text("message_ts"), limit: call.limit(100, 1000) };
  const { messages, concise, pagination_info } = read(call, "conversations.replies", args);
  const [parent, ...replies] = messages.map((message) => {
    const stamp = !concise && `Time: ${time(call, message)}\nMessage TS: ${message.ts}`;
    return lines(`From: ${who(call, message.author)}`, stamp, body(call, message));
  });
  const numbered = replies.map((reply, index) => `\n--- Reply ${index + 1} of ${replies.length} ---\n${reply}`);
  // The misspelling is Slack's.
  const heading = replies.length ? `\n=== THREAD REPLIES (${replies.length} total) ===` : "\nNo thread messsages";
  return { messages: lines("=== THREAD PARENT MESSAGE ===", parent, heading, ...numbered), pagination_info };
}

function listChannels(call: Call): Json {
  const types = call.text("types") || "public_channel,private_channel";
  const args = { team_id: call.me.home.id, ...call.args, types, limit: call.limit(50, 200) };
  const result = api(call, "users.conversations", args);
  const unwanted = { slack_connect: false, internal: true }[call.text("shared")];
  const channels = records(result.channels)
    .map(({ id }) => call.channel(string(id)))
    .filter((channel) => channel.shared !== unwanted && channel.name.startsWith(call.text("name_prefix")))
    .map((one) => ({ ids_only: one.id, names_only: one.name })[call.text("format")] ?? where(call, one));
  return { result: lines(...channels, paginationInfo(result)) };
}

function listMembers(call: Call): Json {
  const channel = conversation(call);
  if (channel.kind === "im") fail("method_not_supported_for_channel_type");
  const result = api(call, "conversations.members", { ...call.args, channel: channel.id, limit: call.limit(30, 30) });
  const members = strings(result.members)
    .map((id) => call.person(id))
    .filter(
      ({ bot, deactivated }) => (!bot || call.flag("include_bots")) && (!deactivated || call.flag("include_deleted")),
    )
    .map((person) => (call.text("response_format") === "ids_only" ? person.id : who(call, person)));
  return { members: lines(...members), pagination_info: paginationInfo(result) };
}

function getReactions(call: Call): Json {
  const result = api(call, "reactions.get", { channel: call.args.channel_id, timestamp: call.args.message_ts });
  const reactions = records(record(result.message).reactions).map(
    ({ name, count, users }) => `${name} (${count}): ${strings(users).slice(0, 50).join(", ")}`,
  );
  return { result: lines(...reactions) || "No reactions" };
}

function readFile(call: Call): string {
  const { name, mimetype, content } = visibleFile(call, call.text("file_id"));
  if (content.length > FILE_MAX) fail("file_too_large");
  const tag = `file_content_${randomBytes(8).toString("hex")}`;
  const shown = content.toString(mimetype.startsWith("text/") ? "utf8" : "base64");
  return `Name: ${name}\nType: ${mimetype}\n<${tag}>\n${shown}\n</${tag}>`;
}

export const readTools: Tool[] = [
  {
    name: "slack_read_channel",
    description: "Reads a conversation, newest first. A user ID reads the DM with that person.",
    input: { ...CHANNEL, limit: int("From 1 to 100. The default is 100."), ...RANGE, response_format: FORMAT },
    scopes: anyKind("history"),
    run: readChannel,
  },
  {
    name: "slack_read_thread",
    description: "Reads a message and its replies.",
    input: {
      ...CHANNEL,
      "message_ts*": text("The parent's ts."),
      ...{ limit: int("From 1 to 1000. The default is 100."), ...RANGE, response_format: FORMAT },
    },
    scopes: anyKind("history"),
    run: readThread,
  },
  {
    name: "slack_read_user_profile",
    description: "Shows a person's profile.",
    input: {
      user_id: text("The caller by default."),
      include_locale: bool("Add the locale."),
      response_format: FORMAT,
    },
    scopes: ["users:read"],
    rate: TIERS[4],
    run: (call) => ({ result: profile(call, call.person(call.text("user_id") || call.me.id)) }),
  },
  {
    name: "slack_list_user_channels",
    description: "Lists the conversations that the user is in.",
    input: {
      types: text("A comma list of public_channel, private_channel, mpim and im. The first two by default."),
      shared: text("any (the default), slack_connect or internal."),
      name_prefix: text("Only names that start with this."),
      exclude_archived: bool("Leave out archived channels."),
      limit: int("50 by default, 200 at most."),
      cursor: CURSOR,
      format: text("full (the default), ids_only or names_only."),
      team_id: text("The workspace, on Enterprise Grid."),
    },
    scopes: anyKind("read"),
    run: listChannels,
  },
  {
    name: "slack_list_channel_members",
    description: "Lists the members of a channel or group DM.",
    input: {
      ...CHANNEL,
      limit: int("30 by default and at most."),
      cursor: CURSOR,
      response_format: oneOf("detailed concise ids_only", "How much to show."),
      include_deleted: bool("Also list deactivated people."),
      include_bots: bool("Also list bots."),
    },
    scopes: ["channels:read", "groups:read", "mpim:read"],
    run: listMembers,
  },
  {
    name: "slack_get_reactions",
    description: "Shows a message's reactions, naming up to 50 people for each.",
    input: { ...CHANNEL, "message_ts*": text("The message's ts.") },
    scopes: ["reactions:read"],
    run: getReactions,
  },
  {
    name: "slack_read_file",
    description: "Reads a file of up to 10 MB: text as it is, anything else as base64.",
    input: { "file_id*": text("The file's ID.") },
    scopes: ["files:read"],
    rate: TIERS[4],
    run: readFile,
  },
];
