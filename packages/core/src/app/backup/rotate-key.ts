import { allTables, type Db, secrets } from "@belay/db";
import { and, eq, gt, isNotNull, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { decodeProtectedHeader } from "jose";
import type { Core } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";

const PAGE = 500;

/** Whether anything has been encrypted in this database yet. */
export async function vaultInUse(db: Db): Promise<boolean> {
  return (await db.$count(secrets)) > 0;
}

/** Every sealed value's place and key, from its header alone: a ticket's whole value can be many megabytes. */
export async function* sealedValues(db: Db) {
  // The gateway's own secrets come last. They are what a start checks, so until all else is done it needs the old key.
  const tables = allTables().sort((a, b) => Number(a.table === secrets) - Number(b.table === secrets));
  for (const { table, name, columns, sealed } of tables) {
    const id = columns.find((column) => column.name === "id");
    for (const column of sealed) {
      if (!id) throw new Error(`${name} has a sealed column and no id`);
      for (let after: string | undefined = ""; after !== undefined; ) {
        const page: { rowId: string; header: string }[] = await db
          .select({ rowId: sql<string>`${id}`, header: sql<string>`split_part(left(${column}, 4096), '.', 1)` })
          .from(table)
          .where(and(gt(id, after), isNotNull(column)))
          .orderBy(id)
          .limit(PAGE);
        for (const { rowId, header } of page)
          yield { column, id, rowId, keyId: decodeProtectedHeader({ protected: header }).kid };
        after = page[PAGE - 1]?.rowId;
      }
    }
  }
}

async function reseal({ db, vault }: Core, column: PgColumn, id: PgColumn, rowId: string): Promise<boolean> {
  const [row] = await db
    .select({ sealed: sql<string | null>`${column}` })
    .from(column.table)
    .where(eq(id, rowId));
  if (!row?.sealed) return false;
  const value = await vault.open(column, rowId, row.sealed).catch(() => {
    throw new Problem(
      "wrong_key",
      `No key in BELAY_SECRET_KEY opens ${column.name} of ${rowId}. Add the key that it was encrypted with to the ` +
        "end of the list, and run this again.",
    );
  });
  const fresh = await vault.seal(column, rowId, value);
  // Only if it is unchanged: a token refreshed meanwhile must not be put back.
  await db.execute(
    sql`update ${column.table} set ${sql.identifier(column.name)} = ${fresh}
      where ${id} = ${rowId} and ${column} = ${row.sealed}`,
  );
  return true;
}

/** Encrypts again whatever is under an older key. Each value is a commit of its own, so it can stop anywhere. */
export async function rotateKey(core: Core, stop?: AbortSignal): Promise<{ resealed: number; total: number }> {
  const counts = { resealed: 0, total: 0 };
  for await (const { column, id, rowId, keyId } of sealedValues(core.db)) {
    stop?.throwIfAborted();
    counts.total++;
    if (keyId !== core.vault.keyId && (await reseal(core, column, id, rowId))) counts.resealed++;
  }
  return counts;
}
