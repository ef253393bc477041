import { statfsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import type { PGlite } from "@electric-sql/pglite";
import { DatabaseProblem } from "../faults.ts";
import { openDurable } from "./durable.ts";

/** Two files of PostgreSQL's log, which it must be able to begin at any moment. */
const NEEDED_MB = 32;
const RETRY_MS = { first: 250, longest: 60_000 };

function hasRoom(folder: string): boolean {
  const { bavail, bsize, blocks } = statfsSync(folder);
  // Some network and virtual file systems report no size at all.
  return blocks === 0 || bavail * bsize >= NEEDED_MB * 2 ** 20;
}

export interface Engine {
  /** The one in use. Once it has crashed, its queries fail at once. */
  readonly pglite: PGlite;
  readonly crashed: boolean;
  diskIsFull(): boolean;
  close(): Promise<void>;
}

/**
 * Does for PGlite what PostgreSQL's main process does for a server: after a crash, which a full disk causes, it starts
 * again from the log. `onChange` hears of the crash and of the recovery.
 */
export async function restartingEngine(folder: string, path: string, onChange: () => void): Promise<Engine> {
  if (!hasRoom(folder))
    throw new DatabaseProblem(`The disk that holds ${folder} is full. Free at least ${NEEDED_MB} MB, and try again.`);
  const closing = new AbortController();
  let crashed = false;
  let restarting: Promise<void> | undefined;

  async function restart() {
    for (let wait = RETRY_MS.first; crashed; ) {
      await setTimeout(wait, undefined, { signal: closing.signal, ref: false }).catch(() => {});
      if (closing.signal.aborted) return;
      try {
        if (!hasRoom(folder)) continue;
        pglite = await openDurable(path, onCrash);
        crashed = false;
      } catch {
        wait = Math.min(2 * wait, RETRY_MS.longest);
      }
    }
    onChange();
  }

  function onCrash() {
    crashed = true;
    onChange();
    restarting = restart();
  }

  let pglite = await openDurable(path, onCrash);
  return {
    get pglite() {
      return pglite;
    },
    get crashed() {
      return crashed;
    },
    diskIsFull: () => !hasRoom(folder),
    async close() {
      closing.abort();
      await restarting;
      // Closing writes a checkpoint, which must never come from the memory of one that has crashed.
      if (!crashed) await pglite.close();
    },
  };
}
