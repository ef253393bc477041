import { Problem } from "../../platform/errors/problem.ts";
import { commitEntry, type Entry, RUNNING_MS } from "../../platform/ledger/commit.ts";
import type { Call } from "../contract/call.ts";
import type { Parsed } from "../contract/steps.ts";
import type { AnyWriteTool, Reply } from "../contract/tool.ts";
import type { Idempotency } from "../receipts/idempotency.ts";
import { repeatOf } from "../receipts/repeat.ts";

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
