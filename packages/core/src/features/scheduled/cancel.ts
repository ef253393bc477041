import { ledger, type Workspace } from "@belay/db";
import { SlackError } from "@belay/slack";
import { eq } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { isFinal } from "../../platform/errors/is-final.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { schedule, wakeJobs } from "../../platform/jobs/schedule.ts";
import { markUndone } from "../../platform/receipts/transitions.ts";
import { MINUTE, SECOND } from "../../platform/time/durations.ts";
import { slackClientFor } from "../../tenancy/tokens/slack-client.ts";
import {
  listScheduled,
  type ScheduledFilter,
  type ScheduledMessage,
  scheduledAtSlack,
  schedulerOf,
} from "./messages.ts";
import { notifyOwner } from "./notify.ts";
import { NOTIFY_JOB, queueCancellations } from "./queue.ts";

/** Slack refuses to delete a message this close to its time. */
const LAST_MINUTE_MS = MINUTE;
const ATTEMPT_MS = 10 * SECOND;
const CANCEL_NOW_MS = 20 * SECOND;

export interface Cancellation {
  message: ScheduledMessage;
  /** A code, as in the ledger. */
  reason: string;
  outcome: "ok" | "failed";
}

/** Deletes it with the token that scheduled it. It throws when another try may do better. */
async function deleteAtSlack(core: Core, workspace: Workspace, message: ScheduledMessage): Promise<boolean> {
  const { receipt, channel, slackId, postAt } = message;
  if (postAt <= core.now()) return false;
  const slack = slackClientFor(core, workspace, schedulerOf(receipt), { deadline: performance.now() + ATTEMPT_MS });
  try {
    return await slack.call("chat.deleteScheduledMessage", { channel, scheduled_message_id: slackId }).then(
      () => true,
      async (error) => {
        if (!(error instanceof SlackError && error.code === "invalid_scheduled_message_id")) throw error;
        // Slack says this both when it is too late, and when a try whose answer was lost has deleted it.
        return postAt - core.now() > LAST_MINUTE_MS && !(await scheduledAtSlack(core, slack, channel)).has(slackId);
      },
    );
  } catch (error) {
    if (isFinal(error)) return false;
    throw error;
  }
}

const notifyJobOf = (core: Core, { message: { receipt }, reason, outcome }: Cancellation) => ({
  kind: NOTIFY_JOB,
  workspaceId: receipt.workspaceId,
  subject: `${receipt.id} ${reason} ${outcome}`,
  dueAt: core.now(),
});

/** False when this outcome was recorded before. The row's ID comes from the receipt's, so there is only ever one. */
function record(core: Core, cancellation: Cancellation, { queueNotice }: { queueNotice: boolean }): Promise<boolean> {
  const { message, reason, outcome } = cancellation;
  const { id, workspaceId, memberId, connectionId, identity } = message.receipt;
  return core.db.transaction(async (tx) => {
    const [write] = await tx.select().from(ledger).where(eq(ledger.id, id));
    const added = await tx
      .insert(ledger)
      .values({
        ...{ id: `${id.replace("rcp_", "led_")}${outcome}`, at: core.now(), workspaceId, memberId, identity },
        ...{ kind: "change", client: "Belay", tool: "scheduled.cancel", reasons: [reason], outcome, receiptId: id },
        conversations: [message.channel],
        conversationKinds: [write?.conversationKinds[0] ?? "unknown"],
        detail: { connection: connectionId },
      })
      .onConflictDoNothing()
      .returning({ id: ledger.id });
    if (added.length === 0) return false;
    if (outcome === "ok") await markUndone(tx, id);
    if (queueNotice) await schedule(core, notifyJobOf(core, cancellation), tx);
    return true;
  });
}

async function attempt(core: Core, workspace: Workspace, message: ScheduledMessage, reason: string) {
  const outcome = (await deleteAtSlack(core, workspace, message)) ? "ok" : "failed";
  return { message, reason, outcome } satisfies Cancellation;
}

/** Cancels a message or finds that it cannot be, and has its owner told. It throws when it is worth another try. */
export async function cancelMessage(core: Core, workspace: Workspace, message: ScheduledMessage, reason: string) {
  await record(core, await attempt(core, workspace, message, reason), { queueNotice: true });
  await wakeJobs(core);
}

/**
 * For a caller that is about to revoke a token, after which nothing could cancel these or tell their owners. If Slack
 * is down or limiting, it leaves the rest to jobs and throws, so that the token is kept.
 */
export async function cancelBeforeRevoking(core: Core, workspace: Workspace, filter: ScheduledFilter, reason: string) {
  const left = await listScheduled(core, workspace.id, filter);
  const deadline = performance.now() + CANCEL_NOW_MS;
  for (let next = left[0]; next && performance.now() < deadline; next = left[0]) {
    const cancellation = await attempt(core, workspace, next, reason).catch((error) => {
      if (!(error instanceof SlackError || error instanceof Problem)) throw error;
    });
    if (!cancellation) break;
    left.shift();
    if (await record(core, cancellation, { queueNotice: false }))
      await notifyOwner(core, workspace, cancellation).catch(() => schedule(core, notifyJobOf(core, cancellation)));
  }
  if (left.length === 0) return;
  await queueCancellations(core, workspace.id, filter, reason);
  const messages = `${left.length} scheduled message${left.length === 1 ? "" : "s"}`;
  throw new Problem(
    "still_scheduled",
    `Slack has yet to cancel ${messages}, which would post later. Belay keeps asking it. Try again in a minute.`,
  );
}
