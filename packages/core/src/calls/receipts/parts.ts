import { type Receipt, receipts } from "@belay/db";
import { and, eq, inArray, sql } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { markUndone, stopMatching } from "../../platform/receipts/transitions.ts";

/** The receipts of each place, for the receipt of a write to several. Any other receipt is its own only part. */
export async function partsOf(core: Core, receipt: Receipt): Promise<Receipt[]> {
  const ids = receipt.undo?.parts?.split(" ");
  return ids ? core.db.select().from(receipts).where(inArray(receipts.id, ids)).orderBy(receipts.id) : [receipt];
}

/** A condition for the writes to several places of which this receipt is a part. A retry makes a second one. */
export const hasPart = ({ id, connectionId }: Receipt) =>
  and(eq(receipts.connectionId, connectionId), sql`strpos(${receipts.undo}->>'parts', ${id}) > 0`);

/** Records that a write was taken back. No repeat then matches it, or a write to several places that it was part of. */
export async function recordUndo(core: Core, id: string): Promise<void> {
  const [part] = await markUndone(core.db, id);
  for (const whole of part ? await stopMatching(core.db, hasPart(part)) : []) {
    const undone = (await partsOf(core, whole)).every(({ state }) => state === "undone" || state === "failed");
    if (undone) await markUndone(core.db, whole.id);
  }
}
