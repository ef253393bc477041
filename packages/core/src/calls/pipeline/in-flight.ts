import type { Core } from "../../platform/core/core.ts";
import { perCore } from "../../platform/core/core.ts";

const inFlightOf = perCore((): { calls: number; onIdle?(): void } => ({ calls: 0 }));

export async function inFlight<T>(core: Core, work: () => Promise<T>): Promise<T> {
  const state = inFlightOf(core);
  state.calls++;
  try {
    return await work();
  } finally {
    if (--state.calls === 0) state.onIdle?.();
  }
}

/** Resolves once no call is under way, even one whose client has hung up. For the one drain of a gateway. */
export function callsEnded(core: Core): Promise<void> {
  const state = inFlightOf(core);
  return new Promise((resolve) => {
    state.onIdle = resolve;
    if (state.calls === 0) resolve();
  });
}
