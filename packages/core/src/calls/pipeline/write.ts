import { holdWrite } from "../approvals/hold.ts";
import { newId } from "../../platform/core/ids.ts";
import { commitEntry } from "../../platform/ledger/commit.ts";
import { decide } from "../../policy/decide/decide.ts";
import { loadHistory } from "../../policy/facts/facts.ts";
import { approvalOf } from "../../policy/decide/standing.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { keyHashes, type Once, onceFor, RUNNING_MS } from "../receipts/idempotency.ts";
import { repeatOf } from "../receipts/repeat.ts";
import { runWrite } from "../receipts/run.ts";
import { followTicket } from "../tickets/report.ts";
import type { AnyWriteTool, Reply } from "../contract/tool.ts";
import { type Call, Refusal, unlessRefused } from "../contract/call.ts";
import { entryOf } from "../results/record.ts";

/** resolve, decide, then hold, or record the intent and run. A repeat gets the first call's receipt or ticket. */
export async function performWrite(call: Call, tool: AnyWriteTool, args: Record<string, unknown>): Promise<Reply> {
  let once = onceFor(call, args);
  let plan: unknown;
  try {
    plan = await tool.resolve(call, args);
  } catch (error) {
    // The first call may be the very reason: its message is now deleted, or its time has passed.
    const repeat = error instanceof Refusal ? undefined : await repeatOf(call, tool, once);
    if (repeat) return repeat;
    throw error;
  }

  if (once.keyed) once = { ...once, ...keyHashes(call, args, tool.effect(plan)) };
  // The claim that beat this one can end in failure before it is looked at, and then this one has its turn.
  for (let turn = 0; turn < 3; turn++) {
    const reply = (await attempt(call, tool, args, plan, once)) ?? (await repeatOf(call, tool, once));
    if (reply) return reply;
  }
  throw new Problem("contended", "The same write is being tried several times at once. Try it once more.");
}

/** Undefined when the database says that the same write is already claimed. */
async function attempt(
  call: Call,
  tool: AnyWriteTool,
  args: Record<string, unknown>,
  plan: unknown,
  once: Once,
): Promise<Reply | undefined> {
  const facing = await call.caseOf(tool.effect(plan));
  call.facing = facing;
  if (approvalOf(call.agent) !== "never") Object.assign(facing.facts, await loadHistory(call.core, call.agent));
  const decision = unlessRefused(decide(facing));
  const id = newId("rcp");
  const entry = entryOf(call, "unknown", decision, decision.reached);
  const intent = {
    ...entry,
    id,
    receiptId: id,
    durationMs: null,
    keyHash: once.keyHash,
    contentHash: once.contentHash,
  };

  if (decision.verdict === "hold") {
    const ticketId = await holdWrite(call, { tool, intent, once, args, plan, effect: facing.effect, decision });
    return ticketId === undefined ? undefined : followTicket(call, ticketId);
  }
  const claim = { fingerprint: once.fingerprint, matchUntil: intent.at + RUNNING_MS + once.windowMs };
  if (!(await commitEntry(call.core, { ...intent, claim }))) return undefined;
  const { reply, ticketId } = await runWrite(call, tool, plan, id, once.windowMs);
  return ticketId ? followTicket(call, ticketId) : reply;
}
