import { ledger, receipts, tickets } from "@belay/db";
import { eq } from "drizzle-orm";
import { RUNNING_MS } from "../../platform/ledger/commit.ts";
import { DAY } from "../../platform/time/durations.ts";
import { Refusal } from "../../policy/decide/refusal.ts";
import { approverOf } from "../../policy/decide/standing.ts";
import type { Decided } from "../contract/steps.ts";
import type { AnyWriteTool } from "../contract/tool.ts";
import type { Idempotency } from "../receipts/idempotency.ts";
import { intentOf } from "../receipts/idempotency.ts";
import { announce } from "../results/record.ts";
import { HELD_WRITE } from "../tickets/kind.ts";
import { countOpen, draftTicket, insertTicket, lockTickets } from "../tickets/store.ts";
import { describeWrite } from "./describe.ts";
import { postCard } from "./post-card.ts";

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
  // Should this replica die before the card is posted, the ticket's job posts it then.
  const remindAt = core.now() + RUNNING_MS;
  const fields = { kind: HELD_WRITE, people, expiresAt, remindAt, receiptId: intent.id };
  const draft = await draftTicket(core, agent, fields, held);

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
        // The claim is released when the ticket ends. This only bounds it.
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
    return insertTicket(core, tx, draft, Math.min(remindAt, draft.expiresAt));
  });
  if (!ticket) return undefined;
  announce(call, "held");
  if (agent.workspace.botUserId) await postCard(core, call.as("bot").slack, ticket, held);
  return ticket.id;
}
