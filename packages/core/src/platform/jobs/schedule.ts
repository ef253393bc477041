import { type Db, jobs } from "@belay/db";
import { eq, sql } from "drizzle-orm";
import type { Core } from "../core/core.ts";

export interface JobKind {
  name: string;
  /** Someone is waiting for it, so it never queues behind slow work. */
  urgent?: boolean;
  /** Work for the whole gateway, queued at each start. Its `workspaceId` and `subject` are empty. */
  atStart?: boolean;
  /**
   * Does the work, and returns when it is next due, or nothing when it is finished. A run that throws is tried again
   * later, or when Slack's rate limit says, and a crash can repeat one, so it must be safe to run twice. Long work should return after a few seconds,
   * due at once, so that a stop is not held up.
   */
  run(core: Core, job: { workspaceId: string; subject: string }): Promise<number | undefined>;
}

export interface Work {
  kind: string;
  workspaceId?: string;
  subject?: string;
  dueAt: number;
}

export const JOBS_TOPIC = "jobs";

const idOf = ({ kind, workspaceId = "", subject = "" }: Omit<Work, "dueAt">) => `${kind}/${workspaceId}/${subject}`;

/** When queued work is due. That stays in the past while it runs. */
export async function dueAtOf(core: Core, work: Omit<Work, "dueAt">): Promise<number | undefined> {
  const [job] = await core.db
    .select({ dueAt: jobs.dueAt })
    .from(jobs)
    .where(eq(jobs.id, idOf(work)));
  return job?.dueAt;
}

/** Queues work, or brings it forward if it is queued for later. In a transaction, call `wakeJobs` after the commit. */
export async function schedule(core: Core, work: Work, tx?: Db): Promise<void> {
  const { kind, workspaceId, subject = "", dueAt } = work;
  await (tx ?? core.db)
    .insert(jobs)
    .values({ id: idOf(work), kind, workspaceId, subject, dueAt })
    .onConflictDoUpdate({
      target: jobs.id,
      set: { dueAt: sql`least(${jobs.dueAt}, excluded.due_at)`, version: sql`${jobs.version} + 1` },
    });
  if (!tx && dueAt <= core.now()) await wakeJobs(core);
}

/** Runs due work now, without waiting for the next poll. */
export function wakeJobs(core: Core): Promise<void> {
  return core.bus.publish(JOBS_TOPIC, "");
}
