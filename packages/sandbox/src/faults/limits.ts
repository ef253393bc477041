import { SlackError } from "../model/json.ts";
import type { World } from "../model/world.ts";

export interface Rate {
  perMinute: number;
  burst: number;
}

export const TIERS = {
  1: { perMinute: 1, burst: 5 },
  2: { perMinute: 20, burst: 20 },
  3: { perMinute: 50, burst: 50 },
  4: { perMinute: 100, burst: 100 },
  generous: { perMinute: 600, burst: 600 },
  channel: { perMinute: 60, burst: 20 },
  search: { perMinute: 10, burst: 10 },
  supplementing: { perMinute: 5, burst: 5 },
  throttled: { perMinute: 1, burst: 1 },
} satisfies Record<string, Rate>;

export class RateLimited extends SlackError {
  constructor(readonly retryAfter: number) {
    super("ratelimited");
  }
}

/** Token buckets. They refill by the injected clock or the real one, so that a frozen clock never starves a caller. */
export class Limits {
  readonly #buckets = new Map<string, { left: number; at: number; realAt: number }>();

  constructor(private readonly world: World) {}

  spend(key: string, { perMinute, burst }: Rate): void {
    if (!this.world.switches.rateLimits) return;
    const at = this.world.now();
    const realAt = performance.now();
    const before = this.#buckets.get(key) ?? { left: burst, at, realAt };
    const elapsed = Math.max(at - before.at, realAt - before.realAt);
    const left = Math.min(burst, before.left + (elapsed * perMinute) / 60_000);
    this.#buckets.set(key, { left: left < 1 ? left : left - 1, at, realAt });
    if (left < 1) throw new RateLimited(Math.ceil(((1 - left) * 60) / perMinute));
  }
}
