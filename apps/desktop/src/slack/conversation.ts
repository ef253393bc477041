import { quote } from "../quote.ts";
import { straightenQuotes } from "../screen/text.ts";
import type { Profile } from "./profile.ts";

export type Conversation = { name: string; isChannel: boolean; workspace: string };

/** The conversation that a window's title names. */
export function conversationIn(title: string, { patterns }: Profile): Conversation | undefined {
  const { name, channel, workspace } = patterns.title.exec(title)?.groups ?? {};
  return name && workspace ? { name, isChannel: channel !== undefined, workspace } : undefined;
}

/** A name without case, `#` or `@`. The people of a group DM may come in any order. */
export const normalizeName = (name: string) =>
  straightenQuotes(name.normalize("NFKC"))
    .toLowerCase()
    .split(",")
    .map((each) => each.trim().replace(/^[#@]/, ""))
    .sort()
    .join(", ");

export function didYouMean(names: string[], typed: string): string {
  const similar = names.filter((name) => normalizeName(name).includes(normalizeName(typed))).slice(0, 5);
  return similar.length > 0 ? ` Did you mean ${similar.map((name) => quote(name)).join(" or ")}?` : "";
}

/** Whether `typed` names this conversation. A leading `#` requires a channel, and `@` a direct message. */
export function isNamed({ name, isChannel }: Conversation, typed: string): boolean {
  return normalizeName(name) === normalizeName(typed) && !typed.trim().startsWith(isChannel ? "@" : "#");
}

/** Whether an element's label, read by `pattern`, names this conversation. */
export const labelMatches = (label: string, pattern: RegExp, { name }: Conversation) =>
  normalizeName(pattern.exec(label)?.groups?.name ?? "") === normalizeName(name);

/** Whether a thread pane belongs to this conversation. A DM's list is labelled by handle, so its composer is used. */
export function ownsThread(conversation: Conversation, list: string, composer: string, { patterns }: Profile): boolean {
  const byList = labelMatches(list, patterns.threadName, conversation);
  if (conversation.isChannel) return byList;
  // No channel's name has a space, so a list that gives such a name cannot be a channel's.
  return labelMatches(composer, patterns.directThreadName, conversation) || (byList && conversation.name.includes(" "));
}

export const sameConversation = (a: Conversation | undefined, b: Conversation | undefined) =>
  a?.name === b?.name && a?.isChannel === b?.isChannel && a?.workspace === b?.workspace;

export const describeConversation = ({ name, isChannel, workspace }: Conversation) =>
  `${quote((isChannel ? "#" : "@") + name)} in ${quote(workspace)}`;
