import type { Workspace } from "@belay/db";
import { type EventApp, indexOutages, type Outage } from "@belay/db";
import { and, desc, eq, gt, gte, isNull, ne, or, sql } from "drizzle-orm";
import { LISTEN_EVERYWHERE_JOB, LISTEN_JOB } from "../../calls/tickets/store.ts";
import type { Core } from "../../platform/core/core.ts";
import { schedule } from "../../platform/jobs/schedule.ts";
import { DAY, MINUTE, SECOND } from "../../platform/time/durations.ts";
import { spanOf } from "./periods.ts";

/** Slack sends an event again at once, after a minute and after five more. */
export const RETRIES = { first: MINUTE, withinMs: 5 * MINUTE, lastMs: 6 * MINUTE };
/** Slack says only in which minute it passed its cap on events, and that notice can be late too. */
const RATE_LIMITED_MS = 2 * MINUTE;
export const REFILL_JOB = "index.refill";

type Noted = Omit<Outage, "id">;

/** Slack's retries bring what a short stop of the HTTP routes missed. Nothing is known to make up for any other. */
export const isOnlyDelay = ({ workspaceId, startsAt, endsAt }: Noted) =>
  workspaceId === null && endsAt !== null && endsAt - startsAt < RETRIES.withinMs;

/** When the last of the events that a delay held up has come. */
export const retriedBy = ({ startsAt, endsAt }: Noted) =>
  (endsAt ?? Infinity) + ((endsAt ?? Infinity) - startsAt < RETRIES.first ? RETRIES.first : RETRIES.lastMs);

const sameSource = ({ workspaceId, app }: Pick<Outage, "workspaceId" | "app">) =>
  workspaceId && app
    ? and(eq(indexOutages.workspaceId, workspaceId), eq(indexOutages.app, app))
    : isNull(indexOutages.workspaceId);

/** Whoever is waiting must not have to wait for the next check for lost events. */
const checkSoon = (core: Core, workspaceId: string | null, dueAt: number) =>
  schedule(core, workspaceId ? { kind: LISTEN_JOB, workspaceId, dueAt } : { kind: LISTEN_EVERYWHERE_JOB, dueAt });

/** Records that events may have been lost. With no workspace it is about the HTTP routes, and so about every one. */
export async function noteOutage(core: Core, outage: Noted): Promise<void> {
  const { cause, startsAt, endsAt } = indexOutages;
  // Two stops of the HTTP routes in a row can miss all of an event's retries, so they count as one.
  const from = outage.startsAt - (outage.workspaceId === null ? RETRIES.lastMs : 0);
  const end = new Date(outage.endsAt ?? core.now()).toISOString();
  const touches = and(or(isNull(endsAt), gt(endsAt, from)), sql`${startsAt} <= ${end}::timestamptz`);
  const merged = await core.db.transaction(async (tx) => {
    const earlier = await tx
      .delete(indexOutages)
      .where(and(sameSource(outage), eq(cause, outage.cause), touches))
      .returning();
    const [first, last] = spanOf([outage, ...earlier].map((each) => [each.startsAt, each.endsAt ?? Infinity]));
    const whole = { ...outage, startsAt: first, endsAt: last === Infinity ? null : last };
    await tx.insert(indexOutages).values(whole);
    return whole;
  });
  if (isOnlyDelay(merged)) return;
  const dueAt = Math.max(merged.endsAt ?? 0, core.now()) + SECOND;
  await schedule(core, { kind: REFILL_JOB, workspaceId: outage.workspaceId ?? undefined, dueAt });
  await checkSoon(core, outage.workspaceId, dueAt);
}

export function noteRateLimited(core: Core, workspaceId: string, app: EventApp): Promise<void> {
  const [startsAt, endsAt] = [core.now() - RATE_LIMITED_MS, core.now() + MINUTE];
  return noteOutage(core, { workspaceId, app, cause: "rate-limited", startsAt, endsAt });
}

/** A replica that had the way in open all along takes back what another took for an outage. */
export async function takeBackOutages(core: Core, source: Pick<Outage, "workspaceId" | "app">, openSince: number) {
  const { cause, startsAt, endsAt } = indexOutages;
  const overlapping = and(sameSource(source), eq(cause, "down"), gt(endsAt, openSince));
  await core.db.delete(indexOutages).where(and(overlapping, gte(startsAt, openSince)));
  await core.db.update(indexOutages).set({ endsAt: openSince }).where(overlapping);
}

/** Events have come again, so a subscription that was found dead is alive from then on. */
export async function endOutage(core: Core, outage: Outage, endsAt: number): Promise<void> {
  await core.db.update(indexOutages).set({ endsAt }).where(eq(indexOutages.id, outage.id));
  await schedule(core, { kind: REFILL_JOB, workspaceId: outage.workspaceId ?? undefined, dueAt: core.now() });
  await checkSoon(core, outage.workspaceId, core.now());
}

/** The outages that may bear on a workspace: its own, and those of the HTTP routes. */
export function outagesOf(core: Core, workspaceId: string): Promise<Outage[]> {
  const { workspaceId: column } = indexOutages;
  return core.db
    .select()
    .from(indexOutages)
    .where(or(eq(column, workspaceId), isNull(column)));
}

/** The latest time in the last day that Slack dropped an app's events, or that they were found missing. */
export async function lostEvents(core: Core, workspace: Workspace, app: EventApp): Promise<Outage | undefined> {
  const { cause, startsAt, endsAt } = indexOutages;
  const recent = or(isNull(endsAt), gt(endsAt, core.now() - DAY));
  const [latest] = await core.db
    .select()
    .from(indexOutages)
    .where(and(sameSource({ workspaceId: workspace.id, app }), ne(cause, "down"), recent))
    .orderBy(desc(startsAt))
    .limit(1);
  return latest;
}
