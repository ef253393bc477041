import { ledger, type RelayRun, receipts } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import { and, arrayContains, eq, gte, notInArray } from "drizzle-orm";
import { fetchMessages } from "../../calls/conversations/fetch-messages.ts";
import type { Core } from "../../platform/core/core.ts";
import { MINUTE } from "../../platform/time/durations.ts";
import type { SlackClient } from "../../tenancy/tokens/slack-client.ts";
import { msOf, parentTsOf } from "../listening/history.ts";
import { typedByHand } from "../listening/human.ts";

/** An event proves only that its sender has the app's secret. This gives the member's message as Slack has it. */
export async function readBack(core: Core, bot: SlackClient, run: RelayRun, ts: string) {
  const range = { channel: run.conversation, ts: run.threadTs, oldest: ts, latest: ts, inclusive: true };
  const isIt = (message: SlackMessage) => message.ts === ts;
  const { messages } = await fetchMessages(bot, "conversations.replies", range, isIt);
  const message = await typedByHand(core, bot.workspace, messages.find(isIt));
  return message?.user === run.person && parentTsOf(message) === run.threadTs ? message : undefined;
}

/** Writes that change no message that is already there. What these post carries the app's marks. */
const NOT_EDITS = ["slack_post_message", "slack_reply_thread", "slack_add_reaction", "slack_mark_read"];

/** Slack may leave no mark on what an agent edits as the member, so Belay's own records are asked too. */
export async function agentWroteSince(core: Core, run: RelayRun, ts: string): Promise<boolean> {
  const [write] = await core.db
    .select({ id: receipts.id })
    .from(receipts)
    .innerJoin(ledger, eq(ledger.id, receipts.id))
    .where(
      and(
        eq(ledger.workspaceId, run.workspaceId),
        arrayContains(ledger.conversations, [run.conversation]),
        eq(receipts.identity, "me"),
        notInArray(receipts.state, ["held", "failed"]),
        notInArray(receipts.tool, NOT_EDITS),
        gte(receipts.at, msOf(ts) - MINUTE),
      ),
    )
    .limit(1);
  return write !== undefined;
}
