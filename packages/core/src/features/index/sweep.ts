import {
  indexConcerns,
  indexListeners,
  indexMessages,
  indexOutages,
  indexPeriods,
  indexReads,
  workspaces,
} from "@belay/db";
import type { SQL } from "drizzle-orm";
import { lt, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import type { JobKind } from "../../platform/jobs/schedule.ts";
import { HOUR } from "../../platform/time/durations.ts";
import { dropReads } from "./queue.ts";

/** How many days rows last, unless the workspace's ledger lasts fewer. */
const DAYS = { brief: 2, most: 30 };

export const sweepIndex: JobKind = {
  name: "index.sweep",
  atStart: true,
  async run(core) {
    const now = new Date(core.now()).toISOString();
    const cutoff = (table: { workspaceId: PgColumn }, days: SQL) => {
      const retention = sql`(select (${workspaces.settings}->>'retentionDays')::int from ${workspaces} where ${workspaces.id} = ${table.workspaceId})`;
      return sql`${now}::timestamptz - least(${days}, ${retention}) * interval '1 day'`;
    };
    const [brief, most] = [sql.raw(String(DAYS.brief)), sql.raw(String(DAYS.most))];

    // What says that a period is known goes before the rows that it rests on.
    const heardFrom = cutoff(indexListeners, most);
    await core.db.update(indexListeners).set({ since: heardFrom }).where(lt(indexListeners.since, heardFrom));
    await dropReads(core, lt(sql`greatest(${indexReads.dueAt}, ${indexReads.wantedAt})`, cutoff(indexReads, brief)));
    for (const table of [indexPeriods, indexConcerns, indexMessages]) {
      const days = sql`case when ${table.brief} then ${brief} else ${most} end`;
      // A period is recorded a moment after its rows.
      const sooner = table === indexPeriods ? sql`interval '1 minute'` : sql`interval '0'`;
      await core.db.delete(table).where(lt(sql`${table.takenAt} - ${sooner}`, cutoff(table, days)));
    }
    await core.db.delete(indexOutages).where(lt(indexOutages.endsAt, cutoff(indexOutages, most)));
    return core.now() + HOUR;
  },
};
