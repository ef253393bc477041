import { MINUTE, SECOND } from "@belay/core";
import type { Context, MiddlewareHandler } from "hono";
import { LRUCache } from "lru-cache";
import { clientAddress } from "./client-address.ts";

const MAX_ADDRESSES = 10_000;

interface Limit {
  perMinute: number;
  now?: () => number;
  /** The refusal, if plain text will not do. `Retry-After` is already set. */
  refuse?: (c: Context, message: string) => Response | Promise<Response>;
}

/** One IPv6 customer has a whole /64 to send from. */
function networkOf(address: string): string {
  if (!address.includes(":")) return address;
  const [head = [], tail = []] = address.split("::").map((half) => half.split(":").filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill("0"), ...tail];
  return groups
    .slice(0, 4)
    .map((group) => Number.parseInt(group, 16))
    .join(":");
}

/** Refuses an address's requests past `perMinute` with 429. Each use of it counts apart, and so does each replica. */
export function limitByAddress({ perMinute, now = Date.now, refuse }: Limit): MiddlewareHandler {
  const windows = new LRUCache<string, { endsAt: number; used: number }>({ max: MAX_ADDRESSES });
  return async (c, next) => {
    const network = networkOf(clientAddress(c));
    let window = windows.get(network);
    if (!window || window.endsAt <= now()) {
      window = { endsAt: now() + MINUTE, used: 0 };
      windows.set(network, window);
    }
    if (++window.used <= perMinute) return next();
    const seconds = Math.ceil((window.endsAt - now()) / SECOND);
    const message = `Too many requests from this address: the limit is ${perMinute} a minute. Try again in ${seconds} s.`;
    c.header("retry-after", String(seconds));
    return refuse ? refuse(c, message) : c.text(message, 429);
  };
}
