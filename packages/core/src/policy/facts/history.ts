import { allowances, type Connection, connections, privateReads } from "@belay/db";
import { refsOf, renderText } from "@belay/markdown";
import { and, eq, gt, or, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import type { LookupContext } from "../../directory/facts/types.ts";
import { namesFor } from "../../directory/find/names.ts";
import { batches } from "../../platform/core/batches.ts";
import { type AgentConnection, type Core, perCore } from "../../platform/core/core.ts";
import { DAY, HOUR } from "../../platform/time/durations.ts";
import { knownClient } from "../../tenancy/connections/clients.ts";
import { KNOWN_CLIENTS } from "../../tenancy/connections/known-clients.ts";
import { isLoopback } from "../../tenancy/connections/redirects.ts";
import type { Effect, Facts, Outgoing, Quotation } from "../decide/types.ts";
import { findQuotations, leaves } from "../leak-guard/quotations.ts";
import { readersFor } from "../leak-guard/readers.ts";

export type Client = Pick<Connection, "name" | "clientId" | "redirectUri">;

const isPublished = ({ clientId }: Client) => KNOWN_CLIENTS.some(({ metadataUrl }) => metadataUrl === clientId);

/** The part of a redirect that a client keeps from one sign-in to the next. On loopback, the port and host may change. */
function lastingPart(redirectUri: string | null): string | undefined {
  const url = URL.parse(redirectUri ?? "");
  if (!url) return undefined;
  if (isLoopback(url)) return `/${url.pathname.split("/")[1]}`;
  return url.protocol === "https:" ? url.origin : url.protocol;
}

const SIGNS: ((client: Client) => string | null | undefined)[] = [
  ({ clientId }) => clientId,
  ({ name }) => name.toLowerCase(),
  ({ redirectUri }) => lastingPart(redirectUri),
  (client) => knownClient(client)?.key,
];

/**
 * Whether two of a member's connections may be sign-ins of one MCP client, and so of one agent. Many clients register
 * afresh at each sign-in, so any one sign is enough. A wrong yes costs a card, and a wrong no could leak.
 */
export function mayBeSameClient(a: Client, b: Client): boolean {
  if (a.clientId === null || b.clientId === null) return false;
  if (isPublished(a) && isPublished(b)) return a.clientId === b.clientId;
  return SIGNS.some((signOf) => signOf(a) && signOf(a) === signOf(b));
}

const LEAK_GUARD_MS = HOUR;

const after = (column: PgColumn, placeholder: string) => gt(column, sql.param(sql.placeholder(placeholder), column));

const among = (column: PgColumn, placeholder: string) =>
  sql`${column} = any(string_to_array(${sql.placeholder(placeholder)}, ','))`;

/** What `readersFor` selects, for a whole batch of connections. */
const readers = or(
  among(connections.id, "connections"),
  and(among(connections.workspaceId, "workspaces"), among(connections.memberId, "members")),
);

const historyQuery = perCore(({ db }) =>
  db
    .select({
      connection: privateReads.connectionId,
      memberId: connections.memberId,
      name: connections.name,
      clientId: connections.clientId,
      redirectUri: connections.redirectUri,
      reason: sql<string>`''`,
      conversation: privateReads.conversation,
      expiresAt: sql<number | null>`null::timestamptz`.mapWith(allowances.expiresAt),
      recent: sql<boolean | null>`${after(privateReads.at, "hourAgo")}`,
      unfingerprinted: sql<boolean | null>`${after(privateReads.unfingerprintedAt, "hourAgo")}`,
      overflowed: sql<boolean | null>`${after(privateReads.overflowedAt, "dayAgo")}`,
    })
    .from(privateReads)
    .innerJoin(connections, eq(connections.id, privateReads.connectionId))
    .where(and(readers, after(privateReads.at, "dayAgo")))
    .unionAll(
      db
        .select({
          connection: allowances.connectionId,
          memberId: sql<null>`null`,
          name: sql<string>`''`,
          clientId: sql<null>`null`,
          redirectUri: sql<null>`null`,
          reason: allowances.reason,
          conversation: allowances.destination,
          expiresAt: allowances.expiresAt,
          recent: sql<null>`null`,
          unfingerprinted: sql<null>`null`,
          overflowed: sql<null>`null`,
        })
        .from(allowances)
        .where(and(among(allowances.connectionId, "connections"), after(allowances.expiresAt, "now"))),
    )
    .prepare("connection_history"),
);

type Rows = Awaited<ReturnType<ReturnType<typeof historyQuery>["execute"]>>;

/** Concurrent writes share one query, which sets out after each of them asked. */
const askOf = perCore((core) =>
  batches(async (batch: { connection: Connection; resolve(rows: Promise<Rows>): void }[]) => {
    const now = core.now();
    const listOf = (field: "id" | "workspaceId" | "memberId") =>
      [...new Set(batch.flatMap(({ connection }) => connection[field] ?? []))].join();
    const all = historyQuery(core).execute({
      connections: listOf("id"),
      workspaces: listOf("workspaceId"),
      members: listOf("memberId"),
      now,
      hourAgo: now - LEAK_GUARD_MS,
      dayAgo: now - DAY,
    });
    for (const { connection, resolve } of batch) {
      const concerns = (row: Rows[number]) =>
        row.connection === connection.id || (row.memberId !== null && row.memberId === connection.memberId);
      resolve(all.then((rows) => rows.filter(concerns)));
    }
    await all.catch(() => {});
  }),
);

const sourcesOf = (reads: Rows, flag: "recent" | "unfingerprinted" | "overflowed") => [
  ...new Set(reads.filter((row) => row[flag]).map((row) => row.conversation)),
];

type History = Required<Pick<Facts, "privateReads" | "unfingerprinted" | "quotations" | "allowances">>;

const MENTION = /<(?:[@#]|!subteam\^)[A-Z\d]{2,30}(?:\|[^<>]{0,200})?>/g;

/** A write with its mentions as a read shows them, since that is what was fingerprinted. */
async function withMentionsNamed(core: Core, lookup: LookupContext, outgoing: Outgoing): Promise<Outgoing> {
  const mentions = outgoing.shown.flatMap((part) => part.match(MENTION) ?? []);
  if (mentions.length === 0) return outgoing;
  const names = await namesFor(core, lookup, refsOf([{ ts: "", text: mentions.join("") }]));
  const named = outgoing.shown.map((part) => part.replace(MENTION, (mention) => renderText(mention, { names })));
  return { ...outgoing, shown: [...outgoing.shown, ...named] };
}

/** What `decide` needs to hold a write. It is never cached, since the read may have landed on another replica. */
export async function loadHistory(
  core: Core,
  agent: AgentConnection,
  effect: Effect,
  lookup: LookupContext,
): Promise<History> {
  const { connection } = agent;
  const rows = await new Promise<Rows>((resolve) => askOf(core)({ connection, resolve }));
  const reads = rows.filter((row) => !row.reason);
  // The hour's hold stops every write, so it is kept to the client that did the reading.
  const ownReads = reads.filter(
    (row) => row.recent && (row.connection === connection.id || mayBeSameClient(row, connection)),
  );

  const quotations: Quotation[] = [];
  if (effect.outgoing && reads.length > 0) {
    quotations.push(
      ...(await findQuotations(core, agent, effect, await withMentionsNamed(core, lookup, effect.outgoing))),
    );
    for (const source of sourcesOf(reads, "overflowed")) if (leaves(source, effect)) quotations.push({ source });
  }
  return {
    privateReads: sourcesOf(ownReads, "recent"),
    unfingerprinted: sourcesOf(ownReads, effect.outgoing?.opaque ? "recent" : "unfingerprinted"),
    quotations: [...quotations, ...(effect.outgoing?.quotations ?? [])],
    allowances: rows
      .filter((row) => row.reason)
      .map(({ reason, conversation, expiresAt }) => ({ reason, destination: conversation, expiresAt })),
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
