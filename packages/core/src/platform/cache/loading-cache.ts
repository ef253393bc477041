import { LRUCache } from "lru-cache";
import { type Core, perCore } from "../core/core.ts";

interface Entry<Value> {
  value: Promise<Value>;
  until: number;
  /** Its place in the order of loads and clearings. */
  stamp: number;
}

export interface FreshCache<Value> {
  /** The cached value, or else the result of `load`, which concurrent callers share. A failure is not kept. */
  get(core: Core, workspaceId: string, key: string, load: () => Promise<Value>): Promise<Value>;
  /** Whether `get` would answer without loading. */
  has(core: Core, workspaceId: string, key: string): boolean;
  /** Clears one key, or all of a workspace's, on every replica. Call it after the commit that outdated them. */
  forget(core: Core, workspaceId: string, key?: string): Promise<void>;
}

/**
 * A cache that decisions may rest on: bounded, short-lived, cleared at once by the bus, and unused while the bus is
 * down. It holds the promise from the moment a load starts, so a clearing also drops a load that is under way.
 */
export function freshCache<Value>(options: { name: string; max: number; ttlMs: number }): FreshCache<Value> {
  const topic = `forget ${options.name}`;
  const stateOf = perCore((core) => {
    const state = {
      entries: new LRUCache<string, Entry<Value>>({ max: options.max }),
      clearedAt: new Map<string, number>(),
      stamp: 0,
    };
    core.bus.subscribe(topic, (target) => {
      if (target.includes("/")) state.entries.delete(target);
      else state.clearedAt.set(target, ++state.stamp);
    });
    core.bus.onGap(() => {
      state.entries.clear();
      state.clearedAt.clear();
    });
    return state;
  });

  function find(core: Core, workspaceId: string, id: string) {
    const { entries, clearedAt } = stateOf(core);
    const entry = entries.get(id);
    const live = entry && core.bus.up && entry.until > core.now() && entry.stamp > (clearedAt.get(workspaceId) ?? 0);
    return live ? entry : undefined;
  }

  return {
    get(core, workspaceId, key, load) {
      const id = `${workspaceId}/${key}`;
      const found = find(core, workspaceId, id);
      if (found) return found.value;
      if (!core.bus.up) return load();
      const state = stateOf(core);
      const entry = { stamp: ++state.stamp, until: core.now() + options.ttlMs, value: load() };
      state.entries.set(id, entry);
      entry.value.catch(() => state.entries.peek(id) === entry && state.entries.delete(id));
      return entry.value;
    },
    has: (core, workspaceId, key) => find(core, workspaceId, `${workspaceId}/${key}`) !== undefined,
    forget: (core, workspaceId, key) =>
      core.bus.publish(topic, key === undefined ? workspaceId : `${workspaceId}/${key}`),
  };
}
