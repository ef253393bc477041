import { setTimeout as sleep } from "node:timers/promises";
import { ledger, type Receipt, receipts } from "@belay/db";
import { and, arrayContains, eq, gt, inArray, not, notInArray } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { commitEntry, DELIVERY_DELAY_MS, type Entry } from "../../platform/ledger/commit.ts";
import { RUNNING_MS, stopMatching } from "../../platform/receipts/transitions.ts";
import { Refusal } from "../../policy/decide/refusal.ts";
import type { Call } from "../contract/call.ts";
import { madeByToolThat } from "../contract/catalog.ts";
import type { Parsed } from "../contract/steps.ts";
import type { AnyWriteTool, Reply } from "../contract/tool.ts";
import { deliveriesSaved } from "../results/delivery.ts";
import { announce, entryOf } from "../results/record.ts";
import { kindOf } from "../tickets/kind.ts";
import { followTicket } from "../tickets/report.ts";
import { getTicket } from "../tickets/store.ts";
import { editNotice } from "./edit-notice.ts";
import { findMatch, getReceipt, type Idempotency, REPEAT_WINDOW_MS } from "./idempotency.ts";
import { hasPart, partsOf } from "./parts.ts";
import { placeOutcomes, storedReply } from "./reply.ts";

/** The write that won the claim may fail before its receipt is read, and then this write tries again. */
const CLAIM_TRIES = 3;

/** The reply of `attempt`, which gives none when the same write is already claimed, or else that write's. */
export async function once(
  parsed: Parsed<AnyWriteTool>,
  idempotency: Idempotency,
  attempt: () => Promise<Reply | undefined>,
): Promise<Reply> {
  for (let tries = 0; tries < CLAIM_TRIES; tries++) {
    const reply = (await attempt()) ?? (await repeatOf(parsed, idempotency));
    if (reply) return reply;
  }
  throw new Problem("contended", "The same write is being tried several times at once. Try it once more.");
}

/** Commits a write's intent. False when the same write is already claimed. */
export function claim({ core }: Call, intent: Entry, { fingerprint, windowMs }: Idempotency): Promise<boolean> {
  return commitEntry(core, { claim: { fingerprint, matchUntil: intent.at + RUNNING_MS + windowMs }, ...intent });
}

async function hasLaterWrite(core: Core, receipt: Receipt): Promise<boolean> {
  if (!receipt.conversation) return false;
  // The other places of the same call, and its retries, say nothing else.
  const wholes = await core.db.select().from(receipts).where(hasPart(receipt));
  const same = wholes.flatMap(({ id, undo }) => [id, ...(undo?.parts?.split(" ") ?? [])]);
  const later = await core.db
    .select({ id: receipts.id })
    .from(receipts)
    // A receipt names its conversation only once it has succeeded.
    .innerJoin(ledger, eq(ledger.id, receipts.id))
    .where(
      and(
        eq(receipts.connectionId, receipt.connectionId),
        gt(receipts.at, receipt.at),
        notInArray(receipts.id, same),
        notInArray(receipts.state, ["failed", "undone"]),
        not(madeByToolThat(core, "silent")),
        arrayContains(ledger.conversations, [receipt.conversation]),
      ),
    )
    .limit(1);
  return later.length > 0;
}

async function wasDelivered(core: Core, receipt: Receipt): Promise<boolean> {
  if (receipt.delivered) return true;
  // Another replica may not have committed the delivery yet.
  await sleep(3 * DELIVERY_DELAY_MS);
  return (await getReceipt(core, receipt.workspaceId, receipt.id))?.delivered ?? false;
}

/**
 * The IDs of this receipt and its parts, where the agent was told that they succeeded and then wrote something else
 * there, so that it is not retrying.
 */
export async function superseded(core: Core, receipt: Receipt): Promise<string[]> {
  if (receipt.state !== "sent") return [];
  // Soon after a write that was left unfinished, the same call is its retry, whatever was said in between.
  const unfinished = receipt.matchUntil > core.now() + REPEAT_WINDOW_MS + RUNNING_MS;
  if (unfinished && core.now() < receipt.at + REPEAT_WINDOW_MS) return [];
  const ids: string[] = [];
  for (const part of await partsOf(core, receipt)) if (await hasLaterWrite(core, part)) ids.push(part.id);
  return ids.length > 0 && (await wasDelivered(core, receipt)) ? [receipt.id, ...ids] : [];
}

const LEAD = "A repeat of an earlier call, so nothing new was done. ";

/**
 * The earlier write that holds this one's claim, once it has ended. Undefined when there was none, or it failed or is
 * outdated. With `differs`, it only has the same key.
 */
export async function earlierWrite(
  { call, tool }: Parsed<AnyWriteTool>,
  idempotency: Idempotency,
): Promise<{ receipt: Receipt; differs: boolean } | undefined> {
  await deliveriesSaved(call.core);
  const match = await findMatch(call, idempotency);
  const receipt = match && (await outcomeOf(call, match));
  if (!receipt || receipt.state === "failed" || receipt.state === "undone") return undefined;
  // A write that changes a message is outdated only by another change to that message.
  const supersedable = !idempotency.keyed && !tool.changes && !receipt.ticketId;
  const outdated = supersedable ? await superseded(call.core, receipt) : [];
  if (!supersedable && (await isSpent(call.core, receipt, idempotency.keyed))) outdated.push(receipt.id);
  // A write to several places that was cut off runs again for those that it never reached. Each has its own claim.
  const cutOff = receipt.state !== "sent" && match.fingerprint === idempotency.fingerprint && !receipt.undo?.revised;
  if (cutOff && (await placeOutcomes(call.core, receipt))?.some(({ state }) => state === "unsent"))
    outdated.push(receipt.id);
  if (outdated.length > 0) {
    await stopMatching(call.core.db, inArray(receipts.id, outdated));
    return undefined;
  }
  const differs = match.fingerprint !== idempotency.fingerprint && match.contentHash !== idempotency.contentHash;
  return { receipt, differs };
}

/** Answers a repeat with the first call's receipt or ticket. Undefined when it is not one. */
export async function repeatOf(parsed: Parsed<AnyWriteTool>, idempotency: Idempotency): Promise<Reply | undefined> {
  const earlier = await earlierWrite(parsed, idempotency);
  if (earlier?.differs) throw keyReused(earlier.receipt);
  return earlier && replyToRepeat(parsed.call, earlier.receipt);
}

export async function replyToRepeat(call: Call, receipt: Receipt): Promise<Reply> {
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
    receipt = await getReceipt(core, match.workspaceId, match.id);
  }
  return receipt;
}
