import { Problem } from "../../platform/errors/problem.ts";
import { parseTime } from "../../platform/time/parse-time.ts";

/** A length such as "90d", or a date, through the whole of which the key still works. */
export function readExpiry(typed: string, now: number, timeZone = "UTC"): number | undefined {
  if (typed.toLowerCase() === "never") return undefined;
  const time = parseTime(typed, { now, timeZone, direction: "future", edge: "end" });
  if ("problem" in time) throw new Problem("invalid_expiry", `${time.problem} A length such as "90d" works too.`);
  if (time.ms <= now) throw new Problem("invalid_expiry", 'That time has passed. Give a later one, or "never".');
  return time.ms;
}
