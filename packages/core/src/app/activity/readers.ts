import { ledger } from "@belay/db";
import { sql } from "drizzle-orm";
import type { Core, MemberOrOperator } from "../../platform/core/core.ts";
import { forField } from "../../platform/errors/problem.ts";
import { requireRole } from "../../tenancy/members/roles.ts";
import { withMark } from "./overview.ts";
import { agentsById, type NamedAgent } from "./people.ts";
import { findPlaceId } from "./places.ts";
import { keptSince, moment, WAS_READ } from "./spans.ts";

/** Which agents have read a conversation within the ledger's retention, the latest first. */
export async function listReaders(
  core: Core,
  actor: MemberOrOperator,
  { channel, limit, offset }: { channel: string; limit: number; offset: number },
): Promise<{ items: (NamedAgent & { at: number })[]; total: number }> {
  requireRole(actor, "auditor");
  const { workspace } = actor;
  const id = await forField("channel", () => findPlaceId(core, actor, channel));
  const rows = await withMark(core, actor, (tx, mark) =>
    tx
      .select({
        id: sql<string>`connection_id`,
        at: sql`max(at)`.mapWith(ledger.at),
        total: sql<number>`count(*) over ()::int`,
      })
      .from(sql`(
        select connection_id, at from ledger_readers where workspace_id = ${workspace.id} and conversation = ${id}
        union all
        select connection_id, at from ledger
        where workspace_id = ${workspace.id} and at >= ${moment(mark)} and ${id} = any(conversations) and ${WAS_READ}
      ) as reads`)
      .where(sql`at >= ${moment(keptSince(workspace, core.now()))}`)
      .groupBy(sql`1`)
      .orderBy(sql`2 desc, 1`)
      .limit(limit)
      .offset(offset),
  );
  const ids = rows.map((row) => row.id);
  const agent = await agentsById(core, actor, ids);
  return { items: rows.map((row) => ({ ...agent(row.id), at: row.at })), total: rows[0]?.total ?? 0 };
}
