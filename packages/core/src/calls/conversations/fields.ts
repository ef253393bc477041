import { parseSlackLink } from "@belay/markdown";
import { z } from "zod";
import { Problem } from "../../platform/errors/problem.ts";
import { parseTime } from "../../platform/time/parse-time.ts";
import type { Call } from "../contract/call.ts";

/** A name, an ID, a link or a time: short, and the same with stray spaces. A link in a redirect may be longer. */
export const word = z
  .string()
  .trim()
  .min(1)
  .max(2000, { abort: true })
  .refine((text) => text.length <= 500 || parseSlackLink(text), "Too long: at most 500 characters");
export const as = z.enum(["bot", "me"]).optional();
export const cursor = z.string().trim().max(2000).optional();
export const key = z.string().max(200).optional();
/** More than a tool's own maximum gives a full page and a cursor, so it needs no refusal. */
export const limit = z.number().int().min(1).optional();

/** A moment as someone typed it, in the member's zone. A read's result shows what it was taken for. */
export function timeOf(
  call: Call,
  field: string,
  text: string,
  direction: "past" | "future",
  edge?: "start" | "end",
  since?: number,
) {
  const time = parseTime(text, { now: call.core.now(), timeZone: call.timeZone, direction, edge, since });
  if ("problem" in time) throw new Problem("bad_time", `"${field}": ${time.problem}`, field);
  if (time.ts) return { ms: time.ms, ts: time.ts };
  call.trace.times.set(field, time.ms);
  // A ts counts microseconds, so an end takes in all of its last millisecond.
  const millis = String(time.ms % 1000).padStart(3, "0");
  return {
    ms: time.ms,
    ts: `${Math.floor(time.ms / 1000)}.${millis}${edge === "end" && millis === "999" ? "999" : "000"}`,
  };
}

export function rangeOf(call: Call, args: { since?: string; until?: string }) {
  const since = args.since === undefined ? undefined : timeOf(call, "since", args.since, "past", "start");
  const until = args.until === undefined ? undefined : timeOf(call, "until", args.until, "past", "end", since?.ms);
  if (since && until && since.ms > until.ms)
    throw new Problem("bad_time", '"since" is after "until". Swap them.', "since");
  return { since, until };
}

export const badCursor = () =>
  new Problem(
    "bad_cursor",
    "That is not a cursor that this tool gave. Pass it exactly, or start again without one.",
    "cursor",
  );

export const moreLine = (next: string | undefined) => next && `[More: cursor ${next}]`;

/** The same whatever was found, since a count would let an agent test words or names against what is hidden. */
export const MAY_BE_HIDDEN =
  "[Whatever this workspace's rules or this connection's limits hide is left out, and not counted]";

export const hiddenLine = (hidden: number) =>
  hidden > 0 && `[${hidden} hidden by this workspace's rules or this connection's limits]`;
