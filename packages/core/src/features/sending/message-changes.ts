import type { Receipt } from "@belay/db";
import { receipts } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import { SlackError } from "@belay/slack";
import { and, eq, sql } from "drizzle-orm";
import type { Call } from "../../calls/contract/call.ts";
import type { Message } from "../../calls/messages/read.ts";
import { fetchMessage, isMessageGone } from "../../calls/messages/read.ts";
import { isLater } from "../../calls/messages/ts.ts";
import { isFinal } from "../../platform/errors/is-final.ts";

/** What people have done to a message since Belay sent it. */
export interface Changes {
  /** A keyed hash of its text, if a person has edited it. */
  edited?: string;
  /** Its latest reply, if other people have replied. */
  repliedTs?: string;
}

/** Reads a message as the call's identity. Throws where trying again could tell more. */
export async function readIfAllowed(call: Call, channel: string, ts: string): Promise<Message | "gone" | "unreadable"> {
  try {
    return await fetchMessage(call, channel, ts);
  } catch (error) {
    if (isMessageGone(error)) return "gone";
    if (error instanceof SlackError && isFinal(error)) return "unreadable";
    throw error;
  }
}

/** Tells one state of a message's text from another. Slack's `edited.ts` cannot, since it counts whole seconds. */
export const digestOf = ({ core }: Call, { text = "" }: Pick<SlackMessage, "text">) =>
  core.vault.fingerprint(`text ${text}`);

/** Belay's edits of a message. Each one's `undo` has the digest of the text that it left. */
function editsOf({ core, workspace }: Call, channel: string, ts: string): Promise<Receipt[]> {
  const ofMessage = and(eq(receipts.workspaceId, workspace.id), eq(receipts.subject, `${channel}/${ts}`));
  return core.db
    .select()
    .from(receipts)
    .where(and(ofMessage, sql`${receipts.undo}->>'earlier' is not null`));
}

/** Slack names the member for their own edits and for Belay's alike, so Belay goes by the text that its edits left. */
const isLeftBy = (call: Call, edits: Receipt[], message: SlackMessage) =>
  edits.some(
    ({ undo, editedTs }) => undo?.left === digestOf(call, message) && editedTs === (message.edited?.ts ?? null),
  );

/** Whether a message's present text is a person's. `posted` says that Belay posted it. Nobody else can edit the bot's. */
export async function isTyped(call: Call, channel: string, message: SlackMessage, posted: boolean): Promise<boolean> {
  if (call.identity === "bot" || (posted && !message.edited)) return false;
  return !isLeftBy(call, await editsOf(call, channel, message.ts), message);
}

/** What people have done to a message since the write with this receipt. */
export async function changesTo(
  call: Call,
  channel: string,
  message: Message,
  { at }: Pick<Receipt, "at">,
): Promise<Changes> {
  const ours = [call.member?.slackUserId, call.workspace.botUserId];
  const replied = message.reply_count && (message.reply_users?.some((user) => !ours.includes(user)) ?? true);
  const edits = call.identity === "me" && message.edited ? await editsOf(call, channel, message.ts) : undefined;
  // A person's edit counts even if Belay has replaced it since, because an undo may be about to put it back.
  const replaced = edits?.some((edit) => edit.at > at && edit.state === "sent" && edit.undo?.typed);
  return {
    edited: edits && (replaced || !isLeftBy(call, edits, message)) ? digestOf(call, message) : undefined,
    repliedTs: replied ? (message.latest_reply ?? message.ts) : undefined,
  };
}

/** Whether there is a change that `seen` does not cover. */
export const changedSince = (seen: Changes, { edited, repliedTs }: Changes): boolean =>
  (edited !== undefined && edited !== seen.edited) || isLater(repliedTs, seen.repliedTs ?? "0");

export const describeChanges = ({ edited, repliedTs }: Changes = {}): string =>
  [edited && "was edited in Slack", repliedTs && "has other people's replies"].filter(Boolean).join(" and ");
