import type { Receipt, Workspace } from "@belay/db";
import { formatTime } from "@belay/markdown";
import type { Call } from "../../calls/contract/call.ts";
import { getReceipt } from "../../calls/receipts/idempotency.ts";
import type { Core } from "../../platform/core/core.ts";
import { isFinal } from "../../platform/errors/is-final.ts";
import type { JobKind } from "../../platform/jobs/schedule.ts";
import { schedule } from "../../platform/jobs/schedule.ts";
import { markFound, RUNNING_MS } from "../../platform/receipts/transitions.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { slackClientFor } from "../../tenancy/tokens/slack-client.ts";
import { getWorkspace } from "../../tenancy/workspaces/store.ts";
import { listScheduled, scheduledAtSlack, schedulerOf } from "./messages.ts";
import { queueCheck } from "./queue.ts";

// Slack may hold a message whose scheduling lost its answer. Until Belay knows its ID, nothing could cancel it.

const FIND_JOB = "scheduled.find";

interface Sought {
  receiptId: string;
  channel: string;
  at: number;
  threadTs?: string;
  broadcast?: boolean;
}

/** Call it before asking Slack to schedule a message, so that a crash is covered too. */
export function expectScheduled({ core, workspace }: Call, sought: Sought): Promise<void> {
  const subject = JSON.stringify(sought);
  return schedule(core, { kind: FIND_JOB, workspaceId: workspace.id, subject, dueAt: core.now() + RUNNING_MS });
}

/** The `undo` of a scheduled message's receipt. */
export const scheduledUndo = ({ channel, at, threadTs, broadcast }: Omit<Sought, "receiptId">, scheduled: string) => ({
  ...{ channel, scheduled, at: String(at) },
  ...(threadTs && broadcast && { broadcast: "true" }),
});

/** The message that Slack holds for that place and time, and that no receipt names. */
async function findAtSlack(core: Core, workspace: Workspace, receipt: Receipt, { channel, at }: Sought) {
  const held = await scheduledAtSlack(core, slackClientFor(core, workspace, schedulerOf(receipt)), channel);
  for (const { slackId } of await listScheduled(core, workspace.id, { conversation: channel })) held.delete(slackId);
  return [...held].find(([, { post_at }]) => Number(post_at) === Math.ceil(at / SECOND))?.[0];
}

export const findLostJob: JobKind = {
  name: FIND_JOB,
  async run(core, { workspaceId, subject }) {
    const sought: Sought = JSON.parse(subject);
    const { receiptId, channel, at, threadTs = null } = sought;
    const receipt = await getReceipt(core, workspaceId, receiptId);
    if ((receipt?.state !== "unknown" && receipt?.state !== "running") || at <= core.now()) return undefined;
    const workspace = await getWorkspace(core, workspaceId);
    const slackId =
      workspace &&
      (await findAtSlack(core, workspace, receipt, sought).catch((error) => {
        if (!isFinal(error)) throw error;
      }));
    if (!slackId) return undefined;
    const summary = `Scheduled for ${formatTime(at, "UTC")} UTC in ${channel}.`;
    await markFound(core, receiptId, {
      conversation: channel,
      threadTs,
      summary,
      undo: scheduledUndo(sought, slackId),
    });
    await queueCheck(core, workspaceId, receiptId);
    return undefined;
  },
};
