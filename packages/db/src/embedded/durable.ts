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
  override async init(...parameters: Parameters<NodeFS["init"]>) {
    const { emscriptenOpts } = await super.init(...parameters);
    emscriptenOpts.preRun?.unshift((module) => {
      (Reflect.get(module, "NODEFS") as NodeFileLayer).stream_ops.fsync = ({ nfd }) => {
        try {
          fsyncSync(nfd);
        } catch (error) {
          // Windows cannot sync a folder, or a file that is open only for reading.
          if ((error as NodeJS.ErrnoException).code !== "EPERM") throw error;
        }
        return 0;
      };
    });
    return { emscriptenOpts };
  }
}

/** `-F` turns syncing off, and the default method, `fdatasync`, does nothing in PGlite. */
const startParams = [...PGlite.defaultStartParams.filter((flag) => flag !== "-F"), "-c", "wal_sync_method=fsync"];

/** Opens the database in `path`, making it first if need be. Each commit is on the disk before it returns. */
export async function openDurable(path: string): Promise<PGlite> {
  if (!existsSync(path)) await create(path);
  return PGlite.create({ fs: new SyncingFS(path), startParams });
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
