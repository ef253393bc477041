import { type Identity, type Receipt, receipts } from "@belay/db";
import { and, asc, eq, gt, sql } from "drizzle-orm";
import { teamsOf } from "../../directory/facts/slack-requests.ts";
import type { Core } from "../../platform/core/core.ts";
import { pagesOf } from "../../tenancy/tokens/pages.ts";
import type { SlackClient } from "../../tenancy/tokens/slack-client.ts";

/** A message that Slack holds for later. Its receipt is all that Belay keeps of it, so there is no text. */
export interface ScheduledMessage {
  receipt: Receipt;
  channel: string;
  /** Slack's `scheduled_message_id`. */
  slackId: string;
  postAt: number;
}

/** Which of a workspace's scheduled messages are meant. Every field that is given must match. */
export interface ScheduledFilter {
  memberId?: string;
  connectionId?: string;
  identity?: Identity;
  conversation?: string;
}

export function scheduledMessageOf(receipt: Receipt): ScheduledMessage | undefined {
  const { channel, scheduled, at } = receipt.undo ?? {};
  return channel && scheduled ? { receipt, channel, slackId: scheduled, postAt: Number(at) } : undefined;
}

/** When a receipt's message is due, in milliseconds. It is null for any other write. */
export const POST_AT = sql<number>`(case when ${receipts.undo}->>'scheduled' is not null
  then (${receipts.undo}->>'at')::float8 end)`;

export const isPending = (core: Core) =>
  and(sql`${receipts.undo}->>'scheduled' is not null`, eq(receipts.state, "sent"), gt(POST_AT, core.now()));

export function matching(workspaceId: string, { memberId, connectionId, identity, conversation }: ScheduledFilter) {
  return and(
    eq(receipts.workspaceId, workspaceId),
    memberId === undefined ? undefined : eq(receipts.memberId, memberId),
    connectionId === undefined ? undefined : eq(receipts.connectionId, connectionId),
    identity === undefined ? undefined : eq(receipts.identity, identity),
    conversation === undefined ? undefined : eq(receipts.conversation, conversation),
  );
}

/** The messages that are still to post, soonest first. */
export async function listScheduled(
  core: Core,
  workspaceId: string,
  filter: ScheduledFilter = {},
): Promise<ScheduledMessage[]> {
  const found = await core.db
    .select()
    .from(receipts)
    .where(and(matching(workspaceId, filter), isPending(core)))
    .orderBy(asc(POST_AT), receipts.id);
  return found.flatMap((receipt) => scheduledMessageOf(receipt) ?? []);
}

/** Each message that Slack holds for this identity, by its `scheduled_message_id`. */
export async function scheduledAtSlack(core: Core, slack: SlackClient, channel?: string) {
  const held = new Map<string, { text?: string; post_at?: number }>();
  for (const team of await teamsOf(core, slack.workspace, slack)) {
    const args = { channel, team_id: team || undefined };
    for await (const page of pagesOf((cursor) => slack.call("chat.scheduledMessages.list", { ...args, cursor })))
      for (const message of page.scheduled_messages) held.set(String(message.id), message);
  }
  return held;
}

/** The token that scheduled a receipt's message. */
export const schedulerOf = ({ identity, memberId }: Receipt) => (identity === "me" && memberId ? memberId : "bot");
