import { ledger, type Receipt, receipts, type Ticket, tickets } from "@belay/db";
import { and, eq } from "drizzle-orm";
import type { AgentConnection, Core } from "../../platform/core/core.ts";
import { isFinal } from "../../platform/errors/is-final.ts";
import { RUNNING_MS } from "../../platform/ledger/commit.ts";
import { MINUTE, SECOND } from "../../platform/time/durations.ts";
import { Refusal } from "../../policy/decide/refusal.ts";
import type { Decision } from "../../policy/decide/types.ts";
import { tokenOf } from "../../tenancy/tokens/store.ts";
import { startCall } from "../contract/call.ts";
import { writeToolNamed } from "../contract/catalog.ts";
import { type Reply, say } from "../contract/tool.ts";
import { fetchMessage } from "../conversations/places.ts";
import { editNoticeOf } from "../receipts/edit-notice.ts";
import { receiptReply, runWrite } from "../receipts/run.ts";
import { explain } from "../results/explain.ts";
import { reasonCode } from "../results/record.ts";
import { showTicket } from "../tickets/job.ts";
import { endTicket } from "../tickets/store.ts";
import { type Held, heldOf } from "./held.ts";

/** An approval that came just in time still runs, but not one that has waited through a long outage. */
const GRACE_MS = 10 * MINUTE;
const PAUSED_POLL_MS = 10 * SECOND;

/**
 * Runs the stored call once, after deciding again. It picks up wherever a dead replica left off, going by the receipt.
 * Gives when to look at the ticket next, or nothing if it is to expire.
 */
export async function runApproved(
  core: Core,
  agent: AgentConnection | undefined,
  ticket: Ticket,
): Promise<number | undefined> {
  const held = await heldOf(core, ticket);
  const id = ticket.receiptId ?? "";
  const finish = async (reply: Reply, more: { next?: string | null; refusal?: string } = {}) => {
    if (!more.refusal) reply.content.push(...editNoticeOf(held));
    const result = more.next ? { next: more.next } : { reply };
    const state = reply.isError && !more.next ? "failed" : "done";
    await endTicket(core, ticket, { state, result, refusal: more.refusal });
    return core.now();
  };

  const [receipt] = await core.db.select().from(receipts).where(eq(receipts.id, id));
  if (receipt && receipt.state !== "held") {
    if (receipt.state === "running" && core.now() < receipt.at + RUNNING_MS) return receipt.at + RUNNING_MS;
    return finish(recovered(receipt), { next: receipt.ticketId === ticket.id ? undefined : receipt.ticketId });
  }
  if (!agent || !receipt || core.now() >= ticket.expiresAt + GRACE_MS) return undefined;

  if (agent.workspace.settings.paused) return waitForResume(core, ticket, held);

  const tool = writeToolNamed(core, held.tool);
  const call = startCall(core, agent, tool).with({ identity: held.identity });
  let { plan } = held;
  try {
    const reach = tool.reach(plan);
    refuseUnmarkedQuotation(held, await call.decideWhole({ ...reach, outgoing: tool.outgoing?.(plan) }));
    // A token that cannot be renewed just now must fail here, where the write can still wait.
    await tokenOf(core, call.workspace.id, call.slack.owner);
    // Its thread may have been deleted meanwhile, and Slack would then post it to the whole conversation.
    await Promise.all((reach.threads ?? []).map(({ conversation, ts }) => fetchMessage(call, conversation, ts)));
    if (tool.recheck) plan = await tool.recheck(call, plan, ticket.createdAt);
  } catch (error) {
    if (!isFinal(error)) throw error;
    const { code, text } = explain(call, error);
    return finish(
      { ...say(`[${ticket.id} was approved, but can no longer be done as ${held.identity}] ${text}`), isError: true },
      { refusal: error instanceof Refusal ? reasonCode(error.reason) : code },
    );
  }
  if (!(await commitIntent(core, id, held.windowMs))) return core.now();
  const { reply, ticketId } = await runWrite(call, tool, plan, id, held.windowMs);
  return finish(reply, { next: ticketId });
}

/** An approval covers the quotations that its card showed, and whatever the approver wrote themselves. */
function refuseUnmarkedQuotation({ edited, reasons }: Held, decision: Decision): void {
  const named = reasons.find(({ code }) => code === "quotation")?.sources ?? [];
  const found = decision.reasons.flatMap(({ quotations = [] }) => quotations);
  if (edited || found.every(({ source, passage }) => passage === undefined || named.includes(source))) return;
  const text =
    "It repeats private text that you have read since, which its card did not show. Send it again for a new card.";
  throw new Refusal({ code: "quotation", text });
}

/** A pause is lifted, unlike other refusals, so the write keeps its approval. Its card says so, once. */
async function waitForResume(core: Core, ticket: Ticket, held: Held): Promise<number> {
  if (!held.paused) {
    const content = await core.vault.seal(tickets.content, ticket.id, JSON.stringify({ ...held, paused: true }));
    await showTicket(core, { ...ticket, content });
    await core.db.update(tickets).set({ content }).where(eq(tickets.id, ticket.id));
  }
  return core.now() + PAUSED_POLL_MS;
}

function recovered(receipt: Receipt): Reply {
  if (receipt.state !== "failed") return receiptReply(receipt);
  return {
    ...say(`[Failed, as ${receipt.identity}; nothing was done] Slack refused it after approval.`),
    isError: true,
  };
}

/** Only one replica can move a receipt out of `held`, and only that one goes to Slack. */
function commitIntent(core: Core, id: string, windowMs: number): Promise<boolean> {
  const at = core.now();
  return core.db.transaction(async (tx) => {
    const moved = await tx
      .update(receipts)
      .set({ state: "running", at, matchUntil: at + RUNNING_MS + windowMs })
      .where(and(eq(receipts.id, id), eq(receipts.state, "held")))
      .returning({ id: receipts.id });
    if (moved.length > 0) await tx.update(ledger).set({ outcome: "running" }).where(eq(ledger.id, id));
    return moved.length > 0;
  });
}
