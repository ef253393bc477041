import { TIERS } from "../faults/limits.ts";
import type { Channel } from "../model/channel.ts";
import { firstIndex } from "../model/collections.ts";
import { fail, type Json } from "../model/json.ts";
import type { Message } from "../model/message.ts";
import type { Call, Methods } from "./call.ts";
import { openWindow, type Window } from "./paging.ts";

const THROTTLED_PAGE = 15;

function readable(call: Call): Channel {
  const channel = call.channel();
  call.need(`${channel.kind}:history`);
  return call.reads(channel) ? channel : fail("not_in_channel");
}

function pageSize(call: Call, method: string, limit: number): number {
  const { distribution } = call.app;
  if (call.world.switches.fiveHistoryCalls && !call.isBot) call.spend(`supplementing ${method}`, TIERS.supplementing);
  if (distribution !== "unlisted" && !(distribution === "internal" && call.world.switches.throttleInternalApps)) {
    return limit;
  }
  call.spend(`throttled ${method}`, TIERS.throttled);
  return Math.min(limit, THROTTLED_PAGE);
}

function bound(call: Call, name: string): number | undefined {
  if (!call.text(name)) return undefined;
  const [, seconds, fraction = ""] = /^(\d+)(?:\.(\d+))?$/.exec(call.text(name)) ?? fail(`invalid_ts_${name}`);
  return Number(seconds) * 1e6 + Number(fraction.padEnd(6, "0").slice(0, 6)) || undefined;
}

/** The positions between `oldest` and `latest`: the first inside, and the first beyond. */
function range(call: Call, messages: Message[]): [number, number] {
  const slack = call.flag("inclusive") ? 1 : 0;
  const oldest = (bound(call, "oldest") ?? 0) - slack;
  const latest = (bound(call, "latest") ?? Number.POSITIVE_INFINITY) + slack;
  return [firstIndex(messages, (one) => one.micros > oldest), firstIndex(messages, (one) => one.micros >= latest)];
}

function result(call: Call, messages: { json: Json }[], next_cursor: string): Json {
  const withMetadata = call.flag("include_all_metadata");
  return {
    messages: messages.map(({ json }) => (json.metadata && !withMetadata ? { ...json, metadata: undefined } : json)),
    has_more: next_cursor !== "",
    response_metadata: next_cursor ? { next_cursor } : undefined,
  };
}

/** A page in order of time, whose cursor leads to earlier messages. */
function pageBack(call: Call, messages: Message[], { from, size, cursor }: Window): [Message[], string] {
  const [low, high] = range(call, messages);
  const unread = firstIndex(messages, (one) => from !== undefined && one.micros > from);
  const end = Math.min(high, unread);
  const start = Math.max(low, end - size);
  return [messages.slice(start, end), cursor(start > low ? messages[start - 1]?.micros : undefined)];
}

/** A page in order of time, whose cursor leads to later messages. */
function pageForward(call: Call, messages: Message[], { from = 0, size, cursor }: Window): [Message[], string] {
  const [low, high] = range(call, messages);
  const unread = firstIndex(messages, (one) => one.micros >= from);
  const start = Math.max(low, unread);
  const end = Math.min(high, start + size);
  return [messages.slice(start, end), cursor(end < high ? messages[end]?.micros : undefined)];
}

function history(call: Call): Json {
  const { messages } = readable(call);
  const [page, cursor] = pageBack(call, messages, openWindow(call, pageSize(call, "history", call.limit(100, 999))));
  return result(call, page.reverse(), cursor);
}

/** A person follows a thread that they wrote in or were mentioned in, and has read it at least to their own last message. */
function threadMarks({ world, me, isBot }: Call, parent: Message): Json | undefined {
  if (!world.switches.repliesGiveLastRead || isBot || !parent.replies.length) return undefined;
  const thread = [parent, ...parent.replies];
  const subscribed = thread.some(({ author, text }) => author === me || text.includes(`<@${me.id}`));
  const marks = [parent.ts, thread.findLast(({ author }) => author === me)?.ts ?? "", parent.readMarks.get(me) ?? ""];
  return { subscribed, last_read: subscribed ? marks.sort().at(-1) : undefined };
}

/** The parent heads every page. Asked for by a reply's `ts`, Slack gives that reply alone. */
function replies(call: Call): Json {
  const parent = readable(call).find(call.required("ts")) ?? fail("thread_not_found");
  const window = openWindow(call, pageSize(call, "replies", call.limit(1000, 1000)));
  const forward = bound(call, "oldest") !== undefined || call.world.switches.repliesStart === "oldest";
  const [page, cursor] = (forward ? pageForward : pageBack)(call, parent.replies, window);
  return result(call, [{ json: { ...parent.json, ...threadMarks(call, parent) } }, ...page], cursor);
}

export const histories: Methods = {
  "conversations.history": { rate: TIERS[3], run: history },
  "conversations.replies": { rate: TIERS[3], run: replies },
};
