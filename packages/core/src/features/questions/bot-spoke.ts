import type { Ticket } from "@belay/db";
import { receipts } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import { and, eq, gt, inArray, lt } from "drizzle-orm";
import { firstBlockId } from "../../calls/tickets/find-message.ts";
import type { History } from "../../calls/tickets/kind.ts";
import type { Core } from "../../platform/core/core.ts";
import type { SlackClient } from "../../tenancy/tokens/slack-client.ts";
import { parentTsOf } from "../listening/history.ts";
import { reminderId, WHICH_PROMPT } from "./message.ts";

/**
 * Whether the bot said anything between a question and a reply that the reply could be meant for: another agent's
 * message, another question, an approval card. It goes by Slack's history, since events get lost.
 */
export async function botSpokeBetween(
  core: Core,
  bot: SlackClient,
  ticket: Ticket,
  reply: SlackMessage,
  history: History,
) {
  const thread = parentTsOf(reply);
  const asked = ticket.ts ?? "";
  const intervenes = (message: SlackMessage) =>
    message.user === bot.workspace.botUserId &&
    message.ts > asked &&
    message.ts < reply.ts &&
    (!thread || parentTsOf(message) === thread) &&
    ![WHICH_PROMPT, reminderId(ticket)].includes(firstBlockId(message) ?? "");
  if (!history.complete || history.messages.some(intervenes)) return true;
  // History leaves out other threads, and what has been deleted since.
  const sent = and(
    eq(receipts.workspaceId, ticket.workspaceId),
    eq(receipts.conversation, ticket.conversation ?? ""),
    gt(receipts.subject, `${ticket.conversation}/${asked}`),
    lt(receipts.subject, `${ticket.conversation}/${reply.ts}`),
    eq(receipts.identity, "bot"),
    inArray(receipts.tool, ["slack_post_message", "slack_reply_thread"]),
    thread ? eq(receipts.threadTs, thread) : undefined,
  );
  return (await core.db.$count(receipts, sent)) > 0;
}
