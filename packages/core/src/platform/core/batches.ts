import { setImmediate as nextTurn } from "node:timers/promises";

const MOST = 500;

/**
 * Gathers the work of concurrent calls, so that they share a trip to the database. One batch is out at a time, and an
 * item never joins one that has already set out. `send` must not throw. With `gatherMs`, a batch waits up to that
 * long for as long as each turn of the event loop adds to it.
 */
export function batches<Item>(send: (batch: Item[]) => Promise<void>, { gatherMs = 0 } = {}) {
  const queue: Item[] = [];
  let busy = false;
  let timer: NodeJS.Timeout | undefined;
  async function gather() {
    const end = performance.now() + gatherMs;
    for (let before = 0; queue.length > before && queue.length < MOST && performance.now() < end; await nextTurn())
      before = queue.length;
  }
  async function flush() {
    while (queue.length > 0) {
      if (gatherMs > 0) await gather();
      await send(queue.splice(0, MOST));
    }
    clearTimeout(timer);
    timer = undefined;
    busy = false;
  }
  function start() {
    if (busy) return;
    busy = true;
    // Whatever arrives in the same turn of the event loop joins this batch.
    setImmediate(flush);
  }
  /** With `delayMs`, the item waits that long for a batch that it can join. */
  return (item: Item, delayMs?: number): void => {
    queue.push(item);
    if (delayMs) timer ??= setTimeout(start, delayMs);
    else start();
  };
}

/** Bad data, a broken constraint or a deadlock: the statement was rolled back, and may do better in parts. */
export const blamesRows = (error: unknown) => /^(22|23|40|54)/.test(String((error as { code?: unknown }).code));
