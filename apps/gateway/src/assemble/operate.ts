import { setTimeout } from "node:timers/promises";
import { type Core, MINUTE } from "@belay/core";
import { FolderHeld, reachHolder } from "@belay/db";
import { publicUrl, type Settings } from "../settings/read.ts";
import { type DatabaseClock, databaseClock } from "./clock.ts";
import { askHolder } from "./command-socket.ts";
import { assembleCore } from "./core.ts";
import { keysFor, openDatabase, requireData } from "./database.ts";
import { createLog } from "./log.ts";
import { type InputOf, type OperationName, perform, type ResultOf } from "./operations.ts";

const MAY_BEGIN_A_DATABASE: OperationName[] = ["addWorkspace", "invite", "import"];

/** Runs an operation here, where `stop` can end it early, or in the gateway that holds the embedded database. */
export async function operate<Name extends OperationName>(
  settings: Settings,
  name: Name,
  input: InputOf<Name>,
  stop = new AbortController().signal,
): Promise<ResultOf<Name>> {
  if (!MAY_BEGIN_A_DATABASE.includes(name)) requireData(settings);
  // The holder may be another command, or a gateway that is starting or stopping.
  for (const deadline = performance.now() + MINUTE; performance.now() < deadline; await setTimeout(100)) {
    const holder = settings.databaseUrl ? undefined : await reachHolder(settings.dataDir);
    const answer = await (holder ? askHolder(holder, name, input) : performHere(settings, name, input, stop));
    if (answer) return answer.result as ResultOf<Name>;
  }
  throw new FolderHeld(settings.dataDir);
}

async function performHere(settings: Settings, name: OperationName, input: unknown, stop: AbortSignal) {
  const database = await openDatabase(settings, { patient: true }).catch((error) => {
    if (!(error instanceof FolderHeld)) throw error;
  });
  if (!database) return undefined;
  const { signal } = new AbortController();
  const keys = () => keysFor(settings, database);
  let made: Core | undefined;
  let clock: DatabaseClock | undefined;
  const core = async () => {
    clock ??= await databaseClock(database);
    const parts = { ...settings, url: publicUrl(settings), database, log: createLog("error"), now: clock.now };
    made ??= await assembleCore({ ...parts, secretKeys: await keys() }, signal);
    return made;
  };
  try {
    return { result: await perform({ settings, database, keys, core }, name, input, stop) };
  } finally {
    clock?.stop();
    await made?.slack.close();
    await database.close();
  }
}
