import { setMaxListeners } from "node:events";
import { setTimeout } from "node:timers/promises";
import {
  type Core,
  callsEnded,
  JOB_KINDS,
  openSink,
  runJobs,
  runReceivers,
  runSockets,
  SECOND,
  type StreamTarget,
  startLedgerStream,
} from "@belay/core";
import { type AppOptions, createApp } from "../app.ts";
import type { Listener } from "../http/listen.ts";
import { assembleCore, type CoreParts } from "./core.ts";
import { answerCommands } from "./replicas.ts";

/** Beyond a call's deadline, for a write that began just before it. */
const SPARE_MS = 10 * SECOND;

export interface Gateway {
  core: Core;
  /** Runs the jobs that are due on the injected clock until none is. */
  settle(): Promise<void>;
  /** Drains: waits return their tickets, and calls and jobs finish. The database stays the caller's to close. */
  stop(): Promise<void>;
}

/** Builds a gateway from its parts, and sets it serving. */
export async function assembleGateway(
  parts: CoreParts & AppOptions & { listener: Listener; ledgerStream?: StreamTarget },
): Promise<Gateway> {
  const draining = new AbortController();
  setMaxListeners(0, draining.signal);
  const core = await assembleCore(parts, draining.signal);
  const app = await createApp(core, parts);
  const stopAnswering = answerCommands(core, parts.secretKeys);
  const stream = parts.ledgerStream ? [await startLedgerStream(core, await openSink(parts.ledgerStream))] : [];
  const jobs = await runJobs(core, [...JOB_KINDS, ...stream]);
  const receivers = await runReceivers(core);
  const sockets = runSockets(core);
  parts.listener.serve(app);

  async function drain() {
    draining.abort();
    const graceMs = core.callMs + SPARE_MS;
    const background = Promise.all([receivers.stop(), sockets.stop(), jobs.stop()]);
    await Promise.all([
      parts.listener.close(graceMs),
      Promise.race([background, setTimeout(graceMs, undefined, { ref: false })]),
    ]);
    await Promise.race([callsEnded(core), setTimeout(graceMs, undefined, { ref: false })]);
    stopAnswering();
    await core.slack.close();
    await background;
  }

  let stopping: Promise<void> | undefined;
  return { core, settle: jobs.settle, stop: () => (stopping ??= drain()) };
}
