import { quote } from "../quote.ts";
import type { Profile } from "./profile.ts";

export type Conversation = { name: string; isChannel: boolean; workspace: string };

/** The conversation that a window's title names. */
export function conversationIn(title: string, { patterns }: Profile): Conversation | undefined {
  const { name, channel, workspace } = patterns.title.exec(title)?.groups ?? {};
  return name && workspace ? { name, isChannel: channel !== undefined, workspace } : undefined;
}

export const plainName = (name: string) => name.normalize("NFKC").trim().replace(/^[#@]/, "").toLowerCase();

/** Whether `typed` names this conversation. A leading `#` insists on a channel, and `@` on a direct message. */
export function isNamed({ name, isChannel }: Conversation, typed: string): boolean {
  return plainName(name) === plainName(typed) && !typed.trim().startsWith(isChannel ? "@" : "#");
}

/** Whether an element's label, read by `pattern`, names this conversation. */
export const labels = (label: string, pattern: RegExp, { name }: Conversation) =>
  plainName(pattern.exec(label)?.groups?.name ?? "") === plainName(name);

export const sameConversation = (a: Conversation | undefined, b: Conversation | undefined) =>
  a?.name === b?.name && a?.isChannel === b?.isChannel && a?.workspace === b?.workspace;

export const describeConversation = ({ name, isChannel, workspace }: Conversation) =>
  `${quote((isChannel ? "#" : "@") + name)} in ${quote(workspace)}`;
