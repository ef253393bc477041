import type { Call } from "../../calls/contract/call.ts";
import { threadOf } from "../../calls/conversations/places.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { runAt } from "./runs.ts";

/** `threadOf`, for a write. In a run's thread the member's answer to it would go to the coding agent. */
export async function writableThreadOf(call: Call, channel: string, ts: string): Promise<string> {
  const thread = await threadOf(call, channel, ts);
  if (!(await runAt(call.core, call.workspace.id, channel, thread))) return thread;
  throw new Problem("relay_thread", "That thread belongs to the relay. Write outside it.", "threadTs");
}
