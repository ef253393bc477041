import { indexWaits, mentionInboxes } from "@belay/db";
import { SlackError } from "@belay/slack";
import { and } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { kindHas } from "../../../calls/tickets/kind.ts";
import { isOpen, LISTEN_EVERY_MS, LISTEN_EVERYWHERE_JOB, LISTEN_JOB } from "../../../calls/tickets/store.ts";
import { noteOnTickets } from "../../../calls/tickets/transitions.ts";
import { perCore } from "../../../platform/core/core.ts";
import { isFinal } from "../../../platform/errors/is-final.ts";
import { loggable } from "../../../platform/errors/problem.ts";
import { type JobKind, schedule } from "../../../platform/jobs/schedule.ts";
import { SECOND } from "../../../platform/time/durations.ts";
import { getWorkspace } from "../../../tenancy/workspaces/store.ts";
import { holds } from "../../index/periods.ts";
import { inUse } from "../mentions/inbox.ts";
import { type Target, targetsIn } from "./targets.ts";

/** While events come, the check rests this long for each call, however much is waiting. */
const CALL_EVERY_MS = 40 * SECOND;
const RETRY_MS = 30 * SECOND;

/** When a target that could not be read may be tried again. Meanwhile the others have their turn. */
const retryAtOf = perCore(() => new LRUCache<string, number>({ max: 10_000 }));

/** When a target is to be read without regard to the check's pace: after an outage, and regularly during one. */
function urgentAt({ readAt, everyMs, outages }: Target, now: number): number {
  if (readAt === null) return 0;
  const ends = outages.map(([, to]) => to).filter((end) => end > readAt);
  return Math.min(...ends, holds(outages, now) ? readAt + everyMs : Infinity);
}

const lateness = ({ readAt, everyMs, weight }: Target, now: number) => (weight * (now - (readAt ?? 0))) / everyMs;

/** Events get lost, so this reads Slack where something is waiting: one ticket, page or list in each run. */
const checkForLostEvents: JobKind = {
  name: LISTEN_JOB,
  async run(core, { workspaceId }) {
    const workspace = await getWorkspace(core, workspaceId);
    const targets = workspace ? await targetsIn(core, workspace) : [];
    if (targets.length === 0) return undefined;
    const now = core.now();
    const times = targets.map((target) => {
      const retryAt = retryAtOf(core).get(target.key) ?? 0;
      const urgent = Math.max(urgentAt(target, now), retryAt);
      return { target, urgent, due: Math.max((target.readAt ?? 0) + target.everyMs, retryAt) };
    });
    const nextUrgent = times.reduce((soonest, { urgent }) => Math.min(soonest, urgent), Infinity);
    const { target } =
      times.find(({ urgent }) => urgent <= now) ??
      times.filter(({ due }) => due <= now).sort((a, b) => lateness(b.target, now) - lateness(a.target, now))[0] ??
      {};
    if (!target) return times.reduce((soonest, { due }) => Math.min(soonest, due), nextUrgent);

    let calls = 1;
    try {
      calls = await target.read();
    } catch (error) {
      if (error instanceof SlackError && error.retryAfter !== undefined) throw error;
      core.log.warn({ error: loggable(error) }, "could not check for lost events");
      if (isFinal(error)) await target.skip();
      else retryAtOf(core).set(target.key, core.now() + RETRY_MS);
    }
    return Math.min(nextUrgent, now + Math.min(calls * CALL_EVERY_MS, LISTEN_EVERY_MS));
  },
};

/** Answers may have come while the gateway was down, and Slack sends them again only after minutes, if at all. */
const checkEverywhere: JobKind = {
  name: LISTEN_EVERYWHERE_JOB,
  atStart: true,
  async run(core) {
    const waiting = [
      await noteOnTickets(core.db, and(kindHas(core, "onMessages"), isOpen), { listenedAt: null }),
      await core.db.selectDistinct({ workspaceId: mentionInboxes.workspaceId }).from(mentionInboxes).where(inUse(core)),
      await core.db.selectDistinct({ workspaceId: indexWaits.workspaceId }).from(indexWaits),
    ];
    for (const workspaceId of new Set(waiting.flat().map((row) => row.workspaceId)))
      await schedule(core, { kind: LISTEN_JOB, workspaceId, dueAt: core.now() });
    return undefined;
  },
};

export const checkJobs = [checkForLostEvents, checkEverywhere];
