import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Database, openEmbedded, openPostgres } from "@belay/db";
import postgres from "postgres";
import { createDatabase } from "./postgres.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const MIGRATIONS = join(ROOT, "migrations");

export interface TestDatabase {
  /** One replica's connection to it. */
  open(): Promise<Database>;
  drop(): Promise<void>;
}

/**
 * A database of the caller's own: on the PostgreSQL server named, by default `TEST_DATABASE_URL`, or else in memory.
 * It is empty, or holds what the SQL in `dump` makes, and is migrated as a start migrates it.
 */
export async function testDatabase(serverUrl = process.env.TEST_DATABASE_URL, dump?: string): Promise<TestDatabase> {
  if (serverUrl) {
    const { url, drop } = await createDatabase(serverUrl);
    if (dump) {
      const sql = postgres(url, { max: 1 });
      await sql.unsafe(dump).finally(() => sql.end());
    }
    return { open: () => openPostgres({ url, migrations: MIGRATIONS }), drop };
  }
  const { borrowEngine } = await import("./engines.ts");
  const engine = await borrowEngine(MIGRATIONS, dump);
  const database = await openEmbedded({ engine, migrations: MIGRATIONS });
  return { open: async () => ({ ...database, close: async () => {} }), drop: database.close };
}
