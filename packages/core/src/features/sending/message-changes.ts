import type { Receipt } from "@belay/db";
import { ledger, receipts } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import { and, desc, eq, or, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import type { Call } from "../../calls/contract/call.ts";
import { madeByToolThat } from "../../calls/contract/catalog.ts";
import type { Message } from "../../calls/messages/read.ts";
import { digestOf } from "../../calls/messages/read.ts";
import { isLater } from "../../calls/messages/ts.ts";

/** What people have done to a message since Belay sent it. */
export interface Changes {
  /** A keyed hash of its text, if a person has edited it. */
  edited?: string;
  /** Its latest reply, if other people have replied. */
  repliedTs?: string;
  /** An approver typed some of an upload's comment, or of a scheduled message. */
  typedOnCard?: boolean;
  /** How many other messages share its file. */
  shares?: number;
}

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

/** Whether an approver edited, on its card, the text of the last write that matches. */
export async function wasEditedOnCard({ core }: Call, which: SQL | undefined): Promise<boolean> {
  // Of a write to several places, the whole was approved. Each of several messages says if it was edited.
  const approved = alias(ledger, "approved");
  const [last] = await core.db
    .select({ own: ledger.detail, whole: approved.detail })
    .from(receipts)
    .innerJoin(ledger, eq(ledger.id, receipts.id))
    .innerJoin(approved, eq(approved.id, sql`coalesce(${ledger.detail}->>'partOf', ${ledger.id})`))
    .where(which)
    .orderBy(desc(receipts.at))
    .limit(1);
  return (last?.own?.edited ?? last?.whole?.edited) === true;
}

/** Whether the last text that Belay put in a message was an approver's. */
export function isApproversText(call: Call, channel: string, ts: string): Promise<boolean> {
  const wrote = or(madeByToolThat(call.core, "posts"), madeByToolThat(call.core, "edits"));
  const ofMessage = and(eq(receipts.workspaceId, call.workspace.id), eq(receipts.subject, `${channel}/${ts}`));
  return wasEditedOnCard(call, and(ofMessage, eq(receipts.state, "sent"), wrote));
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
  const typed = edits && (replaced || !isLeftBy(call, edits, message));
  return {
    edited: typed || (await isApproversText(call, channel, message.ts)) ? digestOf(call, message) : undefined,
    repliedTs: replied ? (message.latest_reply ?? message.ts) : undefined,
  };
}

/** Whether there is a change that `seen` does not cover. */
export const changedSince = (seen: Changes, { edited, repliedTs, shares = 0 }: Changes): boolean =>
  (edited !== undefined && edited !== seen.edited) ||
  isLater(repliedTs, seen.repliedTs ?? "0") ||
  shares > (seen.shares ?? 0);

export const describeChanges = ({ edited, typedOnCard, repliedTs, shares }: Changes = {}): string =>
  [
    edited ? "was edited in Slack" : typedOnCard && "was edited on its card",
    repliedTs && "has other people's replies",
    shares && "has a file that was shared again",
  ]
    .filter(Boolean)
    .join(" and ");
