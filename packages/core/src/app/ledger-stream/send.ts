import { addAbortListener } from "node:events";
import type { Core } from "../../platform/core/core.ts";
import { dequeue, newestQueued, oldestQueued, setAside } from "./outbox.ts";
import { type QueuedVersion, recordOf, type Sink, type SinkRefusal } from "./records.ts";

/** A partial success, bad data, too much data, and data that cannot be processed. */
const ABOUT_THE_RECORDS = [200, 400, 413, 422];
/** How many of the newest records take turns at being tried alone. */
const TRIED_ALONE = 50;

/** The collector takes nothing just now, so everything stays queued. It has no status if it is down or busy. */
export class CollectorFault extends Error {
  readonly status: number | undefined;

  constructor(status: number | undefined, cause?: unknown) {
    super("The collector takes no records", { cause });
    this.status = status;
  }
}

/** A sink that has stalled must not hold up a stop. */
function offer(core: Core, sink: Sink, batch: QueuedVersion[]): Promise<SinkRefusal | undefined> {
  return new Promise((resolve, reject) => {
    core.draining.throwIfAborted();
    const sending = sink(batch.map(recordOf));
    const listener = addAbortListener(core.draining, () => reject(core.draining.reason));
    sending
      .then(resolve, (error) => reject(new CollectorFault(undefined, error)))
      .finally(() => listener[Symbol.dispose]());
  });
}

/** Sends a batch, halving it until each record is taken or set aside. A status that is not `blamed` on records ends that. */
async function sendInParts(core: Core, sink: Sink, batch: QueuedVersion[], blamed: number[]): Promise<void> {
  if (batch.length === 0) return;
  const refusal = await offer(core, sink, batch);
  if (!refusal) return dequeue(core.db, batch);
  const { status, rejected = 1 } = refusal;
  if (!blamed.includes(status)) throw new CollectorFault(status);
  if (rejected >= batch.length) {
    await setAside(core, batch, status);
    return core.log.warn(
      { status, records: batch.length },
      "the collector refused ledger records, which are set aside",
    );
  }
  const half = Math.ceil(batch.length / 2);
  for (const part of [batch.slice(0, half), batch.slice(half)]) await sendInParts(core, sink, part, blamed);
}

/**
 * Empties the outbox of a batch, or throws. `failures` is how many tries in a row have failed.
 *
 * A status such as 403 or 500 usually means a wrong credential or a broken collector, but a firewall or a parser can
 * give it for one record. So records are blamed for it only once the collector has taken another, sent alone.
 */
export async function sendBatch(core: Core, sink: Sink, batch: QueuedVersion[], failures: number): Promise<void> {
  try {
    await sendInParts(core, sink, batch, ABOUT_THE_RECORDS);
  } catch (error) {
    if (!(error instanceof CollectorFault) || error.status === undefined) throw error;
    const newest = await newestQueued(core, TRIED_ALONE);
    const alone = newest[failures % newest.length];
    if (!alone || (await offer(core, sink, [alone]))) throw error;
    await dequeue(core.db, [alone]);
    await sendInParts(core, sink, await oldestQueued(core, batch.length), [...ABOUT_THE_RECORDS, error.status]);
  }
}
