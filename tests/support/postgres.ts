import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { chown, mkdtemp, readFile, rm, symlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import postgres from "postgres";
import { foundOrSkipped, onPath } from "./programs.ts";
import { freePort } from "./waiting.ts";

const run = promisify(execFile);
const DEBIAN = "/usr/lib/postgresql";

function findPgCtl() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
  return versions.map((version) => join(DEBIAN, version, "bin/pg_ctl")).find(existsSync) ?? onPath("pg_ctl");
}

/** For `describe.skipIf(!hasPostgres())`. */
export const hasPostgres = () => foundOrSkipped("PostgreSQL's server", findPgCtl());

/** PostgreSQL refuses to run as root. */
export async function ordinaryUser(): Promise<{ uid?: number; gid?: number }> {
  if (process.getuid?.() !== 0) return {};
  const idOf = async (flag: string) => Number((await run("id", [flag, "nobody"])).stdout);
  return { uid: await idOf("-u"), gid: await idOf("-g") };
}

/** A throwaway server on a loopback port. `durable: false` spares tests the wait for the disk. `tablesIn` is a folder for its tables. */
export async function startPostgres({ durable = true, tablesIn = "" } = {}) {
  const pgCtl = findPgCtl();
  if (!pgCtl) throw new Error("PostgreSQL's server is not installed. On Debian: apt-get install postgresql");
  const user = await ordinaryUser();
  const folder = await mkdtemp(join(tmpdir(), "belay-postgres-"));
  if (user.uid && user.gid) await chown(folder, user.uid, user.gid);
  const port = await freePort();
  const control = async (...args: string[]) => {
    await run(pgCtl, ["-D", join(folder, "data"), ...args], { ...user, cwd: folder });
  };
  const settings = `-p ${port} -h 127.0.0.1 -k '' -c max_connections=300 -c fsync=${durable ? "on" : "off"}`;
  const start = () => control("start", "-l", join(folder, "log"), "-o", settings);
  /** `immediate` is a crash, with recovery at the next start. */
  const stop = (mode: "fast" | "immediate" = "fast") => control("stop", "-m", mode);

  await control("initdb", "-o", "-U belay -A trust -E UTF8 --locale=C --no-sync");
  if (tablesIn) {
    await run("mv", [join(folder, "data/base"), tablesIn], user);
    await symlink(join(tablesIn, "base"), join(folder, "data/base"));
  }
  await start();
  return {
    url: `postgres://belay@127.0.0.1:${port}/postgres`,
    port,
    start,
    stop,
    /** The ID of the server's main process, whose children do its work. */
    pid: async () => Number.parseInt(await readFile(join(folder, "data/postmaster.pid"), "utf8"), 10),
    async close() {
      if (existsSync(join(folder, "data/postmaster.pid"))) await stop("immediate");
      await rm(folder, { recursive: true, force: true });
    },
  };
}

/** A new, empty database on the server that `serverUrl` names. */
export async function createDatabase(serverUrl: string) {
  const name = `belay_test_${randomBytes(6).toString("hex")}`;
  async function onServer(statement: string) {
    const sql = postgres(serverUrl, { max: 1 });
    await sql.unsafe(statement).finally(() => sql.end());
  }
  await onServer(`create database ${name}`);
  const url = new URL(serverUrl);
  url.pathname = name;
  return { url: url.href, drop: () => onServer(`drop database ${name} with (force)`) };
}
