import { type Core, perCore } from "../../platform/core/core.ts";
import { loggable } from "../../platform/errors/problem.ts";
import { commitDelivery } from "../../platform/ledger/commit.ts";
import type { Call } from "../contract/call.ts";

const savingOf = perCore(() => new Set<Promise<void>>());

/** Saves what a call wants known of its reply's delivery. If that is lost, a repeat still matches, which is safe. */
export function recordOnDelivery(call: Call, receipt: string | undefined): void {
  const { core, agent, trace } = call;
  if (receipt) call.afterDelivery(() => commitDelivery(core, receipt, agent.connection.id));
  for (const save of trace.deliverySaves) {
    call.options.onDelivered?.(() => {
      const saving: Promise<void> = save()
        .catch((error) => core.log.warn({ error: loggable(error) }, "a reply's delivery was not saved"))
        .finally(() => savingOf(core).delete(saving));
      savingOf(core).add(saving);
    });
  }
}

/** An agent's next call can arrive before the delivery of its last reply is saved. */
export async function deliveriesSaved(core: Core): Promise<void> {
  await Promise.all(savingOf(core));
}
