import { receipts } from "@belay/db";
import { SlackError } from "@belay/slack";
import { and, eq } from "drizzle-orm";
import type { Call } from "../../calls/contract/call.ts";
import { fetchMessage } from "../../calls/conversations/places.ts";
import { isFinal } from "../../platform/errors/is-final.ts";
import { Problem } from "../../platform/errors/problem.ts";

type Message = Awaited<ReturnType<typeof fetchMessage>> & { reply_users?: string[] };

/** What people have done to a message since Belay sent it. */
export interface Changes {
  /** Its last edit, unless Belay made that. */
  editedTs?: string;
  /** Its latest reply, if other people have replied. */
  repliedTs?: string;
}

/** Reads a message as the call's identity. Throws where trying again could tell more. */
export async function readIfAllowed(call: Call, channel: string, ts: string): Promise<Message | "gone" | "unreadable"> {
  try {
    return await fetchMessage(call, channel, ts);
  } catch (error) {
    const code = error instanceof SlackError || error instanceof Problem ? error.code : "";
    if (["no_message", "thread_not_found", "message_not_found"].includes(code)) return "gone";
    if (error instanceof SlackError && isFinal(error)) return "unreadable";
    throw error;
  }
}

/** The `ts` of a message's last edit, unless Belay made it. Slack names the member for their edits and for Belay's alike. */
export async function editByHand(call: Call, channel: string, message: Message): Promise<string | undefined> {
  const { user, ts } = message.edited ?? {};
  const byBot = call.identity === "bot" && (user === message.user || user === message.bot_id);
  if (!ts || byBot) return undefined;
  const [own] = await call.core.db
    .select({ id: receipts.id })
    .from(receipts)
    .where(
      and(
        eq(receipts.workspaceId, call.workspace.id),
        eq(receipts.subject, `${channel}/${message.ts}`),
        eq(receipts.editedTs, ts),
      ),
    );
  return own ? undefined : ts;
}

/** A receipt names its message once Slack has answered, but an edit can be read before that, and must be known as Belay's. */
export async function markEditing({ core }: Call, receiptId: string, channel: string, ts: string): Promise<void> {
  await core.db
    .update(receipts)
    .set({ subject: `${channel}/${ts}` })
    .where(eq(receipts.id, receiptId));
}

export async function changesTo(call: Call, channel: string, message: Message): Promise<Changes> {
  const ours = [call.member?.slackUserId, call.workspace.botUserId];
  const replied = message.reply_count && (message.reply_users?.some((user) => !ours.includes(user)) ?? true);
  return {
    editedTs: await editByHand(call, channel, message),
    repliedTs: replied ? (message.latest_reply ?? message.ts) : undefined,
  };
}

/** Whether there is a change that `seen` does not cover. */
export const changedSince = (seen: Changes, { editedTs, repliedTs }: Changes): boolean =>
  Number(editedTs ?? 0) > Number(seen.editedTs ?? 0) || Number(repliedTs ?? 0) > Number(seen.repliedTs ?? 0);

export const describeChanges = ({ editedTs, repliedTs }: Changes = {}): string =>
  [editedTs && "was edited in Slack", repliedTs && "has other people's replies"].filter(Boolean).join(" and ");
