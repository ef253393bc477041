import type { Db, Ticket } from "@belay/db";
import { ledger, receipts, tickets } from "@belay/db";
import { and, eq } from "drizzle-orm";
import { RUNNING_MS } from "../../platform/ledger/commit.ts";
import { DAY } from "../../platform/time/durations.ts";
import { Refusal } from "../../policy/decide/refusal.ts";
import { approverOf } from "../../policy/decide/standing.ts";
import type { Call } from "../contract/call.ts";
import type { Decided } from "../contract/steps.ts";
import type { AnyWriteTool, Preview } from "../contract/tool.ts";
import type { Idempotency } from "../receipts/idempotency.ts";
import { intentOf } from "../receipts/idempotency.ts";
import { announce, entryOf } from "../results/record.ts";
import { HELD_WRITE } from "../tickets/kind.ts";
import { countOpen, draftTicket, endTicket, insertTicket, lockTickets } from "../tickets/store.ts";
import type { DecidedWrite } from "./describe.ts";
import { describeDecision, describeWrite } from "./describe.ts";
import type { Held } from "./held.ts";
import { postCard } from "./post-card.ts";

const HELD_AT_ONCE = 25;

async function draftHeld({ core, agent }: Call, receiptId: string, held: Held, { until = Infinity }: Preview) {
  // Should this replica die before the card is posted, the ticket's job posts it then.
  const remindAt = core.now() + RUNNING_MS;
  const expiresAt = Math.min(core.now() + DAY, until);
  const fields = { kind: HELD_WRITE, people: [approverOf(agent) ?? ""], expiresAt, remindAt, receiptId };
  const draft = await draftTicket(core, agent, fields, held);
  return {
    // The claim is released when the ticket ends. `matchUntil` only bounds it.
    claim: { ticketId: draft.id, matchUntil: expiresAt + DAY },
    insert: (tx: Db) => insertTicket(core, tx, draft, Math.min(remindAt, draft.expiresAt)),
  };
}

async function sendCard(call: Call, ticket: Ticket, held: Held): Promise<void> {
  if (call.workspace.botUserId) await postCard(call.core, call.as("bot").slack, ticket, held);
}

/** Turns a write into a ticket and sends its card. Undefined when the same write is already claimed. */
export async function holdWrite(decided: Decided<AnyWriteTool>, idempotency: Idempotency): Promise<string | undefined> {
  const { call, tool, plan } = decided;
  const { core, agent } = call;
  const intent = intentOf(decided, idempotency);
  const preview = tool.preview?.(plan) ?? {};
  const held = await describeWrite(decided, preview, idempotency.windowMs);
  const { claim, insert } = await draftHeld(call, intent.id, held, preview);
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
        ...claim,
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
    return insert(tx);
  });
  if (!ticket) return undefined;
  announce(call, "held");
  await sendCard(call, ticket, held);
  return ticket.id;
}

/**
 * Moves an approved write to a new ticket with a new card. The old ticket ends, so that a late press on its card
 * approves nothing.
 */
export async function holdAgain(decided: DecidedWrite, old: Ticket, approved: Held): Promise<void> {
  const { call, tool, plan, decision } = decided;
  const id = old.receiptId ?? "";
  const preview = tool.preview?.(plan) ?? {};
  const held = { ...approved, ...(await describeDecision(decided, preview)), plan, paused: false };
  const { claim, insert } = await draftHeld(call, id, held, preview);
  const { reasons, conversationKinds } = entryOf(call, "held", decision, decision.reached);
  let ticket: Ticket | undefined;
  async function handOver(tx: Db) {
    const stillHeld = and(eq(receipts.id, id), eq(receipts.state, "held"));
    if ((await tx.update(receipts).set(claim).where(stillHeld).returning({ id: receipts.id })).length === 0)
      return false;
    await tx.update(ledger).set({ approver: null, reasons, conversationKinds }).where(eq(ledger.id, id));
    ticket = await insert(tx);
    return true;
  }
  await endTicket(call.core, old, { state: "cancelled", result: { next: claim.ticketId }, handOver });
  if (ticket) await sendCard(call, ticket, held);
}
