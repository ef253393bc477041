import { createCipheriv } from "node:crypto";
import { connections, fingerprints } from "@belay/db";
import { and, eq, gt, inArray } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { type AgentConnection, type Core, perCore } from "../../platform/core/core.ts";
import { MOST_RUNS, type PackedFingerprints } from "../../platform/ledger/private-reads.ts";
import { DAY, MINUTE } from "../../platform/time/durations.ts";
import { fingerprintsOf, type HashKey, hashKey } from "./fingerprints.ts";
import { readersFor } from "./readers.ts";

/** A connection's own keys. They come from the vault's, which outlasts a rotation of `BELAY_SECRET_KEY`. */
export interface Keys {
  hash: HashKey;
  cipher: Buffer;
}

const keysByConnection = perCore(() => new LRUCache<string, Keys>({ max: 2000 }));

export function keysOf(core: Core, connectionId: string): Keys {
  const derive = (use: string) => Buffer.from(core.vault.fingerprint(`leak guard/${use}/${connectionId}`), "base64url");
  const keys = keysByConnection(core).get(connectionId) ?? { hash: hashKey(derive("hash")), cipher: derive("cipher") };
  keysByConnection(core).set(connectionId, keys);
  return keys;
}

/**
 * Encrypts or decrypts a row, since rolling hashes in the clear could be solved for their key. The row's ID is a keyed
 * hash of its text, so no two contents share a counter.
 */
const crypt = ({ cipher }: Keys, id: string, bytes: Uint8Array) =>
  createCipheriv("aes-256-ctr", cipher, Buffer.from(id, "base64url").subarray(0, 16)).update(bytes);

/** The row for a text that came from one of `conversations`. Undefined if it is too short to have a run. */
export function packFingerprints(
  core: Core,
  connectionId: string,
  conversations: string[],
  text: string,
): PackedFingerprints | undefined {
  const keys = keysOf(core, connectionId);
  const pairs = fingerprintsOf(keys.hash, text);
  if (pairs.length === 0) return undefined;
  const id = core.vault.fingerprint(`leak guard/row/${connectionId}/${conversations}/${text}`);
  const packed = crypt(keys, id, new Uint8Array(pairs.buffer, 0, pairs.byteLength)).toString("base64");
  return { id, conversations, runs: pairs.length / 2, packed };
}

/** A row's fingerprints never change, so this needs no invalidation. */
const unpackedOf = perCore(
  () =>
    new LRUCache<string, Int32Array>({
      maxSize: 32 * 1024 * 1024,
      sizeCalculation: ({ byteLength }) => byteLength + 500,
      ttl: 10 * MINUTE,
      ttlAutopurge: true,
    }),
);

/** A row of `fingerprints`, without its content. */
export type Listed = Omit<PackedFingerprints, "packed"> & { connectionId: string };

/** The last day's rows that an agent must not quote. They are listed afresh, since a read may land on any replica. */
export function listFingerprints(core: Core, agent: AgentConnection): Promise<Listed[]> {
  const { id, connectionId, conversations, runs } = fingerprints;
  return core.db
    .select({ id, connectionId, conversations, runs })
    .from(fingerprints)
    .innerJoin(connections, eq(connections.id, connectionId))
    .where(and(readersFor(agent), gt(fingerprints.at, core.now() - DAY)));
}

/** The most runs that one write is compared with. Each connection's are bounded, but a member's connections are not. */
const MOST_COMPARED = 3 * MOST_RUNS;
/** Each connection costs a pass over the write, so it counts as at least this many runs. */
const LEAST_RUNS_OF_CONNECTION = 50_000;

/** Sorts rows by connection, up to the bound on one write's work. The newest connections go first. */
export function withinBound(rows: Listed[]): { byConnection: Map<string, Listed[]>; beyond: Listed[] } {
  const byConnection = new Map<string, Listed[]>();
  for (const row of rows.toSorted((a, b) => (a.connectionId < b.connectionId ? 1 : -1))) {
    const own = byConnection.get(row.connectionId) ?? [];
    own.push(row);
    byConnection.set(row.connectionId, own);
  }
  let compared = 0;
  for (const [connectionId, own] of byConnection) {
    const runs = own.reduce((sum, row) => sum + row.runs, 0);
    compared += Math.max(runs, LEAST_RUNS_OF_CONNECTION);
    if (compared > MOST_COMPARED) byConnection.delete(connectionId);
  }
  return { byConnection, beyond: rows.filter(({ connectionId }) => !byConnection.has(connectionId)) };
}

export async function unpackFingerprints(core: Core, keys: Keys, ids: string[]): Promise<Map<string, Int32Array>> {
  const cache = unpackedOf(core);
  const found = new Map<string, Int32Array>();
  for (const id of ids) {
    const pairs = cache.get(id);
    if (pairs) found.set(id, pairs);
  }
  const missing = ids.filter((id) => !found.has(id));
  if (missing.length === 0) return found;
  const rows = await core.db
    .select({ id: fingerprints.id, packed: fingerprints.packed })
    .from(fingerprints)
    .where(inArray(fingerprints.id, missing));
  for (const { id, packed } of rows) {
    const pairs = new Int32Array(new Uint8Array(crypt(keys, id, Buffer.from(packed, "base64"))).buffer);
    cache.set(id, pairs);
    found.set(id, pairs);
  }
  return found;
}
