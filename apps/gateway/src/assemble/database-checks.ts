import { type Core, SECOND } from "@belay/core";
import type { Settings } from "../settings/read.ts";
import type { Check } from "./operations.ts";

export const NO_NOTICES = "LISTEN and NOTIFY do not get through, so nothing is cached";
export const NO_NOTICES_FIX =
  "Set DATABASE_DIRECT_URL to the same database as DATABASE_URL, without a pooler or through one in session mode.";

function notices({ bus }: Core, { databaseDirectUrl }: Settings): Check {
  if (!bus.up) return { name: "Notices", status: "fail", detail: NO_NOTICES, fix: NO_NOTICES_FIX };
  const way = databaseDirectUrl ? "DATABASE_DIRECT_URL" : "DATABASE_URL";
  return { name: "Notices", status: "ok", detail: `LISTEN and NOTIFY get through, by ${way}` };
}

function clock(core: Core): Check {
  const seconds = Math.round(Math.abs(core.now() - Date.now()) / SECOND);
  if (seconds < 5) return { name: "Clock", status: "ok", detail: "this machine's agrees with the database's" };
  const fix = "Belay goes by the database's, which must be right. Turn time synchronisation on for both machines.";
  return { name: "Clock", status: "warn", detail: `this machine's is ${seconds} s from the database's`, fix };
}

export function databaseChecks(core: Core, settings: Settings): Check[] {
  const where = core.kind === "postgres" ? "PostgreSQL" : `embedded, in ${settings.dataDir}`;
  const checks: Check[] = [{ name: "Database", status: "ok", detail: `${where}; the secret key opens it` }];
  if (core.diskIsFull())
    checks.push({ name: "Disk", status: "fail", detail: "the database's disk is full", fix: "Free some space on it." });
  return core.kind === "postgres" ? [...checks, notices(core, settings), clock(core)] : checks;
}
