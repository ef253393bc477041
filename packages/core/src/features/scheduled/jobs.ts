import { jobs, receipts } from "@belay/db";
import { SlackError } from "@belay/slack";
import { and, eq, notInArray } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { isFinal } from "../../platform/errors/is-final.ts";
import { loggable } from "../../platform/errors/problem.ts";
import type { JobKind } from "../../platform/jobs/schedule.ts";
import { RUNNING_MS } from "../../platform/ledger/commit.ts";
import { getReceipt, isPending, type ScheduledMessage, scheduledMessageOf } from "../../platform/ledger/scheduled.ts";
import { HOUR, MINUTE, SECOND } from "../../platform/time/durations.ts";
import {
  CANCEL_JOB,
  CHECK_JOB,
  NOTIFY_JOB,
  queueCancellation,
  queueCheck,
} from "../../tenancy/revocation/scheduled.ts";
import { getWorkspace } from "../../tenancy/workspaces/store.ts";
import { cancelMessage } from "./cancel.ts";
import { refusalOf } from "./check.ts";
import { notifyOwner } from "./notify.ts";

/** An event can be lost. The first check leaves time for retries, and the last comes just before it is too late. */
const CHECKS_BEFORE_MS = [10 * MINUTE, 2 * MINUTE];

async function load(core: Core, workspaceId: string, id = "") {
  const [workspace, receipt] = await Promise.all([getWorkspace(core, workspaceId), getReceipt(core, workspaceId, id)]);
  return { workspace, receipt, message: receipt && scheduledMessageOf(receipt) };
}

/** Tries come closer together as the message's time nears. The runner's backoff would sleep through it. */
function retryTime(core: Core, { receipt, postAt }: ScheduledMessage, error: unknown): number {
  core.log.warn({ receipt: receipt.id, error: loggable(error) }, "a scheduled message will be tried again");
  const asked = error instanceof SlackError ? (error.retryAfter ?? 0) * SECOND : 0;
  return core.now() + Math.max(asked, 5 * SECOND, Math.min((postAt - core.now()) / 10, MINUTE));
}

const check: JobKind = {
  name: CHECK_JOB,
  async run(core, { workspaceId, subject }) {
    const { workspace, message } = await load(core, workspaceId, subject);
    if (!workspace || message?.receipt.state !== "sent" || message.postAt <= core.now()) return undefined;
    try {
      const reason = await refusalOf(core, workspace, message);
      if (reason) return void (await queueCancellation(core, message.receipt, reason));
    } catch (error) {
      if (!isFinal(error)) return retryTime(core, message, error);
    }
    return CHECKS_BEFORE_MS.map((ms) => message.postAt - ms).find((at) => at > core.now());
  },
};

/** Its subject is `<receipt> <reason>`. */
const cancel: JobKind = {
  name: CANCEL_JOB,
  async run(core, { workspaceId, subject }) {
    const [id, reason = ""] = subject.split(" ");
    const { workspace, receipt, message } = await load(core, workspaceId, id);
    if (receipt?.state === "running" && core.now() < receipt.at + RUNNING_MS) return core.now() + SECOND;
    if (!workspace || message?.receipt.state !== "sent") return undefined;
    return cancelMessage(core, workspace, message, reason).then(
      () => undefined,
      (error) => retryTime(core, message, error),
    );
  },
};

/** Its subject is `<receipt> <reason> <outcome>`. */
const notify: JobKind = {
  name: NOTIFY_JOB,
  async run(core, { workspaceId, subject }) {
    const [id, reason = "", outcome] = subject.split(" ");
    const { workspace, message } = await load(core, workspaceId, id);
    if (workspace && message)
      await notifyOwner(core, workspace, { message, reason, outcome: outcome === "ok" ? "ok" : "failed" });
    return undefined;
  },
};

/** Finds the messages that have no check: those of version 0.1.0, and any whose replica died on scheduling it. */
const scan: JobKind = {
  name: "scheduled.scan",
  atStart: true,
  async run(core) {
    const checked = core.db.select({ id: jobs.subject }).from(jobs).where(eq(jobs.kind, CHECK_JOB));
    const unchecked = await core.db
      .select({ id: receipts.id, workspaceId: receipts.workspaceId })
      .from(receipts)
      .where(and(isPending(core), notInArray(receipts.id, checked)));
    for (const { id, workspaceId } of unchecked) await queueCheck(core, workspaceId, id);
    return core.now() + HOUR;
  },
};

export const scheduledJobs = [check, cancel, notify, scan];
