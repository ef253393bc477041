import type { Parsed } from "../contract/steps.ts";
import type { AnyReadTool, ReadResult, Reply } from "../contract/tool.ts";
import { deliver } from "../results/deliver.ts";
import { withTimes } from "../results/times.ts";
import { decideCall } from "./decide.ts";
import { resolve } from "./resolve.ts";

/** The steps of a read: resolve, decide, run, then filter, render and record. */
export async function performRead(parsed: Parsed<AnyReadTool>): Promise<Reply> {
  const resolved = await resolve(parsed);
  const { call, tool, plan, reach, decision } = await decideCall(resolved);
  const found = await tool.run(call, plan);
  const render = async (passed: ReadResult, hidden: number) =>
    withTimes(call, await tool.render(call, plan, passed, hidden));
  return deliver(call, found, decision, render, reach.reach === "unknown");
}
