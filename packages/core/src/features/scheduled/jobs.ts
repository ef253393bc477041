import { connections, jobs, receipts, type Workspace } from "@belay/db";
import { SlackError } from "@belay/slack";
import { and, eq, notInArray } from "drizzle-orm";
import { startCall } from "../../calls/contract/call.ts";
import { readIfAllowed } from "../../calls/messages/read.ts";
import { getReceipt } from "../../calls/receipts/idempotency.ts";
import type { Core } from "../../platform/core/core.ts";
import { isFinal } from "../../platform/errors/is-final.ts";
import { loggable } from "../../platform/errors/problem.ts";
import type { JobKind } from "../../platform/jobs/schedule.ts";
import { RUNNING_MS } from "../../platform/receipts/transitions.ts";
import { HOUR, MINUTE, SECOND } from "../../platform/time/durations.ts";
import { Refusal } from "../../policy/decide/refusal.ts";
import { alreadyApproved, standingRefusal } from "../../policy/decide/standing.ts";
import { inThread } from "../../policy/decide/types.ts";
import { isAdmitted, loadMember } from "../../tenancy/connections/agents.ts";
import { getWorkspace } from "../../tenancy/workspaces/store.ts";
import { cancelMessage } from "./cancel.ts";
import { findLostJob } from "./lost-answer.ts";
import { isPending, type ScheduledMessage, scheduledMessageOf } from "./messages.ts";
import { notifyOwner } from "./notify.ts";
import { CANCEL_JOB, CHECK_JOB, NOTIFY_JOB, queueCancellation, queueCheck } from "./queue.ts";

/**
 * The code of why this message would be refused if it were sent now, if it would be. A connection that only ran out,
 * or whose client signed out, withdraws nothing: its owner still means the message.
 */
export async function refusalOf(core: Core, workspace: Workspace, message: ScheduledMessage) {
  const { connectionId, memberId, tool, identity, threadTs, undo } = message.receipt;
  const member = memberId ? await loadMember(core, workspace.id, memberId) : undefined;
  if (memberId && !(member && isAdmitted(workspace, member))) return "member_ended";
  const [connection] = await core.db.select().from(connections).where(eq(connections.id, connectionId));
  if (!connection || (connection.revokedAt !== null && connection.revokedAt !== connection.expiresAt)) return "revoked";

  // Whether it needed approval was settled when it was scheduled.
  const agent = alreadyApproved({ workspace, member, connection });
  // This needs nothing of Slack, so it is known even while Slack is down.
  const barred = standingRefusal(agent, { tool, level: "send", identity });
  if (barred) return barred.code;
  const call = startCall(core, agent, { name: tool, level: "send", access: "write" });
  try {
    await call.require({
      identity,
      conversations: [message.channel],
      threads: inThread(message.channel, threadTs),
      broadcast: Boolean(undo?.broadcast),
      outgoing: { shown: [] },
    });
    // Slack would post a reply whose thread is gone to the whole conversation.
    const parent = threadTs && (await readIfAllowed(call.with({ identity }), message.channel, threadTs));
    return parent === "gone" ? "thread_gone" : undefined;
  } catch (error) {
    if (error instanceof Refusal) return error.code;
    throw error;
  }
}

/** An event can be lost. The first check leaves time for retries, and the last comes just before it is too late. */
const CHECKS_BEFORE_MS = [10 * MINUTE, 2 * MINUTE];

async function load(core: Core, workspaceId: string, id = "") {
  const [workspace, receipt] = await Promise.all([getWorkspace(core, workspaceId), getReceipt(core, workspaceId, id)]);
  return { workspace, receipt, message: receipt && scheduledMessageOf(receipt) };
}

/** Tries come closer together as the message's time nears. The runner's backoff would sleep through it. */
function retryTime(core: Core, { receipt, postAt }: ScheduledMessage, error: unknown): number {
  if (error instanceof SlackError && error.retryAfter !== undefined) throw error;
  core.log.warn({ receipt: receipt.id, error: loggable(error) }, "a scheduled message will be tried again");
  return core.now() + Math.max(5 * SECOND, Math.min((postAt - core.now()) / 10, MINUTE));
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

export const scheduledJobs = [check, cancel, notify, scan, findLostJob];
