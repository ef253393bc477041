import type { Call } from "../../calls/contract/call.ts";
import { hearingOf } from "../index/hearing.ts";
import { messageKey } from "../index/text-cache.ts";
import { groupFinder, keyOfRow } from "./candidates.ts";
import { coverageLines } from "./coverage.ts";
import { cursorFor } from "./cursor.ts";
import { findingOfHit, judge } from "./findings.ts";
import { gather } from "./gather.ts";
import type { Asked, Scope } from "./scope.ts";
import { begin, resume } from "./scope.ts";
import type { Line } from "./select.ts";
import { selectLines } from "./select.ts";
import { loadTexts } from "./texts.ts";

export interface CatchUp {
  /** As it stands after the waiting. */
  call: Call;
  scope: Scope;
  /** Only what is shown, since each counts as a read of its conversation. */
  items: Line[];
  /** Found, and left for the cursor. */
  unshown: number;
  coverage: string[];
  cursor: string | undefined;
}

/** One page of a catch-up: its first, or the one at a cursor. */
export async function catchUp(call: Call, from: Asked | { cursor: string }): Promise<CatchUp> {
  const scope = await ("cursor" in from ? resume(call, from.cursor) : begin(call, from));
  const { progress } = scope;
  const isMyGroup = groupFinder(call);
  const hearing = await hearingOf(call.core, call.workspace, progress.conversations);
  const { candidates, queued, hits } = await gather(scope, hearing, isMyGroup);
  const pageAt = call.core.now();
  const texts = await loadTexts(scope, hearing, candidates);
  const { findings, dismissed } = await judge(scope, candidates, texts, isMyGroup);
  for (const hit of hits) findings.push(...[(await findingOfHit(scope, hit)) ?? []].flat());

  const items = await selectLines(call, findings, [...progress.shown, ...(progress.parents ?? [])], scope.resumed);
  const keysOf = (lines: Line[]) => lines.map(({ conversation, message }) => messageKey(conversation, message.ts));
  const done = new Set([...dismissed, ...keysOf(items.filter(({ context }) => !context))]);
  progress.shown.push(...done);
  progress.parents = [...(progress.parents ?? []), ...keysOf(items.filter(({ context }) => context))];
  progress.pageAt = pageAt;
  const unshown = candidates.all.filter(({ row }) => !done.has(keyOfRow(row)) && !progress.failed[row.conversation]);
  const unread = unshown.filter(({ row }) => !texts.has(keyOfRow(row))).map(({ row }) => row);
  const more = unshown.length > 0 || queued.some(({ error }) => !error) || progress.searches?.length;
  return {
    call: await call.reloaded(),
    scope,
    items,
    unshown: unshown.length,
    coverage: await coverageLines(scope, { queued, unread, delay: hearing.delay }),
    cursor: more ? await cursorFor(call, progress) : undefined,
  };
}
