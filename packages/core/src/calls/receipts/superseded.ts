import { setTimeout as sleep } from "node:timers/promises";
import { ledger, type Receipt, receipts } from "@belay/db";
import { and, arrayContains, eq, gt, notInArray } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { DELIVERY_DELAY_MS, RUNNING_MS } from "../../platform/ledger/commit.ts";
import { REPEAT_WINDOW_MS } from "./idempotency.ts";
import { hasPart, partsOf } from "./parts.ts";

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
        notInArray(receipts.tool, ["slack_undo", "slack_mark_read"]),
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
  const [fresh] = await core.db.select().from(receipts).where(eq(receipts.id, receipt.id));
  return fresh?.delivered ?? false;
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
