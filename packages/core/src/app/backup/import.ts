import { allTables, appliedHashes, type Db, databaseIsDown, migrate, rewind, workspaces } from "@belay/db";
import { sql } from "drizzle-orm";
import { Problem } from "../../platform/errors/problem.ts";
import { openVault } from "../../platform/vault/vault.ts";
import { saveStreamSwitch } from "../ledger-stream/switch.ts";
import type { BackupLine } from "./export.ts";
import { sealedValues, vaultInUse } from "./rotate-key.ts";

const BATCH_CHARACTERS = 1_000_000;

const refusal = (why: string) => new Problem("bad_backup", `${why} Nothing was changed.`);
const damaged = (at: number) => refusal(`The backup is damaged near line ${at}. Export it again.`);

function parse(text: string): BackupLine | undefined {
  try {
    const value = JSON.parse(text);
    return typeof value === "object" && value !== null ? value : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Restores a backup into a database that has no workspace, all or nothing, and returns the number of rows. One from an
 * earlier version goes into that version's schema, and is then migrated as its own database would have been.
 */
export function importBackup(
  db: Db,
  secretKeys: string[],
  lines: AsyncIterable<string>,
  migrations: string,
): Promise<number> {
  return db.transaction(async (tx) => {
    await tx.execute(sql`lock table ${workspaces} in exclusive mode`);
    if ((await tx.$count(workspaces)) > 0)
      throw refusal("This database already has a workspace, and a backup goes only into an empty one.");
    const restoreStreamSwitch = await saveStreamSwitch(tx);
    for (const { table } of allTables().reverse()) await tx.delete(table);
    const version = (await appliedHashes(tx)).length;
    const rows = await insertAll(tx, lines, migrations);
    if ((await appliedHashes(tx)).length < version) await migrate(tx, migrations);
    await proveKeys(tx, secretKeys);
    await restoreStreamSwitch();
    return rows;
  });
}

async function insertAll(tx: Db, lines: AsyncIterable<string>, migrations: string): Promise<number> {
  let tables: string[] = [];
  let current: string | undefined;
  let batch = "";
  let rows = 0;
  let at = 0;
  let ended = false;

  async function flush() {
    if (!current || !batch) return;
    const table = sql.identifier(current);
    const json = `[${batch.slice(1)}]`;
    batch = "";
    await tx
      .execute(sql`insert into ${table} select * from json_populate_recordset(null::${table}, ${json}::json)`)
      .catch((error) => Promise.reject(databaseIsDown(error) ? error : damaged(at)));
  }

  for await (const text of lines) {
    if (!text.trim()) continue;
    const line = parse(text.trim());
    if (++at === 1) tables = await schemaFor(tx, line, migrations);
    else if (!line || ended) throw damaged(at);
    else if ("row" in line && current) {
      rows++;
      batch += `,${JSON.stringify(line.row)}`;
      if (batch.length > BATCH_CHARACTERS) await flush();
    } else {
      await flush();
      current = "table" in line ? tables.find((name) => name === line.table) : undefined;
      ended = "end" in line && line.end?.rows === rows;
      if (!current && !ended) throw damaged(at);
    }
  }
  if (!ended) throw refusal("The backup is empty or was cut short. Export it again.");
  return rows;
}

/** Makes the schema the one that the header names, and returns its tables. */
async function schemaFor(tx: Db, line: BackupLine | undefined, migrations: string): Promise<string[]> {
  if (!line || !("belay" in line) || !Array.isArray(line.migrations))
    throw refusal("That is not a backup made by `belay export`. If it is compressed, unpack it first.");
  const ours = await appliedHashes(tx);
  if (line.migrations.some((hash, position) => hash !== ours[position]))
    throw refusal("The backup is from another version of Belay, newer than this one. Import it with that version.");
  const count = line.migrations.length;
  return count === ours.length ? allTables().map(({ name }) => name) : rewind(tx, migrations, count);
}

/** A backup made in the middle of a rotation needs both keys, so one value under each is opened. */
async function proveKeys(tx: Db, secretKeys: string[]): Promise<void> {
  const wrongKey = () => Promise.reject(refusal("Set BELAY_SECRET_KEY to the key that this backup was made under."));
  if (!(await vaultInUse(tx))) return;
  const vault = await openVault(tx, secretKeys, Date.now).catch(wrongKey);
  const proved = new Set<string | undefined>();
  for await (const { column, id, rowId, keyId } of sealedValues(tx)) {
    if (proved.has(keyId)) continue;
    const [row] = await tx
      .select({ sealed: sql<string>`${column}` })
      .from(column.table)
      .where(sql`${id} = ${rowId}`);
    await vault.open(column, rowId, row?.sealed ?? "").catch(wrongKey);
    proved.add(keyId);
  }
}
