import { fail } from "../model/json.ts";
import type { Call } from "./call.ts";

export interface Window {
  /** Where the page starts. Absent on the first. */
  from: number | undefined;
  size: number;
  /** The cursor of the page that starts at `next`; empty if there is none. */
  cursor(next: number | undefined): string;
}

/** Reads a call's cursor. Like Slack's, cursors expire, and end in `=` to catch callers that do not encode them. */
export function openWindow(call: Call, limit: number): Window {
  const { world } = call;
  const { pages, cursorSeconds } = world.switches;
  const cursor = call.text("cursor");
  const parts = /^next:(\d+):(\d+):(\d+) *$/.exec(Buffer.from(cursor, "base64").toString());
  if (cursor && (!parts || world.seconds() - Number(parts[3]) > cursorSeconds)) fail("invalid_cursor");
  const number = Number(parts?.[2] ?? 0);
  const empty = pages === "sparse" && number % 2 === 0;
  return {
    from: parts ? Number(parts[1]) : undefined,
    size: empty ? 0 : Math.ceil(pages === "full" ? limit : limit / 2),
    cursor(next) {
      const text = `next:${next}:${number + 1}:${world.seconds()}`;
      return next === undefined ? "" : btoa(text.length % 3 ? text : `${text} `);
    },
  };
}

/** One page of several lists laid end to end, without copying them. */
export function page<T>(call: Call, limit: number, ...lists: (readonly T[])[]) {
  const { from = 0, size, cursor } = openWindow(call, limit);
  let total = 0;
  const items = lists.flatMap((list) => {
    const start = from - total;
    total += list.length;
    return list.slice(Math.max(0, start), Math.max(0, start + size));
  });
  return { items, response_metadata: { next_cursor: cursor(from + size < total ? from + size : undefined) } };
}
