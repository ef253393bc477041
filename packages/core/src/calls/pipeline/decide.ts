import type { Decided, Resolved } from "../contract/steps.ts";
import type { Tool } from "../contract/tool.ts";

/** Loads the facts, and has policy allow or hold the call. A refusal is thrown. */
export async function decideCall<T extends Tool>(resolved: Resolved<T>): Promise<Decided<T>> {
  const { call, reach, outgoing } = resolved;
  return { decision: await call.decideWhole({ outgoing, ...reach }), ...resolved };
}
