import { LRUCache } from "lru-cache";
import { type Core, perCore } from "../../platform/core/core.ts";
import { MINUTE } from "../../platform/time/durations.ts";

const TOPIC = "outdate facts";
/** No decision rests on a fact older than this. */
export const FRESH_MS = MINUTE;

/** When Slack was asked: on the clock, and in the order of this replica's questions and notices. */
export interface Stamp {
  at: number;
  order: number;
}

/**
 * One event about a channel or a person outdates what every token knew of it, which `freshCache`, clearing by key,
 * cannot say. So each notice is kept with its place in the order, and a fact holds only if it was asked for later.
 */
const noticesOf = perCore((core) => {
  const state = {
    order: 0,
    /** Stands for every notice that was evicted or missed. */
    floor: 0,
    latest: new LRUCache<string, number>({
      max: 20_000,
      dispose(order, _, reason) {
        if (reason === "evict") state.floor = Math.max(state.floor, order);
      },
    }),
  };
  core.bus.subscribe(TOPIC, (target) => {
    state.latest.set(target, ++state.order);
    // The next question must not share an answer that set out before the change.
    core.slack.forgetReads(target.split("/")[0] ?? "");
  });
  core.bus.onGap(() => {
    state.floor = ++state.order;
  });
  return state;
});

/** Take it before asking Slack, so that a notice that arrives meanwhile outdates the answer. */
export function stampNow(core: Core): Stamp {
  return { at: core.now(), order: ++noticesOf(core).order };
}

/** Outdates, on every replica, what is known of a conversation or a person, or with no subject of a whole workspace. */
export function outdate(core: Core, workspaceId: string, subject?: string): Promise<void> {
  return core.bus.publish(TOPIC, subject ? `${workspaceId}/${subject}` : workspaceId);
}

type Subject = string | null | undefined;

/** Whether no notice about the workspace or these subjects has come since. */
export function stands(core: Core, workspaceId: string, stamp: Stamp, subjects: Subject[]): boolean {
  const { floor, latest } = noticesOf(core);
  if (stamp.order < floor || stamp.order < (latest.peek(workspaceId) ?? 0)) return false;
  return subjects.every((subject) => !subject || stamp.order > (latest.peek(`${workspaceId}/${subject}`) ?? 0));
}

interface Fact<Value> {
  value: Value;
  stamp: Stamp;
}

/** A bounded cache of facts. It answers nothing while the bus is down. `weigh` counts towards `max`. */
export function factCache<Value>(options: { max: number; ttlMs?: number; weigh?(value: Value): number }) {
  const { max, ttlMs = FRESH_MS, weigh } = options;
  const entriesOf = perCore(
    () =>
      new LRUCache<string, Fact<Value>>({ maxSize: max, sizeCalculation: ({ value }) => 1 + (weigh?.(value) ?? 0) }),
  );
  return {
    get(core: Core, workspaceId: string, key: string, subjects: Subject[]): Fact<Value> | undefined {
      const fact = entriesOf(core).get(`${workspaceId}/${key}`);
      const fresh = fact && core.bus.up && core.now() - fact.stamp.at < ttlMs;
      return fresh && stands(core, workspaceId, fact.stamp, subjects) ? fact : undefined;
    },
    set(core: Core, workspaceId: string, key: string, value: Value, stamp: Stamp): void {
      entriesOf(core).set(`${workspaceId}/${key}`, { value, stamp });
    },
  };
}
