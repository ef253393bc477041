import type { Core } from "../../platform/core/core.ts";
import { loggable } from "../../platform/errors/problem.ts";
import type { JobKind } from "../../platform/jobs/schedule.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { oldestQueued } from "./outbox.ts";
import type { Sink } from "./records.ts";
import { CollectorFault, sendBatch } from "./send.ts";
import { keepStreamOn, STREAM_JOB, saveStreamFault, UNAVAILABLE } from "./switch.ts";

const AT_ONCE = 500;
const RUN_MS = 2 * SECOND;
const RETRY_MS = 5 * SECOND;

/** Turns the stream on, and gives the job that sends it. Its lease makes one replica the sender at a time. */
export async function startLedgerStream(core: Core, sink: Sink): Promise<JobKind> {
  await keepStreamOn(core);
  let failures = 0;

  /** Sends the oldest versions, and says whether more may remain. */
  async function sendOldest(): Promise<boolean> {
    const batch = await oldestQueued(core, AT_ONCE);
    if (batch.length === 0) return false;
    await sendBatch(core, sink, batch, failures);
    failures = 0;
    await saveStreamFault(core, null);
    return batch.length === AT_ONCE;
  }

  return {
    name: STREAM_JOB,
    // So that it never waits behind slow work.
    urgent: true,
    atStart: true,
    async run() {
      const deadline = performance.now() + RUN_MS;
      try {
        await keepStreamOn(core);
        while (await sendOldest()) if (performance.now() > deadline) return core.now();
        return core.now() + SECOND;
      } catch (error) {
        if (core.draining.aborted) return core.now();
        failures++;
        const status = error instanceof CollectorFault ? error.status : undefined;
        core.log.warn({ error: loggable(error), status }, "the ledger could not be streamed, and will be sent again");
        if (error instanceof CollectorFault) await saveStreamFault(core, String(status ?? UNAVAILABLE));
        return core.now() + RETRY_MS;
      }
    },
  };
}
