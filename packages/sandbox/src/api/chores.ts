import { TIERS } from "../faults/limits.ts";
import type { Channel } from "../model/channel.ts";
import { fail, type Json, record, string } from "../model/json.ts";
import type { Person } from "../model/person.ts";
import { channelJson, personJson } from "../model/shapes.ts";
import { type Call, type Methods, structured } from "./call.ts";

/** A bot's scope for public channels has another name than a person's. */
const writeScope = (call: Call, kind: Channel["kind"]) =>
  kind === "channels" && call.isBot ? "channels:manage" : `${kind}:write`;

function joined(call: Call): Channel {
  const channel = call.channel();
  if (!channel.members.has(call.me)) fail("not_in_channel");
  return channel.archived ? fail("is_archived") : channel;
}

function mark(call: Call): Json {
  const channel = call.channel();
  call.need(writeScope(call, channel.kind));
  if (!channel.members.has(call.me)) fail("not_in_channel");
  if (!/^\d+\.\d+$/.test(call.required("ts"))) fail("invalid_timestamp");
  channel.readMarks.set(call.me, call.text("ts"));
  return {};
}

function create(call: Call): Json {
  const [name, isPrivate] = [call.required("name"), call.flag("is_private")];
  call.need(writeScope(call, isPrivate ? "groups" : "channels"));
  if (call.me.guest) fail("restricted_action");
  if (name.length > 80) fail("invalid_name_maxlength");
  if (name !== name.toLowerCase() || /[^\p{L}\p{M}\p{N}_-]/u.test(name)) fail("invalid_name_specials");
  return { channel: channelJson(call.team().addChannel({ name, private: isPrivate, members: [call.me] }), call.me) };
}

function inviteError(call: Call, channel: Channel, person: Person): string | undefined {
  if (person === call.me) return "cant_invite_self";
  if (channel.members.has(person)) return "already_in_channel";
  return person.deactivated || !call.installation.home.isColleague(person) ? "cant_invite" : undefined;
}

/** If one person cannot be invited, nobody is. */
function invite(call: Call): Json {
  const channel = joined(call);
  if (!channel.named) fail("method_not_supported_for_channel_type");
  const own = `${channel.kind}:write.invites`;
  if (!call.has(own)) call.need(call.world.switches.invitesNeedOwnScope ? own : writeScope(call, channel.kind));
  if (call.me.guest) fail("user_is_restricted");
  const people = call.list("users").map((id) => call.person(id));
  if (people.length === 0) fail("no_user");
  const errors = people
    .map((person) => ({ user: person.id, ok: false, error: inviteError(call, channel, person) }))
    .filter(({ error }) => error);
  if (errors[0]?.error) fail(errors[0].error, { errors });
  for (const person of people) person.join(channel);
  return { channel: channelJson(channel, call.me) };
}

function setTopic(call: Call): Json {
  const channel = joined(call);
  call.need(writeScope(call, channel.kind));
  const topic = call.text("topic");
  if (topic.length > 250) fail("too_long");
  channel.topic = topic;
  const text = topic ? `set the channel topic: ${topic}` : "cleared channel topic";
  channel.append(call.me, { subtype: "channel_topic", topic, text });
  return { channel: channelJson(channel, call.me) };
}

function pin(call: Call, add: boolean): Json {
  const channel = joined(call);
  const { json } = call.message("timestamp");
  if (json.subtype === "channel_join") fail("not_pinnable");
  if (Boolean(json.pinned_to) === add) fail(add ? "already_pinned" : "no_pin");
  json.pinned_to = add ? [channel.id] : undefined;
  return {};
}

/** Only the status can be set here. */
function setProfile(call: Call): Json {
  const { status_text, status_emoji, status_expiration } = record(structured(call.args.profile));
  const text = string(status_text);
  if (text.length > 100) fail("too_long");
  const emoji = string(status_emoji) || (text && ":speech_balloon:");
  if (!/^(:[a-z0-9_+'-]+:(:skin-tone-[2-6]:)?)?$/.test(emoji)) fail("profile_status_set_failed_not_emoji_syntax");
  call.me.update({ status: { text, emoji, expiration: Number(status_expiration ?? 0) } });
  return { profile: personJson(call.me, false).profile };
}

export const chores: Methods = {
  "conversations.mark": { rate: TIERS[3], run: mark },
  "conversations.create": { rate: TIERS[2], run: create },
  "conversations.invite": { rate: TIERS[3], run: invite },
  "conversations.setTopic": { rate: TIERS[2], run: setTopic },
  "pins.add": { rate: TIERS[2], scope: "pins:write", run: (call) => pin(call, true) },
  "pins.remove": { rate: TIERS[2], scope: "pins:write", run: (call) => pin(call, false) },
  "users.profile.set": { rate: TIERS[3], scope: "users.profile:write", run: setProfile },
};
