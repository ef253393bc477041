import type { Ticket } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import { MINUTE } from "../../platform/time/durations.ts";
import type { SlackClient } from "../../tenancy/tokens/slack-client.ts";
import { findMessage } from "../messages/read.ts";
import { tsAt } from "../messages/ts.ts";

export const firstBlockId = ({ blocks }: SlackMessage) =>
  (blocks as { block_id?: string }[] | undefined)?.[0]?.block_id;

/** Looks for a card or question whose post was never acknowledged, by the ticket's ID in its first block. */
export async function findTicketMessage(bot: SlackClient, ticket: Ticket): Promise<string | undefined> {
  const oldest = tsAt(ticket.createdAt - MINUTE);
  const range = { channel: ticket.conversation ?? "", ts: ticket.threadTs ?? undefined, oldest, limit: 200 };
  const wanted = (message: SlackMessage) =>
    message.user === bot.workspace.botUserId && firstBlockId(message) === ticket.id;
  return (await findMessage(bot, range, wanted))?.ts;
}
