import type { Ticket } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import { MINUTE } from "../../platform/time/durations.ts";
import type { SlackClient } from "../../tenancy/tokens/slack-client.ts";
import { fetchMessages } from "../conversations/fetch-messages.ts";

export const firstBlockId = ({ blocks }: SlackMessage) =>
  (blocks as { block_id?: string }[] | undefined)?.[0]?.block_id;

/** Looks for a card or question whose post was never acknowledged, by the ticket's ID in its first block. */
export async function findTicketMessage(bot: SlackClient, ticket: Ticket): Promise<string | undefined> {
  const oldest = ((ticket.createdAt - MINUTE) / 1000).toFixed(6);
  const range = { channel: ticket.conversation ?? "", ts: ticket.threadTs ?? undefined, oldest, limit: 200 };
  const wanted = (message: SlackMessage) =>
    message.user === bot.workspace.botUserId && firstBlockId(message) === ticket.id;
  const method = ticket.threadTs ? "conversations.replies" : "conversations.history";
  return (await fetchMessages(bot, method, range, wanted)).messages.find(wanted)?.ts;
}
