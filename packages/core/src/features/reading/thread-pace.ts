import type { Call } from "../../calls/contract/call.ts";
import { SECOND } from "../../platform/time/durations.ts";

/** How much of a call's remaining time may go to waiting for Slack's limit. */
const WAITING_SHARE = 2 / 3;

/** How many threads a read of many may fetch now, so that Slack refuses none and other reads still have room. */
export const threadRoom = ({ core, workspace }: Call) =>
  core.slack.budget.bulkRoom(workspace.id, "conversations.replies");

/** Waits until there is room, or for as long as the call can. It spares the agent from polling with a cursor. */
export async function waitForThreadRoom(call: Call): Promise<void> {
  const { core, options } = call;
  const ms = Math.min(threadRoom(call).waitMs, (call.deadline - performance.now()) * WAITING_SHARE);
  if (ms <= 0) return;
  const stops = [core.draining, options.signal].filter((signal) => signal !== undefined);
  if (stops.some(({ aborted }) => aborted)) return;
  await new Promise<void>((resolve) => {
    // The calls that used up the room started within a second of each other, and the page is to have all of it.
    const cancel = core.after(ms + SECOND, end, "work");
    function end() {
      cancel();
      for (const stop of stops) stop.removeEventListener("abort", end);
      resolve();
    }
    for (const stop of stops) stop.addEventListener("abort", end);
    options.progress?.("Waiting for room in Slack's limit on reading threads");
  });
}

export function threadsLeftLine(call: Call, threads: number): string {
  const seconds = Math.max(Math.ceil(threadRoom(call).waitMs / SECOND), 1);
  const left = threads === 1 ? "1 more thread is" : `${threads} more threads are`;
  return `[At least ${left} not read yet. Slack's limit has room again in about ${seconds} s. The cursor waits for that]`;
}
