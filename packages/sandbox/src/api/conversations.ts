import { TIERS } from "../faults/limits.ts";
import { type Channel, type Kind, TYPES } from "../model/channel.ts";
import { fail, type Json } from "../model/json.ts";
import { postingFields } from "../model/posting.ts";
import { channelJson } from "../model/shapes.ts";
import { dmKey } from "../model/workspace.ts";
import type { Call, Methods } from "./call.ts";
import { page } from "./paging.ts";

export const kindsOf = (call: Call, argument: string): Kind[] =>
  call
    .list(argument, "public_channel")
    .map((type) => (Object.keys(TYPES) as Kind[]).find((kind) => TYPES[kind] === type) ?? fail("invalid_types"));

function listing(call: Call, everyPublic: boolean): Json {
  const kinds = kindsOf(call, "types");
  for (const kind of kinds) call.need(`${kind}:read`);
  const team = call.team();
  const person = !everyPublic && call.text("user") ? call.person(call.text("user")) : call.me;
  const open = everyPublic && kinds.includes("channels") && !call.me.guest;
  const own = person.channels.list.filter((channel) => {
    if (!kinds.includes(channel.kind) || !call.sees(channel)) return false;
    if (channel.workspace !== team) return !channel.named || !call.reaches(channel.workspace);
    return !(open && channel.kind === "channels");
  });
  const { items, response_metadata } = page(call, call.limit(100, 999), open ? team.publicChannels : [], own);
  // Slack filters after cutting the page, so a page can be empty and still have a cursor.
  const channels = items
    .filter((channel) => !(channel.archived && call.flag("exclude_archived")))
    .map((channel) => {
      const extra = everyPublic ? { num_members: channel.named ? channel.members.size : undefined } : NO_MEMBERSHIP;
      return Object.assign(channelJson(channel, call.me), extra);
    });
  return { channels, response_metadata };
}

/** `users.conversations` leaves this field out. */
const NO_MEMBERSHIP = { is_member: undefined };

function described(call: Call): Channel {
  const channel = call.channel();
  call.need(`${channel.kind}:read`);
  return channel;
}

const NEVER_READ = "0000000000.000000";

function info(call: Call): Json {
  const channel = described(call);
  const { workspace } = channel;
  const connected = channel.shared && {
    connected_team_ids: [workspace.id, workspace.partner.id],
    internal_team_ids: [workspace.id],
    conversation_host_id: workspace.id,
  };
  const num_members = call.flag("include_num_members") ? channel.members.size : undefined;
  const posting = call.world.switches.postingRulesSent === "info" && postingFields(channel);
  const last_read = channel.members.has(call.me) ? (channel.readMarks.get(call.me) ?? NEVER_READ) : undefined;
  return { channel: { ...channelJson(channel, call.me), ...posting, ...connected, num_members, last_read } };
}

function members(call: Call): Json {
  const { items, response_metadata } = page(call, call.limit(100, 1000), described(call).members.list);
  return { members: items.map((person) => person.id), response_metadata };
}

function open(call: Call): Json {
  const others = call.list("users").map((id) => call.person(id));
  const given = call.text("channel") ? call.channel() : undefined;
  if (given?.named) fail("method_not_supported_for_channel_type");
  if (!given && !others.length) fail("users_list_not_supplied");
  const people = given ? [...given.members] : [...new Set([call.me, ...others])];
  call.need(people.length > 2 ? "mpim:write" : "im:write");
  if (people.length > 9) fail("too_many_users");
  if (others.some((person) => person.deactivated)) fail("user_disabled");
  if (call.isBot && people.length === 2 && people.every((person) => person.bot)) fail("cannot_dm_bot");
  if (others.some((person) => isStranger(call, person.id))) fail("user_not_visible");
  const known = call.world.dms.has(dmKey(people));
  if (!known && call.flag("prevent_creation")) fail("channel_not_found");
  const channel = call.installation.home.dm(...people);
  const full = call.flag("return_im") || channel.kind === "mpim";
  const already = known && { no_op: true, already_open: true };
  return { ...already, channel: full ? channelJson(channel, call.me) : { id: channel.id } };
}

/** An outsider who shares no conversation with the caller. */
export function isStranger(call: Call, id: string): boolean {
  const person = call.person(id);
  return !call.installation.home.isColleague(person) && !person.channels.list.some((one) => one.members.has(call.me));
}

function join(call: Call): Json {
  call.need(call.isBot ? "channels:join" : "channels:write");
  const channel = call.channel();
  if (channel.kind !== "channels") fail("method_not_supported_for_channel_type");
  if (channel.archived) fail("is_archived");
  const already = channel.members.has(call.me);
  if (!already) call.me.join(channel);
  return { channel: channelJson(channel, call.me), warning: already ? "already_in_channel" : undefined };
}

export const conversations: Methods = {
  "conversations.list": { rate: TIERS[2], run: (call) => listing(call, true) },
  "users.conversations": { rate: TIERS[3], run: (call) => listing(call, false) },
  "conversations.info": { rate: TIERS[3], run: info },
  "conversations.members": { rate: TIERS[4], run: members },
  "conversations.open": { rate: TIERS[3], run: open },
  "conversations.join": { rate: TIERS[3], run: join },
};
