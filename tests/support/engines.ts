import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { allTables, migrate } from "@belay/db";
import { PGlite } from "@electric-sql/pglite";
import { drizzle } from "drizzle-orm/pglite";
import { dependencies } from "../../packages/db/package.json";
import type { Engine } from "../../packages/db/src/embedded/restart.ts";
import { withPreparedStatements } from "./prepared.ts";

type Client = ReturnType<typeof withPreparedStatements>;

const EMPTY = fileURLToPath(
  new URL(`../../node_modules/.cache/belay/empty-${dependencies["@electric-sql/pglite"]}.tar`, import.meta.url),
);

const SETTINGS = [
  // Its timer would repeat for as long as the engine lives, and so under other tests' fake timers.
  "log_startup_progress_interval=0",
  // The rest spare work that serves only a large database, recovery from a crash, or statistics.
  ...["shared_buffers=16MB", "synchronous_commit=off", "full_page_writes=off", "wal_level=minimal"],
  ...["max_wal_senders=0", "track_counts=off", "track_activities=off"],
  // Planning the long statements of the ledger and the index anew would cost more than running them.
  "plan_cache_mode=force_generic_plan",
];
const startParams = [...PGlite.defaultStartParams, ...SETTINGS.flatMap((setting) => ["-c", setting])];

/** Loading the files of an empty database is several times as quick as making them, so they are kept. */
async function start(): Promise<Client> {
  const loadDataDir = existsSync(EMPTY) ? new Blob([await readFile(EMPTY)]) : undefined;
  const pglite = await PGlite.create({ startParams, loadDataDir });
  if (!loadDataDir) {
    await pglite.exec("checkpoint");
    const draft = `${EMPTY}.${randomUUID()}`;
    await mkdir(dirname(EMPTY), { recursive: true });
    await writeFile(draft, Buffer.from(await (await pglite.dumpDataDir("none")).arrayBuffer()));
    await rename(draft, EMPTY);
  }
  return withPreparedStatements(pglite);
}

/** Changes with any change to the schema, since each writes a row of these catalogs, or to the list of migrations. */
async function schemaMark(pglite: Client): Promise<string | undefined> {
  const marks = ["pg_class", "pg_attribute", "pg_constraint", "pg_trigger", "pg_proc", "belay_migrations"].map(
    (table) => `(select sum(xmin::text::bigint) from ${table})`,
  );
  const results = await pglite.exec(`select ${marks.join(" || ' ' || ")} as mark`).catch(() => undefined);
  return results?.[0].rows[0].mark;
}

/** This process's engines that no test is using. One with a mark has today's schema. */
const idle: { pglite: Client; mark?: string }[] = [];

/**
 * An embedded engine with today's schema and no rows, or else with what the SQL in `dump` makes. A start costs more
 * than most files' tests, so closing it only keeps it for the next borrower. Work that outlives its test finds it
 * closed, and cannot reach that borrower's data.
 */
export async function borrowEngine(migrations: string, dump?: string): Promise<Engine> {
  let { pglite, mark } = idle.pop() ?? { pglite: await start() };
  if (!dump && mark && mark === (await schemaMark(pglite))) {
    const deletes = allTables().map(({ name }) => `delete from ${name};`);
    await pglite.exec(`reset all; ${deletes.reverse().join("")}`);
    await pglite.exec(`vacuum ${allTables().map(({ name }) => name)}`);
  } else {
    await pglite.discard();
    // A dump changes its session's settings, such as the search path.
    await pglite.exec(`drop schema public cascade; create schema public; ${dump ?? ""}; reset all`);
    if (!dump) await migrate(drizzle({ client: pglite }), migrations);
    mark = dump ? undefined : await schemaMark(pglite);
  }
  let closed = false;
  return {
    get pglite() {
      if (closed) throw new Error("This test's database has been dropped.");
      return pglite;
    },
    crashed: false,
    diskIsFull: () => false,
    async close() {
      if (!closed) idle.push({ pglite, mark });
      closed = true;
    },
  };
}
