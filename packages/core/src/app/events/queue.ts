import { type Core, perCore } from "../../platform/core/core.ts";

/** Node accepts one new connection in each turn of its event loop, so a burst must be spread over many short turns. */
const STARTS_PER_TURN = 8;
/** One workspace's events fill at most so much of the database's queues, in which other workspaces' work waits too. */
const MOST_UNDER_WAY = 500;

interface Line {
  waiting: (() => void)[];
  underWay: number;
}

const queueOf = perCore(() => {
  const lines = new Map<string, Line>();
  /** The lines with an event that may start. The one that was served last is at the end. */
  const ready = new Set<Line>();
  let scheduled = false;

  function consider(line: Line): void {
    if (line.waiting.length > 0 && line.underWay < MOST_UNDER_WAY) ready.add(line);
    if (scheduled || ready.size === 0) return;
    scheduled = true;
    setImmediate(startSome);
  }

  function startSome(): void {
    let last: Line | undefined;
    for (let n = 0; n < STARTS_PER_TURN; n++) {
      const [line] = ready;
      if (!line) break;
      ready.delete(line);
      line.underWay++;
      line.waiting.shift()?.();
      consider(line);
      last = line;
    }
    scheduled = false;
    if (last) consider(last);
  }

  return async <T>(workspaceId: string, handle: () => Promise<T>): Promise<T> => {
    const line = lines.get(workspaceId) ?? { waiting: [], underWay: 0 };
    lines.set(workspaceId, line);
    await new Promise<void>((start) => {
      line.waiting.push(start);
      consider(line);
    });
    try {
      return await handle();
    } finally {
      if (--line.underWay === 0 && line.waiting.length === 0) lines.delete(workspaceId);
      consider(line);
    }
  };
});

/** Handles an event in its turn. Workspaces take turns, and each one's events start in the order in which they came. */
export const queueEvent = <T>(core: Core, workspaceId: string, handle: () => Promise<T>): Promise<T> =>
  queueOf(core)(workspaceId, handle);
