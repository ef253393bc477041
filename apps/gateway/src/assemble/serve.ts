import type { Core } from "@belay/core";
import type { Logger } from "pino";
import { listen } from "../http/listen.ts";
import { publicUrl, type Settings } from "../settings/read.ts";
import { databaseClock } from "./clock.ts";
import { commandSocket } from "./command-socket.ts";
import { keysFor, openDatabase } from "./database.ts";
import { NO_NOTICES, NO_NOTICES_FIX } from "./database-checks.ts";
import { assembleGateway } from "./gateway.ts";

export interface Serving {
  core: Core;
  port: number;
  /** Runs the jobs that are due until none is. */
  settle(): Promise<void>;
  stop(): Promise<void>;
}

/** The gateway as its settings describe it. */
export async function startServing(
  settings: Settings,
  log: Logger,
  open = openDatabase,
  clockOf = databaseClock,
): Promise<Serving> {
  const undo: (() => Promise<void>)[] = [];
  async function stop() {
    for (let step = undo.pop(); step; step = undo.pop()) await step();
  }

  try {
    const commands = commandSocket();
    const database = await open(settings, { onCaller: commands.take });
    undo.push(database.close);
    const { now, stop: stopClock } = await clockOf(database);
    undo.push(async () => stopClock());
    const secretKeys = await keysFor(settings, database);
    const listener = await listen(settings.host, settings.port);
    undo.push(() => listener.close(0));
    const url = publicUrl(settings, listener.port);
    const gateway = await assembleGateway({ ...settings, url, database, secretKeys, listener, log, now });
    // Commands end first, since a live check needs Slack to clean up.
    undo.push(gateway.stop, commands.close);
    const { core } = gateway;
    commands.open({ settings, database, keys: async () => secretKeys, core: async () => core });
    const { bus } = database;
    bus.onGap(() => setImmediate(() => log.warn(bus.up ? "the database is back" : "the database is out of reach")));
    if (!bus.up) log.warn(`${NO_NOTICES}. ${NO_NOTICES_FIX}`);
    log.info({ url, port: listener.port, database: database.kind }, "serving");
    return { core, port: listener.port, settle: gateway.settle, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
