import { ledger, receipts, type Ticket, tickets } from "@belay/db";
import { eq } from "drizzle-orm";
import { loggable } from "../../platform/errors/problem.ts";
import { DAY } from "../../platform/time/durations.ts";
import { Refusal } from "../../policy/decide/refusal.ts";
import { approverOf } from "../../policy/decide/standing.ts";
import type { Call } from "../contract/call.ts";
import type { Decided } from "../contract/steps.ts";
import type { AnyWriteTool } from "../contract/tool.ts";
import { NO_PREVIEWS } from "../conversations/blocks.ts";
import type { Idempotency } from "../receipts/idempotency.ts";
import { intentOf } from "../receipts/idempotency.ts";
import { announce } from "../results/record.ts";
import { HELD_WRITE } from "../tickets/kind.ts";
import { countOpen, draftTicket, insertTicket, lockTickets, placeTicket } from "../tickets/store.ts";
import { cardMessage } from "./card.ts";
import { describeWrite } from "./describe.ts";
import type { Held } from "./held.ts";

const HELD_AT_ONCE = 25;

/** Turns a write into a ticket and sends its card. Undefined when the same write is already claimed. */
export async function holdWrite(decided: Decided<AnyWriteTool>, idempotency: Idempotency): Promise<string | undefined> {
  const { call, tool, plan } = decided;
  const { core, agent } = call;
  const intent = intentOf(decided, idempotency);
  const preview = tool.preview?.(plan) ?? {};
  const held = await describeWrite(decided, preview, idempotency.windowMs);
  const expiresAt = Math.min(core.now() + DAY, preview.until ?? Number.POSITIVE_INFINITY);
  const people = [approverOf(agent) ?? ""];
  const draft = await draftTicket(core, agent, { kind: HELD_WRITE, people, expiresAt, receiptId: intent.id }, held);

  const ticket = await core.db.transaction(async (tx) => {
    await lockTickets(tx, agent.workspace.id);
    const claimed = await tx
      .insert(receipts)
      .values({
        ...intent,
        connectionId: agent.connection.id,
        identity: call.identity,
        state: "held",
        fingerprint: idempotency.fingerprint,
        // The ticket's end lets go of the claim. This only bounds it.
        matchUntil: expiresAt + DAY,
        ticketId: draft.id,
      })
      .onConflictDoNothing()
      .returning({ id: receipts.id });
    if (claimed.length === 0) return undefined;
    if (
      (await countOpen(tx, eq(tickets.connectionId, agent.connection.id), eq(tickets.kind, HELD_WRITE))) >= HELD_AT_ONCE
    ) {
      const text = `${HELD_AT_ONCE} writes of this connection already await approval. Wait for them, or cancel some with slack_wait.`;
      throw new Refusal({ code: "too_many_held", text });
    }
    await tx.insert(ledger).values({ ...intent, outcome: "held" });
    return insertTicket(core, tx, draft);
  });
  if (!ticket) return undefined;
  announce(call, "held");
  await postCard(call, ticket, held).catch((error) =>
    core.log.warn({ error: loggable(error) }, "a card was not posted"),
  );
  return ticket.id;
}

/** Without a card the ticket still waits, on its page. */
async function postCard(call: Call, ticket: Ticket, held: Held): Promise<void> {
  if (!call.workspace.botUserId) return;
  const bot = call.as("bot").slack;
  const { channel } = await bot.call("conversations.open", { users: ticket.people[0] ?? "" });
  const card = cardMessage(call.core, call.workspace, ticket, held);
  const { ts } = await bot.call("chat.postMessage", { channel: channel.id, ...card, ...NO_PREVIEWS });
  await placeTicket(call.core, ticket, channel.id, ts);
}
