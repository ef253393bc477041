import { existsSync, fsyncSync } from "node:fs";
import { mkdir, open, readdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { NodeFS } from "@electric-sql/pglite/nodefs";

interface NodeFileLayer {
  stream_ops: { fsync?: (stream: { nfd: number }) => number };
}

/** PGlite's file layer has no `fsync` of its own, so nothing would ever be forced to the disk. */
class SyncingFS extends NodeFS {
  /** PostgreSQL has aborted, or a sync has failed and what it believes to be on the disk may not be. */
  broken = false;

  override async init(...parameters: Parameters<NodeFS["init"]>) {
    const { emscriptenOpts } = await super.init(...parameters);
    emscriptenOpts.preRun?.unshift((module) => {
      (Reflect.get(module, "NODEFS") as NodeFileLayer).stream_ops.fsync = ({ nfd }) => {
        try {
          fsyncSync(nfd);
        } catch (error) {
          // Windows cannot sync a folder, or a file that is open only for reading.
          if ((error as NodeJS.ErrnoException).code === "EPERM") return 0;
          this.broken = true;
          throw error;
        }
        return 0;
      };
    });
    emscriptenOpts.onAbort = () => {
      this.broken = true;
    };
    return { emscriptenOpts };
  }
}

/** PGlite passes over a crash of PostgreSQL and sends it the next message, on which it can spin for ever. */
class CrashAwarePGlite extends PGlite {
  #files: SyncingFS;
  #crashed = false;
  onCrash = () => {};

  constructor(files: SyncingFS) {
    super({ fs: files, startParams });
    this.#files = files;
  }

  override async execProtocolStream(...parameters: Parameters<PGlite["execProtocolStream"]>) {
    const crash = () => Object.assign(new Error("The embedded database has crashed"), { code: "57P02" });
    if (this.#crashed) throw crash();
    try {
      const messages = await super.execProtocolStream(...parameters);
      if (!this.#files.broken) return messages;
    } catch (error) {
      const fatal = /^(PANIC|FATAL)$/.test(String((error as { severity?: string }).severity));
      if (!fatal && !this.#files.broken) throw error;
    }
    this.#crashed = true;
    await this.#files.closeFs().catch(() => {});
    this.onCrash();
    throw crash();
  }
}

const startParams = [
  // `-F` turns syncing off, and the default method, `fdatasync`, does nothing in PGlite.
  ...PGlite.defaultStartParams.filter((flag) => flag !== "-F"),
  ...["-c", "wal_sync_method=fsync"],
  // PGlite holds all of its default 128 MB from the start, and the system caches the files anyway.
  ...["-c", "shared_buffers=16MB"],
];

/** Opens the database in `path`, making it first if need be. Each commit is on the disk before it returns. */
export async function openDurable(path: string, onCrash: () => void): Promise<PGlite> {
  if (!existsSync(path)) await create(path);
  const pglite = new CrashAwarePGlite(new SyncingFS(path));
  await pglite.waitReady;
  pglite.onCrash = onCrash;
  return pglite;
}

/** Makes it under another name, so that a first start which is cut short leaves no half-made database. */
async function create(path: string): Promise<void> {
  const draft = `${path}.new`;
  await rm(draft, { recursive: true, force: true });
  await mkdir(draft, { mode: 0o700 });
  await (await PGlite.create({ fs: new NodeFS(draft) })).close();
  const names = await readdir(draft, { recursive: true });
  await Promise.all(
    Array.from({ length: 8 }, async () => {
      for (let name = names.pop(); name; name = names.pop()) await sync(join(draft, name));
    }),
  );
  await sync(draft);
  await rename(draft, path);
  await sync(dirname(path));
}

async function sync(path: string): Promise<void> {
  if (process.platform === "win32") return;
  const file = await open(path);
  await file.sync().finally(() => file.close());
}
