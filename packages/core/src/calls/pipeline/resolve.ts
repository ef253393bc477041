import type { Parsed, Resolved } from "../contract/steps.ts";
import type { Tool } from "../contract/tool.ts";

/** Has the tool make its plan, and state where that goes and what it shows. */
export async function resolve<T extends Tool>(parsed: Parsed<T>): Promise<Resolved<T>> {
  const tool: Tool = parsed.tool;
  const plan = await tool.resolve(parsed.call, parsed.args);
  const write = tool.access === "write" ? tool : undefined;
  const call = write?.author ? parsed.call.with({ identity: write.author(plan) }) : parsed.call;
  return {
    call,
    tool: parsed.tool,
    args: parsed.args,
    plan,
    reach: tool.reach(plan),
    outgoing: write?.outgoing?.(plan),
  };
}
