import { receipts } from "@belay/db";
import { saveProgress } from "../../platform/receipts/transitions.ts";
import type { Call } from "../contract/call.ts";
import { getReceipt } from "./idempotency.ts";

/** A value that a write replaced. Undo puts `before` back only while `after` is still there. */
export interface Replaced<Value> {
  before: Value;
  after: Value;
}

/** People wrote these words, so they are encrypted, unlike the rest of a receipt. */
export async function keepReplaced<Value>({ core }: Call, receiptId: string, value: Replaced<Value>): Promise<void> {
  const replaced = await core.vault.seal(receipts.replaced, receiptId, JSON.stringify(value));
  await saveProgress(core.db, receiptId, { replaced });
}

export async function replacedBy<Value>({ core, workspace }: Call, receiptId: string): Promise<Replaced<Value>> {
  const receipt = await getReceipt(core, workspace.id, receiptId);
  return JSON.parse(await core.vault.open(receipts.replaced, receiptId, receipt?.replaced ?? ""));
}
