import { approvalOf } from "../../policy/decide/standing.ts";
import { loadHistory } from "../../policy/facts/history.ts";
import type { Decided, Resolved } from "../contract/steps.ts";
import type { Tool } from "../contract/tool.ts";

/** Loads the facts, and has policy allow or hold the call. A refusal is thrown. */
export async function decideCall<T extends Tool>(resolved: Resolved<T>): Promise<Decided<T>> {
  const { call, tool, reach, outgoing } = resolved;
  const policyCase = await call.caseOf({ ...reach, outgoing });
  const mayHold = tool.access === "write" && approvalOf(call.agent) !== "never";
  const history = mayHold ? await loadHistory(call.core, call.agent, policyCase.effect) : undefined;
  return { ...resolved, decision: call.decide({ ...policyCase, facts: { ...policyCase.facts, ...history } }) };
}
