import { sql } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { integer, pgTable, text } from "drizzle-orm/pg-core";
import { DatabaseProblem } from "./faults.ts";
import type { Db } from "./types.ts";

const applied = pgTable("belay_migrations", { position: integer("position"), hash: text("hash").notNull() });

/** "belay" in ASCII. */
const LOCK = 0x62656c6179;

/** What identifies the schema that a folder of migrations makes. */
export function migrationHashes(migrationsFolder: string): string[] {
  return readMigrationFiles({ migrationsFolder }).map(({ hash }) => hash);
}

/** The same for the schema that a database has. */
export async function appliedHashes(db: Db): Promise<string[]> {
  return (await db.select().from(applied).orderBy(applied.position)).map(({ hash }) => hash);
}

/**
 * Applies what is missing, all or nothing, one replica at a time. Drizzle's own migrator takes no lock and accepts a
 * database that is newer than the code.
 */
export async function migrate(db: Db, migrationsFolder: string): Promise<void> {
  const shipped = readMigrationFiles({ migrationsFolder });
  await db.transaction(async (tx) => {
    await tx.execute(sql.raw(`select pg_advisory_xact_lock(${LOCK})`));
    await tx.execute(sql`create table if not exists ${applied} (position integer primary key, hash text not null)`);
    const done = await appliedHashes(tx);
    if (done.some((hash, position) => hash !== shipped[position]?.hash)) {
      throw new DatabaseProblem(
        "This database was last used by a newer version of Belay, or by a different build. Run that version, or " +
          "import a backup into an empty database. Nothing was changed.",
      );
    }
    for (const [position, migration] of [...shipped.entries()].slice(done.length)) {
      for (const statement of migration.sql) await tx.execute(sql.raw(statement));
      await tx.insert(applied).values({ position, hash: migration.hash });
    }
  });
}
