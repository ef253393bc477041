import { setTimeout as sleep } from "node:timers/promises";
import { ledger, type Receipt, receipts } from "@belay/db";
import { and, arrayContains, eq, gt, ne, notInArray } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { DELIVERY_DELAY_MS } from "../../platform/ledger/commit.ts";

/** Whether the agent heard that this write succeeded and then wrote something else there, so that it is not retrying. */
export async function isSuperseded(core: Core, receipt: Receipt): Promise<boolean> {
  if (receipt.state !== "sent" || !receipt.conversation) return false;
  const [later] = await core.db
    .select({ id: receipts.id })
    .from(receipts)
    // A receipt names its conversation only once it has succeeded.
    .innerJoin(ledger, eq(ledger.id, receipts.id))
    .where(
      and(
        eq(receipts.connectionId, receipt.connectionId),
        gt(receipts.at, receipt.at),
        notInArray(receipts.state, ["failed", "undone"]),
        ne(receipts.tool, "slack_undo"),
        arrayContains(ledger.conversations, [receipt.conversation]),
      ),
    )
    .limit(1);
  if (!later) return false;
  if (receipt.delivered) return true;
  // Another replica may not have committed the delivery yet.
  await sleep(3 * DELIVERY_DELAY_MS);
  const [fresh] = await core.db.select().from(receipts).where(eq(receipts.id, receipt.id));
  return fresh?.delivered ?? false;
}
