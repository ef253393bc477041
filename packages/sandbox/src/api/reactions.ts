import { TIERS } from "../faults/limits.ts";
import { fail, type Json } from "../model/json.ts";
import type { Message } from "../model/message.ts";
import type { Call, Methods } from "./call.ts";

function target(call: Call): Message {
  const message = call.message("timestamp");
  return call.reads(message.channel) ? message : fail("not_in_channel");
}

function react(call: Call, add: boolean): Json {
  const message = target(call);
  const name = call.required("name");
  if (!/^[a-z0-9_+'-]+(::skin-tone-[2-6])?$/.test(name)) fail("invalid_name");
  if (message.channel.archived) fail("is_archived");
  const own = message.reactions.filter((reaction) => reaction.users.includes(call.me.id));
  if (add && own.length >= 23) fail("too_many_reactions");
  message.react(call.me, name, add);
  return {};
}

function get(call: Call): Json {
  const { channel, json, permalink } = target(call);
  return { type: "message", channel: channel.id, message: { ...json, permalink } };
}

export const reactions: Methods = {
  "reactions.add": { rate: TIERS[3], scope: "reactions:write", run: (call) => react(call, true) },
  "reactions.remove": { rate: TIERS[2], scope: "reactions:write", run: (call) => react(call, false) },
  "reactions.get": { rate: TIERS[3], scope: "reactions:read", run: get },
};
