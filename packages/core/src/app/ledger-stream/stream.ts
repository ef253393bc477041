import { addAbortListener } from "node:events";
import { ledgerOutbox } from "@belay/db";
import { sql } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { loggable } from "../../platform/errors/problem.ts";
import type { JobKind } from "../../platform/jobs/schedule.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { recordOf, type Sink } from "./records.ts";
import { keepStreamOn, STREAM_JOB } from "./switch.ts";

const AT_ONCE = 500;
const RUN_MS = 2 * SECOND;
const RETRY_MS = 5 * SECOND;

const { changedAt, ledgerId, version } = ledgerOutbox;

/** A sink that has stalled must not hold up a stop. */
function unlessDraining(core: Core, sending: Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => {
    const listener = addAbortListener(core.draining, () => reject(core.draining.reason));
    sending.then(resolve, reject).finally(() => listener[Symbol.dispose]());
  });
}

/**
 * Sends the oldest versions, and says whether more may remain. Only what was sent is deleted, so a commit that lands
 * late is never skipped, as it would be by a position in time or in a sequence.
 */
async function sendBatch(core: Core, sink: Sink): Promise<boolean> {
  const batch = await core.db.select().from(ledgerOutbox).orderBy(changedAt, ledgerId, version).limit(AT_ONCE);
  if (batch.length === 0) return false;
  await unlessDraining(core, sink(batch.map(recordOf)));
  const sent = JSON.stringify(batch.map((row) => ({ ...row, row: undefined, changedAt: new Date(row.changedAt) })));
  await core.db.delete(ledgerOutbox).where(
    sql`(${changedAt}, ${ledgerId}, ${version}) in (select * from json_to_recordset(${sent}::text::json)
      as sent("changedAt" timestamptz, "ledgerId" text, version int))`,
  );
  return batch.length === AT_ONCE;
}

/** Turns the stream on, and gives the job that sends it. Its lease makes one replica the sender at a time. */
export async function startLedgerStream(core: Core, sink: Sink): Promise<JobKind> {
  await keepStreamOn(core);
  return {
    name: STREAM_JOB,
    // So that it never waits behind slow work.
    urgent: true,
    atStart: true,
    async run() {
      const deadline = performance.now() + RUN_MS;
      try {
        await keepStreamOn(core);
        while (await sendBatch(core, sink)) if (performance.now() > deadline) return core.now();
        return core.now() + SECOND;
      } catch (error) {
        if (core.draining.aborted) return core.now();
        // A collector's refusal has its HTTP status as its code.
        const { code } = Object(error);
        const status = typeof code === "number" ? code : undefined;
        core.log.warn({ error: loggable(error), status }, "the ledger could not be streamed, and will be sent again");
        return core.now() + RETRY_MS;
      }
    },
  };
}

/** How long the oldest unsent version has waited, in seconds. */
export async function ledgerStreamLag(core: Core): Promise<number> {
  const [oldest] = await core.db
    .select({ seconds: sql`extract(epoch from clock_timestamp() - min(${changedAt}))`.mapWith(Number) })
    .from(ledgerOutbox);
  return Math.max(0, oldest?.seconds ?? 0);
}
