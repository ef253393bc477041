import { allowances, ledger, type Ticket, tickets, type Workspace } from "@belay/db";
import { quote } from "@belay/markdown";
import { and, arrayContains, eq, isNull, sql } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { recordRefusedPress } from "../../platform/ledger/changes.ts";
import { HOUR } from "../../platform/time/durations.ts";
import type { Width } from "../../policy/decide/allowances.ts";
import { findMember } from "../../tenancy/members/facts.ts";
import { writeToolNamed } from "../contract/catalog.ts";
import { say } from "../contract/tool.ts";
import { HELD_WRITE } from "../tickets/kind.ts";
import { getTicket } from "../tickets/store.ts";
import { approveTicket, endTicket } from "../tickets/transitions.ts";
import type { Choice } from "./card.ts";
import { type Edits, revise } from "./revise.ts";

const ALLOWANCE_MS = 8 * HOUR;
export const NOTE_LIMIT = 2000;

const settled = () => new Problem("settled", "This has already been decided, or has expired.");

/** A held write that is this person's to decide. Anyone else's try is recorded. */
async function ownWrite(core: Core, workspace: Workspace, by: string, ticketId: string): Promise<Ticket> {
  const ticket = await getTicket(core, workspace.id, ticketId);
  if (ticket?.kind !== HELD_WRITE) throw settled();
  const member = await findMember(core, workspace.id, by);
  if (!ticket.people.includes(by) || (member && member.status !== "active")) {
    await recordRefusedPress(core, "ticket.decide", ticket, by, member);
    throw new Problem("forbidden", "Only the person whose agent this is can decide it.");
  }
  return ticket;
}

/** A held write that this person may decide now. */
export async function decidableWrite(core: Core, workspace: Workspace, by: string, ticketId: string): Promise<Ticket> {
  const ticket = await ownWrite(core, workspace, by, ticketId);
  if (ticket.state !== "waiting" || core.now() >= ticket.expiresAt) throw settled();
  return ticket;
}

/** A person's decision on a held write, from its card or page. Approving only commits that; a job does the rest. */
export async function decideWrite(
  core: Core,
  workspace: Workspace,
  by: string,
  ticketId: string,
  verdict: Edits & { choice: Choice; note?: string },
): Promise<void> {
  if (verdict.choice === "withdraw") return withdraw(core, await ownWrite(core, workspace, by, ticketId), by);
  const ticket = await decidableWrite(core, workspace, by, ticketId);
  if (verdict.choice !== "reject" && verdict.note?.trim()) {
    throw new Problem("note_unsent", "A note goes only with Reject. Clear it to approve, or reject.", "note");
  }
  const decided = await (verdict.choice === "reject"
    ? reject(core, ticket, by, verdict.note?.trim() ?? "")
    : approve(core, ticket, by, verdict.choice === "approve" ? undefined : verdict.choice, verdict));
  if (!decided) throw settled();
}

async function withdraw(core: Core, ticket: Ticket, by: string): Promise<void> {
  const reply = { ...say(`[${ticket.id} was cancelled by its approver, so nothing was done.]`), isError: true };
  if (ticket.state === "approved" && (await endTicket(core, ticket, { state: "cancelled", by, result: { reply } })))
    return;
  throw new Problem("too_late", "This is no longer waiting to be done, so it cannot be withdrawn.");
}

function reject(core: Core, ticket: Ticket, by: string, note: string): Promise<boolean> {
  if (note.length > NOTE_LIMIT) throw new Problem("too_long", `Keep the note within ${NOTE_LIMIT} characters.`, "note");
  const lead = `[${ticket.id} was rejected, so nothing was done. Do not try it again another way.${note && " Their note:"}]`;
  const reply = { ...say(lead, note && quote(note)), isError: true };
  return endTicket(core, ticket, { state: "rejected", by, result: { reply } });
}

async function approve(
  core: Core,
  ticket: Ticket,
  by: string,
  width: Width | undefined,
  edits: Edits,
): Promise<boolean> {
  const { workspaceId, connectionId } = ticket;
  const { held, record } = (await revise(core, ticket, edits)) ?? {};
  if (!held) return false;
  // "Allow here" does not mean where a message was left out.
  const kept = held.messages && writeToolNamed(core, held.tool).reach(held.plan).conversations;
  const waived = ((width && held.offers[width]?.allowances) || []).filter(
    ({ destination }) => !kept || !destination || kept.includes(destination),
  );
  const left = waived.length > 0 ? width : undefined;
  return approveTicket(core, ticket, by, { ...held, approvedAt: core.now() }, async (tx) => {
    const how = JSON.stringify({
      edited: held.edited,
      allowHere: left === "here" || undefined,
      alwaysAllow: left === "always" || undefined,
    });
    await tx
      .update(ledger)
      .set({ approver: by, detail: sql`coalesce(${ledger.detail}, '{}') || ${how}::text::jsonb` })
      .where(eq(ledger.id, ticket.receiptId ?? ""));
    await record?.(tx, by);
    if (left) {
      const expiresAt = core.now() + ALLOWANCE_MS;
      await tx
        .insert(allowances)
        .values(waived.map((allowance) => ({ ...allowance, workspaceId, connectionId, expiresAt })))
        .onConflictDoUpdate({
          target: [allowances.connectionId, allowances.reason, allowances.destination],
          set: { expiresAt },
        });
    }
  });
}

/** Ends the keys' writes that await someone who may not approve them. */
export async function cancelHeldFor(core: Core, workspaceId: string, slackUserId: string): Promise<void> {
  const heldForKey = and(eq(tickets.kind, HELD_WRITE), eq(tickets.state, "waiting"), isNull(tickets.memberId));
  const held = await core.db
    .select()
    .from(tickets)
    .where(and(eq(tickets.workspaceId, workspaceId), heldForKey, arrayContains(tickets.people, [slackUserId])));
  for (const ticket of held) {
    const text = `[${ticket.id} was cancelled, and nothing was done: this key's approver is a guest or has lost access.]`;
    await endTicket(core, ticket, { state: "cancelled", result: { reply: { ...say(text), isError: true } } });
  }
}
