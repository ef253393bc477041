import { type Identity, receipts } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import { and, eq } from "drizzle-orm";
import type { Call } from "../../calls/contract/call.ts";
import { madeByToolThat } from "../../calls/contract/catalog.ts";
import { findPlace, messageLink, type Place, resolveConversation, tsOf } from "../../calls/conversations/places.ts";
import { fetchMessage } from "../../calls/messages/read.ts";
import { receiptsOf } from "../../calls/receipts/idempotency.ts";
import { Problem } from "../../platform/errors/problem.ts";

export interface OwnMessage {
  identity: Identity;
  place: Place;
  ts: string;
  link: string;
  othersMessage: boolean;
  /** Belay posted it. */
  posted?: boolean;
}

/**
 * Finds a message to change, and the identity that wrote it. The bot's messages are the caller's only
 * by a receipt, which cards and questions never have. A Slack admin's token could delete anyone's, so `me` is checked too.
 */
export async function resolveOwnMessage(
  received: Call,
  args: { channel: string; messageTs?: string; as?: Identity },
): Promise<OwnMessage & { message?: SlackMessage }> {
  const found = await findPlace(received, args.channel, false);
  const ts = tsOf("messageTs", args.messageTs, found);
  const [receipt] = await received.core.db
    .select({ identity: receipts.identity, threadTs: receipts.threadTs })
    .from(receipts)
    .where(
      and(
        receiptsOf(received.agent),
        eq(receipts.subject, `${found.id}/${ts}`),
        madeByToolThat(received.core, "posts"),
      ),
    );
  if (receipt && args.as && args.as !== receipt.identity) {
    throw new Problem("wrong_identity", `That message was written as "${receipt.identity}". Leave "as" out.`, "as");
  }
  const identity = receipt?.identity ?? received.identity;
  const call = received.with({ identity });
  const place = await resolveConversation(call, found.id, false);
  const asMe = !receipt && identity === "me";
  const message = asMe ? await fetchMessage(call, place.id, ts) : undefined;
  const own = receipt !== undefined || (message !== undefined && message.user === call.member?.slackUserId);
  const link = messageLink(call.workspace, place.id, ts, receipt?.threadTs ?? message?.thread_ts);
  return { identity, place, ts, link, othersMessage: !own, posted: receipt !== undefined, message };
}
