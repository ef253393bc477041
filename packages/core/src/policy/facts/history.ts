import { allowances, connections, privateReads } from "@belay/db";
import { and, eq, gt, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { batches } from "../../platform/core/batches.ts";
import { type AgentConnection, type Core, perCore } from "../../platform/core/core.ts";
import { DAY, HOUR } from "../../platform/time/durations.ts";
import type { Effect, Facts, Quotation } from "../decide/types.ts";
import { findQuotations, leaves } from "../leak-guard/quotations.ts";
import { readersFor } from "../leak-guard/readers.ts";

const LEAK_GUARD_MS = HOUR;

const after = (column: PgColumn, placeholder: string) => gt(column, sql.param(sql.placeholder(placeholder), column));

const asked = (column: PgColumn) => sql`${column} = any(string_to_array(${sql.placeholder("connections")}, ','))`;

const historyQuery = perCore(({ db }) =>
  db
    .select({
      connection: privateReads.connectionId,
      reason: sql<string>`''`,
      conversation: privateReads.conversation,
      recent: sql<boolean | null>`${after(privateReads.at, "hourAgo")}`,
      unfingerprinted: sql<boolean | null>`${after(privateReads.unfingerprintedAt, "hourAgo")}`,
      overflowed: sql<boolean | null>`${after(privateReads.overflowedAt, "dayAgo")}`,
    })
    .from(privateReads)
    .where(and(asked(privateReads.connectionId), after(privateReads.at, "dayAgo")))
    .unionAll(
      db
        .select({
          connection: allowances.connectionId,
          reason: allowances.reason,
          conversation: allowances.destination,
          recent: sql<null>`null`,
          unfingerprinted: sql<null>`null`,
          overflowed: sql<null>`null`,
        })
        .from(allowances)
        .where(and(asked(allowances.connectionId), after(allowances.expiresAt, "now"))),
    )
    .prepare("connection_history"),
);

type Rows = Awaited<ReturnType<ReturnType<typeof historyQuery>["execute"]>>;

/** Concurrent writes share one query, which sets out after each of them asked. */
const askOf = perCore((core) =>
  batches(async (batch: { connection: string; resolve(rows: Promise<Rows>): void }[]) => {
    const now = core.now();
    const ids = [...new Set(batch.map(({ connection }) => connection))].join();
    const all = historyQuery(core).execute({ connections: ids, now, hourAgo: now - LEAK_GUARD_MS, dayAgo: now - DAY });
    for (const { connection, resolve } of batch)
      resolve(all.then((rows) => rows.filter((row) => row.connection === connection)));
    await all.catch(() => {});
  }),
);

type History = Required<Pick<Facts, "privateReads" | "unfingerprinted" | "quotations" | "allowances">>;

/** What `decide` needs to hold a write. It is never cached, since the read may have landed on another replica. */
export async function loadHistory(core: Core, agent: AgentConnection, effect: Effect): Promise<History> {
  const { connection } = agent;
  const rows = await new Promise<Rows>((resolve) => askOf(core)({ connection: connection.id, resolve }));
  const reads = rows.filter((row) => !row.reason);
  const sources = (flag: "recent" | "unfingerprinted" | "overflowed") =>
    reads.filter((row) => row[flag]).map((row) => row.conversation);

  const quotations: Quotation[] = [];
  if (effect.outgoing && reads.length > 0) {
    quotations.push(...(await findQuotations(core, agent, effect, effect.outgoing)));
    for (const source of sources("overflowed")) if (leaves(source, effect)) quotations.push({ source });
  }
  return {
    privateReads: sources("recent"),
    unfingerprinted: sources(effect.outgoing?.opaque ? "recent" : "unfingerprinted"),
    quotations: [...quotations, ...(effect.outgoing?.quotations ?? [])],
    allowances: rows
      .filter((row) => row.reason)
      .map(({ reason, conversation }) => ({ reason, destination: conversation })),
  };
}

/** The private conversations that were read after `at`, by any connection whose reads this agent must not quote. */
export async function privateReadsSince(core: Core, agent: AgentConnection, at: number): Promise<string[]> {
  const rows = await core.db
    .selectDistinct({ conversation: privateReads.conversation })
    .from(privateReads)
    .innerJoin(connections, eq(connections.id, privateReads.connectionId))
    .where(and(readersFor(agent), gt(privateReads.at, at)));
  return rows.map(({ conversation }) => conversation);
}
