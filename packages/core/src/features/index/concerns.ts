import type { Workspace } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import type { Message } from "../../calls/messages/read.ts";
import { msOf } from "../../calls/messages/ts.ts";
import { isAddressedToNobody, mentionsIn, possibleNames } from "./audience.ts";
import type { Roster } from "./roster.ts";

/** The owner of what concerns all who are in a conversation, or all of them who are in a user group. */
export const EVERYONE = "everyone";
/** A message can name any number of groups, and each would be a row. */
const MOST_GROUPS = 50;

/** One reason why a message may concern someone. */
export interface Concern {
  owner: string;
  ts: string;
  reason: string;
  root: string;
  at: number;
  removed?: boolean;
}

/** An edit: when it was made, and what it replaced if that is known. */
export interface Edit {
  at: number;
  previous?: SlackMessage;
}

function addresseesOf(message: SlackMessage, roster: Roster): [owner: string, reason: string][] {
  const { users, groups, crowd } = mentionsIn(message);
  const author = roster.byUser.get(message.user ?? "");
  const mentioned = [...users].flatMap((user) => roster.byUser.get(user) ?? []);
  const named = roster.byName.size > 0 ? possibleNames(message).flatMap((word) => roster.byName.get(word) ?? []) : [];
  const each = (owners: string[], reason: string) =>
    [...new Set(owners)].filter((owner) => owner !== author).map((owner): [string, string] => [owner, reason]);
  return [
    ...each(mentioned, "mention"),
    ...each(named, "name"),
    ...[...groups].slice(0, MOST_GROUPS).flatMap((group) => each([EVERYONE], group)),
    ...each(crowd ? [EVERYONE] : [], "crowd"),
  ];
}

/** Works out whose a message is, and to whom it is addressed, among the members of a roster. */
export function concernsOf(workspace: Workspace, message: Message, roster: Roster, edit?: Edit): Concern[] {
  if (isAddressedToNobody(workspace, message)) return [];
  const { ts } = message;
  const root = message.thread_ts ?? ts;
  const before = new Set(edit?.previous && addresseesOf(edit.previous, roster).map(String));
  const concerns = addresseesOf(message, roster).map(([owner, reason]): Concern => {
    const added = edit && !before.has(String([owner, reason]));
    return { owner, reason, ts, root, at: added ? edit.at : msOf(ts) };
  });
  const add = (user: string | undefined, reason: string, about: string, since: string) => {
    const owner = roster.byUser.get(user ?? "");
    if (owner) concerns.push({ owner, reason, ts: about, root, at: msOf(since) });
  };
  add(message.user, "own", ts, ts);
  // These show that a member wrote in a thread, though Belay may never have seen what they wrote.
  if (root !== ts) add(message.parent_user_id, "follows", root, root);
  else for (const user of message.reply_users ?? []) add(user, "follows", root, message.latest_reply ?? ts);
  return concerns;
}
