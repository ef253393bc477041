import { type Receipt, receipts } from "@belay/db";
import { and, eq, gt, inArray, isNotNull, isNull, lte, ne, or, sql } from "drizzle-orm";
import type { AgentConnection, Core } from "../../platform/core/core.ts";
import { newId } from "../../platform/core/ids.ts";
import type { Entry } from "../../platform/ledger/commit.ts";
import { RUNNING_MS, setMatchUntil, stopMatching } from "../../platform/receipts/transitions.ts";
import { DAY, MINUTE } from "../../platform/time/durations.ts";
import type { Call } from "../contract/call.ts";
import type { Decided, Parsed, Resolved } from "../contract/steps.ts";
import { entryOf } from "../results/record.ts";

export const REPEAT_WINDOW_MS = 5 * MINUTE;

/** What tells a write from its repeats, and for how long after it ends. */
export interface Idempotency {
  fingerprint: string;
  windowMs: number;
  keyed: boolean;
  /** Known once a keyed write is resolved. */
  keyHash?: string;
  contentHash?: string;
}

export function idempotencyOf({ call, args }: Parsed): Idempotency {
  return {
    fingerprint: call.core.vault.fingerprint(`${call.agent.connection.id} ${call.tool.name} ${JSON.stringify(args)}`),
    windowMs: args.key === undefined ? REPEAT_WINDOW_MS : DAY,
    keyed: args.key !== undefined,
  };
}

/** A key names one write of a tool to a conversation or thread, however that is spelled. */
export function keyHashes({ call, args, reach: { conversations, threads } }: Resolved) {
  if (args.key === undefined) return {};
  const hash = (...parts: unknown[]) =>
    call.core.vault.fingerprint(JSON.stringify([call.agent.connection.id, ...parts]));
  return {
    keyHash: hash("key", call.tool.name, conversations, threads, args.key),
    contentHash: hash("content", call.identity, { ...args, channel: undefined, threadTs: undefined, as: undefined }),
  };
}

/** The ledger row and receipt of a write that is about to be held or run. */
export function intentOf(
  { call, reach, decision }: Decided,
  { keyHash, contentHash }: Idempotency,
  id = newId("rcp"),
): Entry {
  const entry = entryOf(call, "running", decision, [...decision.reached, ...(reach.alsoRecorded ?? [])]);
  return { keyHash, contentHash, ...entry, id, receiptId: id, durationMs: null };
}

/** The receipt that holds this write's claim, by its arguments or else its key. An expired claim is released. */
export async function findMatch(
  { core, agent }: Call,
  { fingerprint, keyHash }: Idempotency,
): Promise<Receipt | undefined> {
  const same = and(
    eq(receipts.connectionId, agent.connection.id),
    isNotNull(receipts.fingerprint),
    or(eq(receipts.fingerprint, fingerprint), keyHash ? eq(receipts.keyHash, keyHash) : undefined),
  );
  const matches = await core.db.select().from(receipts).where(same);
  const live = matches.filter(({ matchUntil }) => matchUntil > core.now());
  if (live.length < matches.length) await stopMatching(core.db, and(same, lte(receipts.matchUntil, core.now())));
  return live.find((match) => match.fingerprint === fingerprint) ?? live[0];
}

/**
 * The ID of the receipt that a part repeats. A write that was a repeat when it was asked for is still one when it runs,
 * however long it waited for approval.
 */
export async function renewMatch({ core, agent }: Call, { fingerprint }: Idempotency, askedAt: number) {
  const same = and(eq(receipts.connectionId, agent.connection.id), eq(receipts.fingerprint, fingerprint));
  const until = sql`greatest(${receipts.matchUntil}, ${sql.param(core.now() + RUNNING_MS, receipts.matchUntil)})`;
  const [match] = await setMatchUntil(core.db, and(same, gt(receipts.matchUntil, askedAt)), until);
  return match?.id;
}

/** Has these writes match a repeat only for the usual few minutes, unless they have a key. */
export async function shortenMatches(core: Core, ids: string[]): Promise<void> {
  await setMatchUntil(core.db, and(inArray(receipts.id, ids), isNull(receipts.keyHash)), core.now() + REPEAT_WINDOW_MS);
}

/** A write that is known to be unfinished matches a repeat for this long, so that no retry doubles what it did. */
export const UNFINISHED_MS = DAY;

/** Once a message has been changed, an earlier write to it is not what a repeat would do, unless it has a key. */
export async function releaseSubject(core: Core, workspaceId: string, subject: string, except: string): Promise<void> {
  const others = and(eq(receipts.workspaceId, workspaceId), eq(receipts.subject, subject), ne(receipts.id, except));
  await stopMatching(core.db, and(others, isNull(receipts.keyHash), inArray(receipts.state, ["sent", "unknown"])));
}

/** A member's connections share their receipts. A key has only its own. */
export function receiptsOf({ workspace, member, connection }: AgentConnection) {
  return and(
    eq(receipts.workspaceId, workspace.id),
    member ? eq(receipts.memberId, member.id) : eq(receipts.connectionId, connection.id),
  );
}

export async function getReceipt(core: Core, workspaceId: string, id: string): Promise<Receipt | undefined> {
  const [receipt] = await core.db
    .select()
    .from(receipts)
    .where(and(eq(receipts.workspaceId, workspaceId), eq(receipts.id, id)));
  return receipt;
}
