import { hash, randomBytes, randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdir, mkdtemp, readdir, rm, symlink } from "node:fs/promises";
import { connect, createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { DatabaseProblem } from "../faults.ts";

// The lock is a listening socket. The system closes it however its process ends, and it is seen from other containers
// on the same volume, which is true of no process ID. Commands reach the holder through it too.

export class FolderHeld extends DatabaseProblem {
  constructor(folder: string) {
    super(
      `Another Belay process is using the embedded database in ${folder}. Stop it, choose another BELAY_DATA_DIR, ` +
        "or set DATABASE_URL to run several on PostgreSQL.",
    );
  }
}

const MAX_SOCKET_PATH = 100;
const TRIES = 3;
const windows = process.platform === "win32";
const socketsIn = (folder: string) => resolve(folder, "lock");

/** Runs `use` with an address for the named socket, by way of a link if its path is longer than the system allows. */
async function withAddress<T>(folder: string, name: string, use: (address: string) => Promise<T>): Promise<T> {
  if (windows) return use(`\\\\.\\pipe\\belay-${hash("sha256", resolve(folder).toLowerCase())}`);
  const path = join(socketsIn(folder), name);
  if (Buffer.byteLength(path) <= MAX_SOCKET_PATH) return use(path);
  const detour = await mkdtemp(join(tmpdir(), "belay-"));
  try {
    await symlink(socketsIn(folder), join(detour, "to"));
    return await use(join(detour, "to", name));
  } finally {
    await rm(detour, { recursive: true });
  }
}

/** A connection to the process that holds the folder, if there is one. What dead ones left behind is cleared away. */
export async function reachHolder(folder: string, except?: string): Promise<Socket | undefined> {
  await mkdir(socketsIn(folder), { recursive: true, mode: 0o700 });
  for (const name of windows ? [""] : await readdir(socketsIn(folder))) {
    if (name === except) continue;
    try {
      return await withAddress(folder, name, async (address) => {
        const socket = connect(address);
        await once(socket, "connect");
        return socket;
      });
    } catch (error) {
      const { code = "" } = error as NodeJS.ErrnoException;
      if (!["ECONNREFUSED", "ECONNRESET", "ENOENT", "ENOTSOCK"].includes(code)) throw error;
      if (!windows) await rm(join(socketsIn(folder), name), { force: true });
    }
  }
  return undefined;
}

/** Takes the folder for this process, and returns the function that gives it up. */
export async function holdFolder(folder: string, onCaller: (socket: Socket) => void): Promise<() => Promise<void>> {
  await mkdir(socketsIn(folder), { recursive: true, mode: 0o700 });
  for (let tries = 0; tries < TRIES; tries++) {
    // Each listens under a name of its own before it looks for others, so two that start together cannot both win.
    const name = windows ? "" : randomBytes(6).toString("hex");
    const server = createServer((socket) => onCaller(socket.on("error", () => {}))).unref();
    const release = async () => {
      server.close();
      if (!windows) await rm(join(socketsIn(folder), name), { force: true });
    };
    await withAddress(folder, name, (address) => once(server.listen(address), "listening")).catch((error) => {
      throw error.code === "EADDRINUSE" ? new FolderHeld(folder) : error;
    });
    const rival = await reachHolder(folder, name);
    if (!rival) return release;
    rival.destroy();
    await release();
    await setTimeout(randomInt(10, 100));
  }
  throw new FolderHeld(folder);
}
