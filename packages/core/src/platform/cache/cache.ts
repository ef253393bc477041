import { LRUCache } from "lru-cache";
import type { Core } from "../core/core.ts";
import { perCore } from "../core/core.ts";
import type { Invalidations, Stamp, Subject } from "./invalidation.ts";

interface Entry<Value> {
  value: Value;
  stamp: Stamp;
}

export interface CacheOptions<Value> {
  max: number;
  ttlMs: number;
  /** What a value counts towards `max`, beyond one. */
  weigh?(value: Value): number;
}

/** A cache that is safe for decisions: bounded, short-lived, invalidated by the bus, and unused while that is down. */
export function createCache<Value>({ isCurrent }: Invalidations, { max, ttlMs, weigh }: CacheOptions<Value>) {
  const sizeCalculation = ({ value }: Entry<Value>) => 1 + (weigh?.(value) ?? 0);
  const entriesOf = perCore(() => new LRUCache<string, Entry<Value>>({ maxSize: max, sizeCalculation }));
  return {
    get(core: Core, workspaceId: string, key: string, subjects: Subject[]): Entry<Value> | undefined {
      const entry = entriesOf(core).get(`${workspaceId}/${key}`);
      const fresh = entry && core.bus.up && core.now() - entry.stamp.at < ttlMs;
      return fresh && isCurrent(core, workspaceId, entry.stamp, subjects) ? entry : undefined;
    },
    set(core: Core, workspaceId: string, key: string, value: Value, stamp: Stamp): void {
      entriesOf(core).set(`${workspaceId}/${key}`, { value, stamp });
    },
    delete(core: Core, workspaceId: string, key: string): void {
      entriesOf(core).delete(`${workspaceId}/${key}`);
    },
  };
}
