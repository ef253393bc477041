import { type Receipt, receipts } from "@belay/db";
import { and, eq, inArray, lte, ne } from "drizzle-orm";
import type { Call } from "../calls/call.ts";
import type { Agent, Core } from "../core.ts";
import { DAY, MINUTE } from "../durations.ts";

/** An intent with no outcome after this long is unknown. */
export const RUNNING_MS = MINUTE;
export const REPEAT_WINDOW_MS = 5 * MINUTE;

/** What tells a write from its repeats, and for how long after it ends. */
export interface Once {
  fingerprint: string;
  windowMs: number;
}

export function onceFor(call: Call, args: Record<string, unknown>): Once {
  return {
    fingerprint: call.core.vault.fingerprint(`${call.agent.connection.id} ${call.tool.name} ${JSON.stringify(args)}`),
    windowMs: args.key === undefined ? REPEAT_WINDOW_MS : DAY,
  };
}

/** The receipt that holds this write's claim. One whose time is up is made to let go. */
export async function findMatch({ core, agent }: Call, { fingerprint }: Once): Promise<Receipt | undefined> {
  const same = and(eq(receipts.connectionId, agent.connection.id), eq(receipts.fingerprint, fingerprint));
  const [match] = await core.db.select().from(receipts).where(same);
  if (!match || match.matchUntil > core.now()) return match;
  await core.db
    .update(receipts)
    .set({ fingerprint: null })
    .where(and(same, lte(receipts.matchUntil, core.now())));
  return undefined;
}

/** Once a message has been changed, an earlier write to it is no longer what a repeat would do. */
export async function releaseSubject(core: Core, workspaceId: string, subject: string, except: string): Promise<void> {
  await core.db
    .update(receipts)
    .set({ fingerprint: null })
    .where(
      and(
        eq(receipts.workspaceId, workspaceId),
        eq(receipts.subject, subject),
        ne(receipts.id, except),
        inArray(receipts.state, ["sent", "unknown"]),
      ),
    );
}

/** A member's connections share their receipts. A key has only its own. */
export function receiptsOf({ workspace, member, connection }: Agent) {
  return and(
    eq(receipts.workspaceId, workspace.id),
    member ? eq(receipts.memberId, member.id) : eq(receipts.connectionId, connection.id),
  );
}
