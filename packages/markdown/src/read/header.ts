import { label, place, word } from "../text/untrusted.ts";
import { list, node, num, str } from "./shape.ts";
import type { SlackMessage, View } from "./types.ts";

/** Subtypes that other marks already tell. */
const TOLD = new Set(["bot_message", "file_share", "thread_broadcast"]);

const MOST_REACTORS = 20;

/** Slack may name fewer than it counts. */
function reactors(ids: string[], count: number, view: View): string {
  const names = ids.slice(0, MOST_REACTORS).map((id) => label(view.names.user(id)?.name ?? id));
  if (names.length === 0) return "";
  return ` by ${names.join(" & ")}${count > names.length ? ` & ${count - names.length} more` : ""}`;
}

const MOST_REPLIERS = 2;

/** Other people come before the author and bots, so that a cut list still shows whether anyone else replied. */
function repliers(message: SlackMessage, author: string, view: View): string {
  const all = list(message.reply_users).map((each) => {
    const id = str(each);
    const known = view.names.user(id);
    const bot = known ? known.bot : id.startsWith("B");
    const own = id === message.user;
    const name = known?.name ?? id;
    const mark = bot ? " (bot)" : name === author && !own ? ` (${word(id)})` : "";
    return { text: label(name) + mark, rank: bot ? 2 : Number(own) };
  });
  if (all.length === 0) return "";
  const named = all.sort((a, b) => a.rank - b.rank).slice(0, MOST_REPLIERS);
  const more = Math.max(num(message.reply_users_count), all.length) - named.length;
  return ` by ${named.map(({ text }) => text).join(" & ")}${more > 0 ? ` & ${more} more` : ""}`;
}

/** Who wrote a message, and whether that is an app. What a person sends through an app is still theirs. */
export function authorOf(message: SlackMessage, names: View["names"]): { name: string; bot: boolean } {
  const id = str(message.user);
  const known = id ? names.user(id) : undefined;
  const bot = known
    ? Boolean(known.bot)
    : message.subtype === "bot_message" || (Boolean(message.bot_id || message.app_id) && !id);
  const botName = bot && (str(message.username) || known?.name || str(node(message.bot_profile).name));
  return { name: botName || known?.name || id || str(message.username) || str(message.bot_id) || "unknown", bot };
}

/** Who wrote a message, and its marks. They stand before the colon, where no text can imitate them. */
export function byline(message: SlackMessage, index: number, view: View): string {
  const { name, bot } = authorOf(message, view.names);
  const known = message.user ? view.names.user(str(message.user)) : undefined;
  const fromApp = Boolean(message.bot_id || message.app_id);
  const where = view.place?.(index);

  let marks = bot ? ", bot" : fromApp ? ", via app" : "";
  if (known?.outsider) marks += ", outsider";
  if (message.subtype && !TOLD.has(message.subtype)) marks += `, ${word(str(message.subtype))}`;
  if (message.thread_ts && message.thread_ts !== message.ts && !view.thread) {
    marks += `, reply to ${word(str(message.thread_ts))}`;
  }
  if (message.subtype === "thread_broadcast" && view.thread) marks += ", also sent to the channel";
  if (message.edited) marks += ", edited";
  if (list(message.pinned_to).length > 0) marks += ", pinned";
  const replies = num(message.reply_count);
  if (replies > 0) marks += replies === 1 ? ", 1 reply" : `, ${replies} replies`;
  if (replies > 0 && view.repliers) marks += repliers(message, name, view);
  for (const reaction of list(message.reactions)) {
    const { name, count, users } = node(reaction);
    marks += `, :${str(name).split("::").map(word).join("::")}:${num(count) > 1 ? num(count) : ""}`;
    if (view.reactors) marks += reactors(list(users).map(str), num(count), view);
  }
  return `${where ? `${place(where)} ` : ""}${label(name)}${marks && ` (${marks.slice(2)})`}`;
}
