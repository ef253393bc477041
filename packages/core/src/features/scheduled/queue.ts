import { type Db, jobs, type Receipt, receipts } from "@belay/db";
import { and, asc, eq, gt, or, sql } from "drizzle-orm";
import type { Call } from "../../calls/contract/call.ts";
import type { Done } from "../../calls/contract/tool.ts";
import type { Core } from "../../platform/core/core.ts";
import { schedule } from "../../platform/jobs/schedule.ts";
import { RUNNING_MS } from "../../platform/receipts/transitions.ts";
import { isPending, listScheduled, matching, POST_AT, type ScheduledFilter } from "./messages.ts";

export const CHECK_JOB = "scheduled.check";
export const CANCEL_JOB = "scheduled.cancel";
export const NOTIFY_JOB = "scheduled.notify";

/** Has one scheduled message decided again: now, and shortly before it is due. */
export function queueCheck(core: Core, workspaceId: string, receiptId: string): Promise<void> {
  return schedule(core, { kind: CHECK_JOB, workspaceId, subject: receiptId, dueAt: core.now() });
}

/** A posting tool's `afterRecorded`. */
export async function checkIfScheduled({ core, workspace }: Call, receiptId: string, { undo }: Pick<Done, "undo">) {
  if (undo?.scheduled) await queueCheck(core, workspace.id, receiptId);
}

/** Call it after a change that may forbid some scheduled messages. Those that it does are cancelled. */
export async function recheckScheduled(core: Core, workspaceId: string, filter: ScheduledFilter = {}): Promise<void> {
  for (const { receipt } of await listScheduled(core, workspaceId, filter))
    await queueCheck(core, workspaceId, receipt.id);
}

/** The receipts of scheduled messages, soonest first, and then of writes under way, which may turn out to be such. */
async function pendingOrRunning(core: Core, workspaceId: string, filter: ScheduledFilter, db: Db = core.db) {
  const running = and(eq(receipts.state, "running"), gt(receipts.at, core.now() - RUNNING_MS));
  return db
    .select()
    .from(receipts)
    .where(and(matching(workspaceId, filter), or(isPending(core), running)))
    .orderBy(asc(POST_AT));
}

/** Commits to cancelling, even if the reason has passed by the time that Slack answers. */
export function queueCancellation(core: Core, receipt: Receipt, reason: string, dueAt = core.now(), tx?: Db) {
  const { id, workspaceId } = receipt;
  return schedule(core, { kind: CANCEL_JOB, workspaceId, subject: `${id} ${reason}`, dueAt }, tx);
}

/** The same for all that match. In a transaction, call `wakeJobs` after the commit. */
export async function queueCancellations(
  core: Core,
  workspaceId: string,
  filter: ScheduledFilter,
  reason: string,
  tx?: Db,
): Promise<void> {
  const found = await pendingOrRunning(core, workspaceId, filter, tx);
  // Jobs run in the order of their times, and Slack's rate limit must not be spent on the ones that can wait.
  const first = core.now() - found.length;
  for (const [index, receipt] of found.entries()) await queueCancellation(core, receipt, reason, first + index, tx);
}

/** Whether any of these messages still awaits its cancellation. */
export async function isCancelling(core: Core, workspaceId: string, filter: ScheduledFilter): Promise<boolean> {
  const ofReceipt = eq(receipts.id, sql`split_part(${jobs.subject}, ' ', 1)`);
  const found = await core.db
    .select({ id: jobs.id })
    .from(jobs)
    .innerJoin(receipts, ofReceipt)
    .where(and(eq(jobs.workspaceId, workspaceId), eq(jobs.kind, CANCEL_JOB), matching(workspaceId, filter)))
    .limit(1);
  return found.length > 0;
}
