import { Problem } from "../../platform/errors/problem.ts";
import { type Call, startCall } from "../contract/call.ts";
import { writeToolNamed } from "../contract/catalog.ts";
import { type Done, type Reply, say, textIn } from "../contract/tool.ts";
import { idempotencyOf, intentOf, keyHashes, renewMatch } from "../receipts/idempotency.ts";
import { runWrite } from "../receipts/run.ts";
import { orFailure } from "./failure.ts";
import { claim, once } from "./once.ts";

/** What a write to several places does in one of them: the arguments and plan of a call to that place alone. */
export interface Part {
  place: string;
  args: Record<string, unknown>;
  plan: unknown;
  /** When the agent made the call. */
  askedAt: number;
}

/** `failed` means that it certainly did not happen. */
async function runPart(
  whole: Call,
  wholeId: string,
  { args, plan, askedAt }: Part,
): Promise<Reply & { failed: boolean }> {
  const { core, agent, identity } = whole;
  const tool = writeToolNamed(core, whole.tool.name);
  const call = startCall(core, agent, tool, { detach: true, ms: whole.deadline - performance.now() }).with({
    identity,
  });
  let failed = true;
  const reply = await orFailure(call, async () => {
    const resolved = { call, tool, args, plan, reach: tool.reach(plan), outgoing: tool.outgoing?.(plan) };
    const idempotency = { ...idempotencyOf(resolved), ...keyHashes(resolved) };
    // Whether it waits for a person was settled for the whole.
    const { reached } = await call.require({ ...resolved.reach, outgoing: resolved.outgoing });
    const decided = { ...resolved, decision: { verdict: "allow" as const, reasons: [], reached } };
    await renewMatch(call, idempotency, askedAt);
    let refused = false;
    const reply = await once(resolved, idempotency, async () => {
      const intent = { ...intentOf(decided, idempotency), detail: { partOf: wholeId } };
      if (!(await claim(call, intent, idempotency))) return undefined;
      const ran = await runWrite(call, tool, plan, intent.id, idempotency.windowMs);
      refused = ran.state === "failed";
      return ran.reply;
    });
    failed = refused;
    return reply;
  });
  return { ...reply, failed };
}

/** Runs each part as a write of its own, with its own claim and receipt. The whole's receipt undoes them all. */
export async function runParts(call: Call, receiptId: string, parts: Part[], did: string): Promise<Done> {
  const outcomes = await Promise.all(
    parts.map(async (part) => ({ place: part.place, ...(await runPart(call, receiptId, part)) })),
  );
  const lines = outcomes.map(({ place, receipt, content }) => {
    const text = textIn(content);
    return receipt ? text : `[In ${place}:] ${text}`;
  });
  if (outcomes.every(({ failed }) => failed))
    throw new Problem("all_failed", `Every place failed.\n${lines.join("\n")}`);

  const done = outcomes.filter(({ receipt }) => receipt);
  const incomplete = done.length < parts.length;
  const listed = done.map(({ place, receipt }) => `${place} (${receipt})`).join(", ");
  const again = incomplete && "[The same call again tries only the places that failed]";
  return {
    summary: `${did} ${done.length} of ${parts.length} places${listed && `: ${listed}`}.`,
    more: say(...lines, again).content,
    undo: done.length > 0 ? { parts: done.map(({ receipt }) => receipt).join(" ") } : undefined,
    incomplete,
    repeatable: incomplete,
  };
}
