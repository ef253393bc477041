import { clients, codes, connections, grants, receipts, sessions, signIns } from "@belay/db";
import { and, desc, eq, inArray, isNull, lt, notInArray, or } from "drizzle-orm";
import { isPending } from "../../features/scheduled/messages.ts";
import type { JobKind } from "../../platform/jobs/schedule.ts";
import { DAY, MINUTE } from "../../platform/time/durations.ts";
import { IDLE_MS } from "./grant.ts";

/** Some clients register when they are installed, long before anyone signs in. */
const UNUSED_CLIENT_MS = 30 * DAY;
/** Anyone can register, so what strangers can store is bounded. */
const MAX_UNUSED_CLIENTS = 10_000;
/** Long enough for its tickets to have gone. The ledger keeps its own copy of the name. */
const ENDED_MS = 30 * DAY;

export const grantSweep: JobKind = {
  name: "grants.sweep",
  atStart: true,
  async run(core) {
    const { db } = core;
    const now = core.now();
    for (const table of [signIns, codes, sessions]) await db.delete(table).where(lt(table.expiresAt, now));
    const expired = db.select({ id: connections.id }).from(connections).where(lt(connections.expiresAt, now));
    await db.delete(grants).where(inArray(grants.connectionId, expired));
    const endedLongAgo = or(lt(connections.revokedAt, now - ENDED_MS), lt(connections.expiresAt, now - ENDED_MS));
    // A scheduled message is checked against its connection until it posts.
    const scheduling = db.select({ id: receipts.connectionId }).from(receipts).where(isPending(core));
    await db
      .delete(connections)
      .where(and(eq(connections.kind, "grant"), endedLongAgo, notInArray(connections.id, scheduling)));
    // A client outlives its last connection, so that it can still sign in again with the ID that it has kept.
    const unused = or(isNull(clients.usedAt), lt(clients.usedAt, now - 4 * IDLE_MS));
    await db.delete(clients).where(and(unused, lt(clients.seenAt, now - UNUSED_CLIENT_MS)));
    const surplus = db
      .select({ id: clients.id })
      .from(clients)
      .where(isNull(clients.usedAt))
      .orderBy(desc(clients.seenAt))
      .offset(MAX_UNUSED_CLIENTS);
    await db.delete(clients).where(inArray(clients.id, surplus));
    return now + 10 * MINUTE;
  },
};
