import type { AgentConnection, Core } from "../../platform/core/core.ts";
import type { CallOptions } from "../contract/call.ts";
import { startCall } from "../contract/call.ts";
import type { Parsed } from "../contract/steps.ts";
import type { Reply, Tool } from "../contract/tool.ts";
import { recordOnDelivery } from "../results/delivery.ts";
import { maskedReply } from "../results/mask.ts";
import { admit, parse } from "./admit.ts";
import { orFailure } from "./failure.ts";
import { inFlight } from "./in-flight.ts";
import { countCall } from "./rate-limit.ts";
import { performRead } from "./read.ts";
import { performWrite } from "./write.ts";

/**
 * The entry point of every tool call: admit, then the steps of a read (`read.ts`) or of a write (`write.ts`). It never
 * throws: a failure is a result that says what to do next, and has its ledger row like any other.
 */
export function callTool(
  core: Core,
  agent: AgentConnection,
  tool: Tool,
  raw: unknown,
  options?: CallOptions,
): Promise<Reply> {
  const call = startCall(core, agent, tool, options);
  return inFlight(core, () =>
    orFailure(call, () => {
      countCall(core, agent.connection.id);
      return handle(parse(call, tool, raw));
    }),
  );
}

function handle(parsed: Parsed): Promise<Reply> {
  const { call, tool, args } = parsed;
  return orFailure(call, async () => {
    await admit(parsed);

    const other = tool.redirect?.(args);
    if (other) {
      const redirected = call.with({ tool: other.tool });
      return orFailure(redirected, () => handle(parse(redirected, other.tool, other.args)));
    }

    const { receipt, ...reply } = await (tool.access === "write"
      ? performWrite({ call, tool, args }).then((result) => maskedReply(call, result))
      : performRead({ call, tool, args }));
    recordOnDelivery(call, receipt);
    return reply;
  });
}
