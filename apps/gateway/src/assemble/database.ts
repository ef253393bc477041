import { existsSync } from "node:fs";
import type { Socket } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Problem, vaultInUse } from "@belay/core";
import { type Database, openEmbedded, openPostgres } from "@belay/db";
import type { Settings } from "../settings/read.ts";
import { secretKeys } from "../settings/secret-key.ts";

/** As seen from the built command in `dist/`. */
export const migrations = fileURLToPath(new URL("../migrations", import.meta.url));

export function openDatabase(settings: Settings, o: { patient?: boolean; onCaller?: (socket: Socket) => void }) {
  return settings.databaseUrl
    ? openPostgres({ url: settings.databaseUrl, directUrl: settings.databaseDirectUrl, migrations, patient: o.patient })
    : openEmbedded({ folder: settings.dataDir, migrations, onCaller: o.onCaller });
}

export const openInMemory = () => openEmbedded({ migrations });

/** Keeps a command that was run in the wrong place from starting a second, empty Belay there. */
export function requireData(settings: Settings): void {
  if (settings.databaseUrl || existsSync(join(settings.dataDir, "database"))) return;
  throw new Problem(
    "no_data",
    `There is no Belay data in ${settings.dataDir}. Set BELAY_DATA_DIR or DATABASE_URL as the gateway has them, or ` +
      "begin with `belay serve`.",
  );
}

export async function keysFor(settings: Settings, { db }: Database): Promise<string[]> {
  return secretKeys(settings, { mayMake: !(await vaultInUse(db)) });
}
