import { newId } from "../../platform/core/ids.ts";
import { loggable, Problem } from "../../platform/errors/problem.ts";
import { commitDelivery } from "../../platform/ledger/commit.ts";
import { saveProgress } from "../../platform/receipts/transitions.ts";
import { type Call, startCall } from "../contract/call.ts";
import { writeToolNamed } from "../contract/catalog.ts";
import { type Done, say, textIn } from "../contract/tool.ts";
import {
  idempotencyOf,
  intentOf,
  keyHashes,
  renewMatch,
  shortenMatches,
  UNFINISHED_MS,
} from "../receipts/idempotency.ts";
import { claim, once } from "../receipts/repeat.ts";
import type { PlaceOutcome } from "../receipts/reply.ts";
import { describeOutcomes, unknownPlace } from "../receipts/reply.ts";
import { runWrite } from "../receipts/run.ts";
import { orFailure } from "./failure.ts";

/** What a write to several places does in one of them: the arguments and plan of a call to that place alone. */
export interface Part {
  place: string;
  args: Record<string, unknown>;
  plan: unknown;
  /** When the agent made the call. */
  askedAt: number;
}

/** Gives a part its own call, and the ID of the receipt that it repeats or will have. */
async function preparePart(whole: Call, { place, args, plan, askedAt }: Part) {
  const { core, agent, identity } = whole;
  const tool = writeToolNamed(core, whole.tool.name);
  const options = { detach: true, ms: whole.deadline - performance.now() };
  const call = startCall(core, agent, tool, options).with({ identity });
  const resolved = { call, tool, args, plan, reach: tool.reach(plan), outgoing: tool.outgoing?.(plan) };
  const idempotency = { ...idempotencyOf(resolved), ...keyHashes(resolved), windowMs: UNFINISHED_MS };
  const repeated = await renewMatch(call, idempotency, askedAt);
  return { place, resolved, idempotency, id: repeated ?? newId("rcp"), isRepeat: repeated !== undefined };
}

type Prepared = Awaited<ReturnType<typeof preparePart>>;

async function runPart(
  wholeId: string,
  { place, resolved, idempotency, id, isRepeat }: Prepared,
): Promise<PlaceOutcome> {
  const { call, tool, plan } = resolved;
  let failed = true;
  const reply = await orFailure(call, async () => {
    // Whether it waits for a person was settled for the whole.
    const { reached } = await call.require({ ...resolved.reach, outgoing: resolved.outgoing });
    const decided = { ...resolved, decision: { verdict: "allow" as const, reasons: [], reached } };
    let refused = false;
    const reply = await once(resolved, idempotency, async () => {
      const intent = { ...intentOf(decided, idempotency, isRepeat ? undefined : id), detail: { partOf: wholeId } };
      if (!(await claim(call, intent, idempotency))) return undefined;
      const ran = await runWrite(call, tool, plan, intent.id, idempotency.windowMs);
      refused = ran.state === "failed";
      return ran.reply;
    });
    failed = refused;
    return reply;
  });
  const text = textIn(reply.content);
  if (failed) return { place, state: "unsent", text };
  return reply.receipt
    ? { place, state: "sent", receipt: reply.receipt, text }
    : unknownPlace(place, id, call.identity);
}

/**
 * Runs each part as a write of its own, with its own claim and receipt. The whole's receipt names them before any runs,
 * so that a repeat can report them and an undo can take them back after a crash too.
 */
export async function runParts(
  call: Call,
  receiptId: string,
  parts: Part[],
  { did, revised }: { did: string; revised?: boolean },
): Promise<Done> {
  const { core, agent } = call;
  const prepared = await Promise.all(parts.map((part) => preparePart(call, part)));
  const undoOf = (ids: string[]) => ({
    parts: ids.join(" "),
    places: parts.map(({ place }) => place).join("\n"),
    did,
    ...(revised && { revised: "true" }),
  });
  const openUntil = core.now() + UNFINISHED_MS;
  await saveProgress(call.core.db, receiptId, { undo: undoOf(prepared.map(({ id }) => id)), matchUntil: openUntil });
  const outcomes = await Promise.all(prepared.map((part) => runPart(receiptId, part)));
  if (outcomes.every(({ state }) => state === "unsent")) {
    const lines = outcomes.map(({ place, text }) => `[In ${place}:] ${text}`);
    throw new Problem("all_failed", `Every place failed.\n${lines.join("\n")}`);
  }

  const ids = prepared.map(({ id }, index) => outcomes[index]?.receipt ?? id);
  const { summary, lines } = describeOutcomes(undoOf(ids), outcomes);
  const done = { summary, more: say(...lines).content, undo: undoOf(ids) };
  if (outcomes.every(({ state }) => state === "sent")) {
    // If this is lost, the same words are a repeat for longer, which is safe.
    await shortenMatches(core, ids).catch((error) =>
      core.log.warn({ error: loggable(error) }, "claims were not shortened"),
    );
    return done;
  }
  for (const { state, receipt } of outcomes)
    if (state === "sent" && receipt) call.afterDelivery(() => commitDelivery(core, receipt, agent.connection.id));
  const unknown = !outcomes.some(({ state }) => state === "sent");
  return {
    ...done,
    incomplete: true,
    unknown,
    openUntil,
    repeatable: !revised && outcomes.some(({ state }) => state === "unsent"),
  };
}
