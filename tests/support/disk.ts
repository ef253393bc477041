import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFile, chmod, mkdtemp, rm, statfs, truncate } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

const MB = 2 ** 20;
const PRIVATELY = ["--user", "--map-root-user", "--mount"];
/** Mounts the disk, and gives it each size that it reads. The disk is gone when its input ends. */
const HOLD = `mount -t tmpfs -o size=1g,mode=777 tmpfs "$0" && touch "$0/filler" && echo &&
  while read size; do mount --options-mode ignore -o "remount,size=$size" "$0" && echo || exit; done`;

type User = { uid?: number; gid?: number };

/** Whether `smallDisk` can work here. It says so when it cannot. */
export function hasSmallDisk(user: User = {}): boolean {
  const { status } = spawnSync("unshare", [...PRIVATELY, "mount", "-t", "tmpfs", "tmpfs", tmpdir()], user);
  if (status !== 0) process.stderr.write("This machine allows no private tmpfs: a full disk is not tried.\n");
  return status === 0;
}

/** A disk that can be filled: a tmpfs in a mount namespace of its own, reached through the process that holds it. */
export async function smallDisk(user: User = {}) {
  const folder = await mkdtemp(join(tmpdir(), "belay-disk-"));
  await chmod(folder, 0o755);
  const holder = spawn("unshare", [...PRIVATELY, "sh", "-c", HOLD, folder], user);
  const ended = once(holder, "close");
  const done = () =>
    Promise.race([once(holder.stdout, "data"), ended.then(() => Promise.reject(new Error("The mount failed")))]);
  await done();
  const path = `/proc/${holder.pid}/root${folder}`;
  // Made by the holder, since only its user has an ID there.
  const filler = join(path, "filler");

  async function resize(bytes: number) {
    holder.stdin.write(`${bytes}\n`);
    await done();
  }

  return {
    path,
    async fill() {
      const { blocks, bfree, bsize } = await statfs(path);
      await resize((blocks - bfree) * bsize + 20 * MB);
      const refusal = await appendFile(filler, Buffer.alloc(64 * MB)).catch((error) => error);
      if (refusal?.code !== "ENOSPC") throw new Error("The disk did not fill", { cause: refusal });
    },
    async free() {
      await truncate(filler);
      await resize(1024 * MB);
    },
    async close() {
      holder.stdin.end();
      await ended;
      await rm(folder, { recursive: true });
    },
  };
}
