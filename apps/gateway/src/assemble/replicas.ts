import { setTimeout } from "node:timers/promises";
import {
  type Core,
  hashSecret,
  listWorkspaces,
  loggable,
  openVault,
  Problem,
  SECOND,
  workspaceAddedOrRemoved,
} from "@belay/core";
import type { Database } from "@belay/db";
import { NO_NOTICES_FIX } from "./database-checks.ts";

// What a command and the gateways that are serving say to each other.

const WHICH_KEYS = "which keys";
const MY_KEYS = "my keys";
const IMPORTED = "imported";

export const markOf = (secretKeys: string[]) => hashSecret(`keys ${secretKeys.join()}`).slice(0, 12);

export function answerCommands(core: Core, secretKeys: string[]): () => void {
  async function takeUpImport() {
    core.vault = await openVault(core.db, secretKeys, core.now);
    for (const { id } of await listWorkspaces(core)) await workspaceAddedOrRemoved(core, id);
  }
  const stops = [
    core.bus.subscribe(WHICH_KEYS, () => void core.bus.publish(MY_KEYS, markOf(secretKeys))),
    core.bus.subscribe(IMPORTED, () => {
      takeUpImport().catch((error) => core.log.error({ error: loggable(error) }, "restart to take up the import"));
    }),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}

/** Writing under a key that a serving gateway lacks would lock it out of its own data. */
export async function requireSameKeys({ bus, kind }: Database, mark: string): Promise<void> {
  if (!bus.up) {
    const fault = "LISTEN and NOTIFY do not get through, so the serving gateways cannot be asked for their keys.";
    throw new Problem("no_notices", `${fault} ${NO_NOTICES_FIX} Nothing was changed.`);
  }
  const marks = new Set([mark]);
  const stop = bus.subscribe(MY_KEYS, (theirs) => marks.add(theirs));
  await bus.publish(WHICH_KEYS, "");
  if (kind === "postgres") await setTimeout(SECOND);
  stop();
  if (marks.size === 1) return;
  throw new Problem(
    "other_keys",
    "A gateway that is serving this database has a different BELAY_SECRET_KEY. Stop it, or restart it with the same " +
      "value as this command's. Nothing was changed.",
  );
}

export const announceImport = ({ bus }: Database) => bus.publish(IMPORTED, "");
