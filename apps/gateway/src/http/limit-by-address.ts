import { rateLimiter } from "@belay/core";
import type { Context, MiddlewareHandler } from "hono";
import { clientAddress } from "./client-address.ts";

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
  const limiter = rateLimiter(now);
  return async (c, next) => {
    const seconds = limiter.take(networkOf(clientAddress(c)), perMinute);
    if (seconds === 0) return next();
    const message = `Too many requests from this address: the limit is ${perMinute} a minute. Try again in ${seconds} s.`;
    c.header("retry-after", String(seconds));
    return refuse ? refuse(c, message) : c.text(message, 429);
  };
}
