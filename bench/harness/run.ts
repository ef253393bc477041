import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

export interface Options {
  /** Few calls and small sizes: enough to see a change, and not to quote. */
  quick: boolean;
  /** Call Belay by the 2026 revision of the protocol. The peer knows only the older ones. */
  modern: boolean;
  minutes: number;
  /** Varies the two-week workspace. */
  seed: number;
  /** Whether to measure with the feed, without it, or both. */
  feeds: boolean[];
}

export type Run = ReturnType<typeof beginRun>;

/** One section's options, and all that it has to take down when it ends, however it ends. */
export function beginRun(options: Options) {
  const undo: (() => unknown)[] = [];
  const defer = (step: () => unknown) => void undo.push(step);
  return {
    ...options,
    defer,
    size: <T>(full: T, quick: T) => (options.quick ? quick : full),
    async folder() {
      const path = await mkdtemp(join(tmpdir(), "belay-bench-"));
      defer(() => rm(path, { recursive: true, force: true }));
      return path;
    },
    async end() {
      for (let step = undo.pop(); step; step = undo.pop()) await Promise.resolve().then(step).catch(console.error);
    },
  };
}
