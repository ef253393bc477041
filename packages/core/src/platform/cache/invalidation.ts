import { LRUCache } from "lru-cache";
import type { Core } from "../core/core.ts";
import { perCore } from "../core/core.ts";

/** When a value was asked for: on the clock, and in the order of this replica's loads and invalidations. */
export interface Stamp {
  at: number;
  order: number;
}

/** Something that a cached value depends on, such as a channel's ID. */
export type Subject = string | null | undefined;

export type Invalidations = ReturnType<typeof invalidations>;

/**
 * Invalidations that some caches share, over one bus topic. One event about a channel invalidates entries under
 * many keys, so each is kept with its place in the order, and a value holds only if it was asked for later.
 */
export function invalidations(topic: string, onInvalidate?: (core: Core, workspaceId: string) => void) {
  const stateOf = perCore((core) => {
    const state = {
      order: 0,
      /** Stands for every invalidation that was evicted or missed. */
      floor: 0,
      latest: new LRUCache<string, number>({
        maxSize: 20_000,
        sizeCalculation: () => 1,
        dispose(order, _, reason) {
          if (reason === "evict") state.floor = Math.max(state.floor, order);
        },
      }),
    };
    core.bus.subscribe(topic, (target) => {
      state.latest.set(target, ++state.order);
      onInvalidate?.(core, target.split("/")[0] ?? "");
    });
    core.bus.onGap(() => {
      state.floor = ++state.order;
    });
    return state;
  });

  return {
    /** Take it before loading, so that an invalidation that arrives meanwhile discards the value. */
    stampNow: (core: Core): Stamp => ({ at: core.now(), order: ++stateOf(core).order }),
    /** Invalidates one subject, or all of a workspace's, on every replica. Call it after the change is committed. */
    invalidate: (core: Core, workspaceId: string, subject?: string): Promise<void> =>
      core.bus.publish(topic, subject ? `${workspaceId}/${subject}` : workspaceId),
    /** Whether neither the workspace nor these subjects have been invalidated since. */
    isCurrent(core: Core, workspaceId: string, stamp: Stamp, subjects: Subject[]): boolean {
      const { floor, latest } = stateOf(core);
      if (stamp.order < floor || stamp.order < (latest.peek(workspaceId) ?? 0)) return false;
      return subjects.every((subject) => !subject || stamp.order > (latest.peek(`${workspaceId}/${subject}`) ?? 0));
    },
  };
}
