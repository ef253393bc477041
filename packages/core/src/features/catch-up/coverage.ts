import { inline } from "@belay/markdown";
import type { Call } from "../../calls/contract/call.ts";
import { nameConversation } from "../../calls/conversations/places.ts";
import { LOOK_BACK } from "../../calls/messages/read.ts";
import type { Conversation } from "../../directory/facts/types.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { isDirect } from "./conversations.ts";
import { RANK, type Source } from "./progress.ts";
import type { Started } from "./start.ts";

const MOST_NAMES = 12;

export const counted = (count: number, thing: string) => count > 0 && `${count} ${thing}${count === 1 ? "" : "s"}`;

async function listOf(call: Call, conversations: Conversation[]): Promise<string> {
  const channels = conversations.filter((conversation) => !isDirect(conversation));
  const names = await Promise.all(channels.slice(0, MOST_NAMES).map((channel) => nameConversation(call, channel)));
  const rest = counted(channels.length - names.length, "more channel");
  return [...names, rest, counted(conversations.length - channels.length, "DM")].filter(Boolean).join(", ");
}

/** What has been covered and what has not. Only a read counts as coverage: search and events both lose things. */
export async function coverageLines(call: Call, { progress, conversations }: Started, waitMs: number) {
  const placesOf = (ids: string[]) => [...new Set(ids)].flatMap((id) => conversations.get(id) ?? []);
  const unread = Object.values(progress.sources).filter(({ read }) => !read);
  const where = (test: (source: Source) => unknown) => placesOf(unread.filter(test).map((one) => one.conversation));
  const open = new Set([...unread.map(({ conversation }) => conversation), ...Object.keys(progress.failed)]);
  const covered = progress.conversations.filter((id) => !open.has(id));

  const threads = unread.filter(({ thread }) => thread);
  const others = threads.filter(({ rank }) => rank === RANK.otherThread).length;
  const [newMessages, oldParents] = [where((one) => !one.thread && !one.older), where((one) => one.older)];
  const notYet = [
    await listOf(call, newMessages),
    counted(threads.length - others, "relevant thread"),
    others > 0 && `mentions in ${counted(others, "other thread")}`,
    oldParents.length > 0 && `older threads in ${counted(oldParents.length, "conversation")}`,
    progress.searches.length > 0 && "the rest of search",
  ].filter(Boolean);
  const when = waitMs > 0 ? `. Slack's limits leave room again in ${Math.ceil(waitMs / SECOND)} s` : "";
  const doubt = unread.some(({ rank }) => rank <= RANK.channel) ? ". An item from these may be handled already" : "";
  const failed = placesOf(Object.keys(progress.failed));
  const codes = new Set(failed.map(({ id }) => inline(progress.failed[id] ?? "")));

  return [
    `Covered in full: ${covered.length} of ${progress.conversations.length} conversations, for DMs, your threads, and ` +
      "mentions of you, your groups, @channel and @here",
    notYet.length > 0 && `Not yet read: ${notYet.join("; ")}${doubt}${when}`,
    failed.length > 0 && `Slack would not give all of: ${await listOf(call, failed)} (${[...codes].join(", ")})`,
    ...progress.gaps,
    "Not covered, unless search found it: channels that you are not in, and threads begun more than " +
      `${LOOK_BACK.days} days or ${LOOK_BACK.messages} messages before the window`,
  ].flatMap((line) => (line ? `[${line}]` : []));
}
