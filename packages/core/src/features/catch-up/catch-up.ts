import type { Call } from "../../calls/contract/call.ts";
import { coverageLines } from "./coverage.ts";
import { cursorFor } from "./cursor.ts";
import { type Gathered, gather } from "./gather.ts";
import { messageKey, type Progress, type Source } from "./progress.ts";
import { type Line, selectLines } from "./select.ts";
import { type Asked, begin, resume, type Started } from "./start.ts";

export interface CatchUp extends Started {
  /** Only what is shown, since each counts as a read of its conversation. */
  items: Line[];
  /** Found, and left for the cursor. */
  unshown: number;
  coverage: string[];
  cursor: string | undefined;
}

/** A source is finished once it has been read and all of its items have been shown. Gives how many have not. */
function settle(progress: Progress, { findings, read }: Gathered, lines: Line[]): number {
  const shown = new Set(lines.map(({ conversation, message }) => messageKey(conversation, message.ts)));
  progress.shown.push(...shown);
  const unshown = findings.all.filter(({ conversation, message }) => !shown.has(messageKey(conversation, message.ts)));
  const needed = new Set(unshown.map(({ source }) => source));
  for (const key of read) {
    if (needed.has(key)) (progress.sources[key] as Source).read = true;
    else {
      delete progress.sources[key];
      progress.finished.push(key);
    }
  }
  return unshown.length;
}

/** One page of a catch-up: its first, or the one at a cursor. */
export async function catchUp(call: Call, from: Asked | { cursor: string }): Promise<CatchUp> {
  const resumed = "cursor" in from;
  const started = await (resumed ? resume(call, from.cursor) : begin(call, from));
  const { progress } = started;
  const gathered = await gather(call, started, resumed);
  const items = await selectLines(call, gathered.findings, resumed);
  const unshown = settle(progress, gathered, items);

  const left = Object.values(progress.sources);
  // The search for DMs only says which to read first.
  const dmsLeft = left.some(
    ({ conversation, read }) => !read && started.conversations.get(conversation)?.kind.endsWith("dm"),
  );
  progress.searches = progress.searches.filter((search) => search.for !== "dms" || dmsLeft);
  const cursor = left.length + progress.searches.length > 0 ? await cursorFor(call, progress) : undefined;
  return { ...started, items, unshown, coverage: await coverageLines(call, started, gathered.waitMs), cursor };
}
