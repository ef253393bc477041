import { CERTAIN_FAILURES } from "../../policy/decide/posting.ts";
import { Refusal } from "../../policy/decide/refusal.ts";
import { invalidateFacts } from "../../tenancy/directory/freshness.ts";
import type { Decided, Resolved } from "../contract/steps.ts";
import type { Tool } from "../contract/tool.ts";

/** Loads the facts, and has policy allow or hold the call. A refusal is thrown. */
export async function decideCall<T extends Tool>(resolved: Resolved<T>): Promise<Decided<T>> {
  const { call, reach, outgoing } = resolved;
  const effect = { outgoing, ...reach };
  const decision = await call.decideWhole(effect).catch(async (error) => {
    if (!(error instanceof Refusal && CERTAIN_FAILURES.includes(error.code))) throw error;
    // A person who has just joined a channel must not be told for a minute that they are not in it.
    await Promise.all(reach.conversations.map((id) => invalidateFacts(call.core, call.workspace.id, id)));
    return call.decideWhole(effect);
  });
  return { decision, ...resolved };
}
