import { setTimeout as sleep } from "node:timers/promises";
import { type Receipt, receipts } from "@belay/db";
import { eq, inArray } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { commitEntry, RUNNING_MS } from "../../platform/ledger/commit.ts";
import { Refusal } from "../../policy/decide/refusal.ts";
import type { Call } from "../contract/call.ts";
import type { Parsed } from "../contract/steps.ts";
import type { AnyWriteTool, Reply } from "../contract/tool.ts";
import { deliveriesSaved } from "../results/delivery.ts";
import { announce, entryOf } from "../results/record.ts";
import { kindOf } from "../tickets/kind.ts";
import { followTicket } from "../tickets/report.ts";
import { getTicket } from "../tickets/store.ts";
import { editNotice } from "./edit-notice.ts";
import { findMatch, type Idempotency } from "./idempotency.ts";
import { placeOutcomes, storedReply } from "./reply.ts";
import { superseded } from "./superseded.ts";

const LEAD = "A repeat of an earlier call, so nothing new was done. ";

/** Answers a repeat with the first call's receipt or ticket. Undefined when there was none, or it failed. */
export async function repeatOf(
  { call, tool }: Parsed<AnyWriteTool>,
  idempotency: Idempotency,
): Promise<Reply | undefined> {
  await deliveriesSaved(call.core);
  const match = await findMatch(call, idempotency);
  const receipt = match && (await outcomeOf(call, match));
  if (!receipt || receipt.state === "failed" || receipt.state === "undone") return undefined;
  // A write that changes a message is outdated only by another change to that message.
  const supersedable = !idempotency.keyed && !tool.changes && !receipt.ticketId;
  const outdated = supersedable ? await superseded(call.core, receipt) : [];
  if (!supersedable && (await isSpent(call.core, receipt, idempotency.keyed))) outdated.push(receipt.id);
  // A write to several places that was cut off runs again for those that it never reached. Each has its own claim.
  const cutOff = receipt.state !== "sent" && match.fingerprint === idempotency.fingerprint;
  if (cutOff && (await placeOutcomes(call.core, receipt))?.some(({ state }) => state === "unsent"))
    outdated.push(receipt.id);
  if (outdated.length > 0) {
    await call.core.db.update(receipts).set({ fingerprint: null }).where(inArray(receipts.id, outdated));
    return undefined;
  }
  if (match.fingerprint !== idempotency.fingerprint && match.contentHash !== idempotency.contentHash)
    throw keyReused(receipt);
  const repeat = call.with({ identity: receipt.identity });
  await commitEntry(call.core, { ...entryOf(repeat, "repeat"), receiptId: receipt.id });
  announce(repeat, "repeat");
  if (receipt.ticketId) return followTicket(repeat, receipt.ticketId, `[${LEAD.trim()}]`);
  const reply = await storedReply(call.core, receipt, LEAD);
  reply.content.push(...(await editNotice(call.core, receipt.workspaceId, receipt.id)));
  return reply;
}

function keyReused({ id, summary, ticketId }: Receipt): Refusal {
  const first = summary ?? (ticketId ? `It has ticket ${ticketId}.` : "Its outcome is unknown.");
  const text =
    `This "key" already names a different write there, so nothing new was done. The first: ${first} ` +
    `Its receipt is ${id}. If this is meant as another message, give it a new key.`;
  return new Refusal({ code: "key_reused", text });
}

/** A question's claim lasts as long as it might stay open, so whether it still is must be asked of its ticket. */
async function isSpent(core: Core, receipt: Receipt, keyed: boolean): Promise<boolean> {
  if (receipt.state === "held" || !receipt.ticketId) return false;
  const ticket = await getTicket(core, receipt.workspaceId, receipt.ticketId);
  const matches = ticket && kindOf(core, ticket).matchesRepeat?.(core, ticket, keyed);
  return matches === undefined ? receipt.state === "sent" : !matches;
}

/** Waits for a write that is still running. It polls, so that the many writes that are never repeated pay nothing. */
async function outcomeOf(call: Call, match: Receipt): Promise<Receipt | undefined> {
  const { core } = call;
  let receipt: Receipt | undefined = match;
  for (let pause = 25; receipt?.state === "running" && !receipt.ticketId; pause = Math.min(pause * 2, 1000)) {
    const over = core.now() - receipt.at >= RUNNING_MS || performance.now() + pause >= call.deadline;
    if (over || core.draining.aborted || call.options.signal?.aborted) break;
    await sleep(pause);
    [receipt] = await core.db.select().from(receipts).where(eq(receipts.id, match.id));
  }
  return receipt;
}
