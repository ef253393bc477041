import { Refusal } from "../../policy/decide/refusal.ts";
import { holdWrite } from "../approvals/hold.ts";
import type { Decided, Parsed, Resolved } from "../contract/steps.ts";
import type { AnyWriteTool, Reply } from "../contract/tool.ts";
import type { Idempotency } from "../receipts/idempotency.ts";
import { idempotencyOf, intentOf, keyHashes } from "../receipts/idempotency.ts";
import { claim, once, repeatOf } from "../receipts/repeat.ts";
import { runWrite } from "../receipts/run.ts";
import { followTicket } from "../tickets/report.ts";
import { withSettledParts } from "./parts.ts";
import { decideCall, resolve } from "./resolve.ts";

/** The steps of a write: resolve, decide, then hold, or record and run. A repeat gets the first call's outcome. */
export async function performWrite(parsed: Parsed<AnyWriteTool>): Promise<Reply> {
  const byArguments = idempotencyOf(parsed);
  let resolved: Resolved<AnyWriteTool>;
  try {
    resolved = await resolve(parsed);
  } catch (error) {
    // The first call may be the very reason: its message is now deleted, or its time has passed.
    const repeat = error instanceof Refusal ? undefined : await repeatOf(parsed, byArguments);
    if (repeat) return repeat;
    throw error;
  }

  const idempotency = { ...byArguments, ...keyHashes(resolved) };
  return once(resolved, idempotency, async () => {
    const decided = await decideCall(await withSettledParts(resolved));
    return (decided.decision.verdict === "hold" ? hold : recordAndRun)(decided, idempotency);
  });
}

/** Undefined when the same write is already claimed. */
async function hold(decided: Decided<AnyWriteTool>, idempotency: Idempotency): Promise<Reply | undefined> {
  const ticketId = await holdWrite(decided, idempotency);
  return ticketId === undefined ? undefined : followTicket(decided.call, ticketId);
}

/** Undefined when the same write is already claimed. */
async function recordAndRun(decided: Decided<AnyWriteTool>, idempotency: Idempotency): Promise<Reply | undefined> {
  const { call, tool, plan } = decided;
  const intent = intentOf(decided, idempotency);
  if (!(await claim(call, intent, idempotency))) return undefined;
  const { reply, ticketId } = await runWrite(call, tool, plan, intent.id, idempotency.windowMs);
  return ticketId ? followTicket(call, ticketId) : reply;
}
