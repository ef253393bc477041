import { hash, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Database, migrate, migrationHashes, openEmbedded, openPostgres } from "@belay/db";
import { createDatabase } from "./postgres.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const MIGRATIONS = join(ROOT, "migrations");

/** A migrated embedded database, made once for each state of the schema: loading it is four times as quick. */
async function migratedDump(): Promise<Blob> {
  const driver = await readFile(join(ROOT, "packages/db/package.json"), "utf8");
  const version = hash("sha256", driver + migrationHashes(MIGRATIONS).join()).slice(0, 16);
  const path = join(ROOT, "node_modules/.cache/belay", `${version}.tar`);
  if (!existsSync(path)) {
    const [{ PGlite }, { drizzle }] = await Promise.all([import("@electric-sql/pglite"), import("drizzle-orm/pglite")]);
    const client = await PGlite.create();
    await migrate(drizzle(client), MIGRATIONS);
    await client.exec("checkpoint");
    const draft = `${path}.${randomUUID()}`;
    await mkdir(dirname(path), { recursive: true });
    await writeFile(draft, Buffer.from(await (await client.dumpDataDir("none")).arrayBuffer()));
    await rename(draft, path);
    await client.close();
  }
  return new Blob([await readFile(path)]);
}

export interface TestDatabase {
  /** One replica's connection to it. */
  open(): Promise<Database>;
  drop(): Promise<void>;
}

/** An empty, migrated database: on the PostgreSQL server named, by default `TEST_DATABASE_URL`, or else in memory. */
export async function testDatabase(serverUrl = process.env.TEST_DATABASE_URL): Promise<TestDatabase> {
  if (serverUrl) {
    const { url, drop } = await createDatabase(serverUrl);
    return { open: () => openPostgres({ url, migrations: MIGRATIONS }), drop };
  }
  const database = await openEmbedded({ dump: await migratedDump(), migrations: MIGRATIONS });
  return { open: async () => ({ ...database, close: async () => {} }), drop: database.close };
}
