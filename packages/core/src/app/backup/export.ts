import { allTables, appliedHashes, type Db, fingerprints } from "@belay/db";
import { sql } from "drizzle-orm";

/**
 * A backup is JSON, one value a line: a header, each table's name followed by its rows, and an end that counts them,
 * by which a file that was cut short is known.
 */
export type BackupLine =
  { belay: "backup"; migrations: string[] } | { table: string } | { row: object } | { end: { rows: number } };

const line = (value: BackupLine) => `${JSON.stringify(value)}\n`;

/** Writes every table but the index as it stood at one moment, and returns the number of rows. Sealed values stay sealed. */
export function exportBackup(db: Db, write: (text: string) => Promise<unknown>): Promise<number> {
  return db.transaction(
    async (tx) => {
      let rows = 0;
      await write(line({ belay: "backup", migrations: await appliedHashes(tx) }));
      for (const { table, name, sealed } of allTables().filter(({ derived }) => !derived)) {
        await write(line({ table: name }));
        await tx.execute(sql`declare backup cursor for select to_jsonb(t)::text as json from ${table} t`);
        // A sealed value can be a whole upload, and a row of fingerprints is as large as a result.
        const fetch = sql.raw(`fetch ${sealed.length > 0 ? 5 : table === fingerprints ? 100 : 2000} from backup`);
        for (;;) {
          const fetched = (await tx.execute(fetch)) as { json: string }[] | { rows: { json: string }[] };
          const page = Array.isArray(fetched) ? fetched : fetched.rows;
          if (page.length === 0) break;
          rows += page.length;
          await write(page.map(({ json }) => `{"row":${json}}\n`).join(""));
        }
        await tx.execute(sql`close backup`);
      }
      await write(line({ end: { rows } }));
      return rows;
    },
    { isolationLevel: "repeatable read", accessMode: "read only" },
  );
}
