import { setTimeout } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { integer, pgTable, text } from "drizzle-orm/pg-core";
import { DatabaseProblem } from "./faults.ts";
import { allTables } from "./tables.ts";
import type { Db } from "./types.ts";

const applied = pgTable("belay_migrations", { position: integer("position"), hash: text("hash").notNull() });

/** "belay" in ASCII. */
const LOCK = 0x62656c6179;
/** PostgreSQL's codes for a lock timeout and a deadlock. */
const LOCK_FAULTS = ["55P03", "40P01"];

/** What identifies the schema that a folder of migrations makes. */
export function migrationHashes(migrationsFolder: string): string[] {
  return readMigrationFiles({ migrationsFolder }).map(({ hash }) => hash);
}

/** The same for the schema that a database has. */
export async function appliedHashes(db: Db): Promise<string[]> {
  return (await db.select().from(applied).orderBy(applied.position)).map(({ hash }) => hash);
}

async function tableNames(db: Db): Promise<string[]> {
  const found = await db
    .select({ name: sql<string>`tablename` })
    .from(sql`pg_tables`)
    .where(sql`schemaname = current_schema()`);
  return found.map(({ name }) => name);
}

/**
 * In a rolling update the older replicas are still serving. Taking each lock as it was needed would deadlock with
 * their calls, or keep them queued behind an export. So it takes them all first, and lets go if any is slow to come.
 */
async function lockTables(tx: Db): Promise<void> {
  const existing = await tableNames(tx);
  const tables = allTables().flatMap(({ name, table }) => (existing.includes(name) ? [table] : []));
  for (;;) {
    try {
      return await tx.transaction(async (attempt) => {
        await attempt.execute(sql`set local lock_timeout = '100ms'`);
        await attempt.execute(sql`lock table ${sql.join(tables, sql`, `)} in access exclusive mode`);
        await attempt.execute(sql`set local lock_timeout = default`);
      });
    } catch (error) {
      if (!LOCK_FAULTS.includes(Object(Object(error).cause).code)) throw error;
      await setTimeout(400);
    }
  }
}

/**
 * Applies what is missing, all or nothing, one replica at a time. Drizzle's own migrator takes no lock and accepts a
 * database that is newer than the code.
 */
export async function migrate(db: Db, migrationsFolder: string, count?: number): Promise<void> {
  const shipped = readMigrationFiles({ migrationsFolder }).slice(0, count);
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
    if (done.length > 0 && done.length < shipped.length) await lockTables(tx);
    for (const [position, migration] of [...shipped.entries()].slice(done.length)) {
      for (const statement of migration.sql) await tx.execute(sql.raw(statement));
      await tx.insert(applied).values({ position, hash: migration.hash });
    }
  });
}

/**
 * Drops every table, and makes the schema again as it stood after `count` migrations. It returns the names of that
 * schema's tables. A migration that makes anything but tables and their indexes must allow for being applied again.
 */
export async function rewind(tx: Db, migrationsFolder: string, count: number): Promise<string[]> {
  for (const { table } of allTables().reverse()) await tx.execute(sql`drop table ${table}`);
  await tx.delete(applied);
  const others = await tableNames(tx);
  await migrate(tx, migrationsFolder, count);
  return (await tableNames(tx)).filter((name) => !others.includes(name));
}
