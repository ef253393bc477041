import { isDeepStrictEqual } from "node:util";
import { ledger, type WorkspaceSettings } from "@belay/db";
import { and, eq, lt, min } from "drizzle-orm";
import type { Core, MemberOrOperator } from "../../platform/core/core.ts";
import { DAY } from "../../platform/time/durations.ts";
import { requireRole } from "../../tenancy/members/roles.ts";
import { readSettings, type TypedSettings } from "./settings.ts";

type Settings = Partial<WorkspaceSettings>;

/** A list is the same in any order, and masking is on where it was never set. */
const comparable = (value: unknown) => (Array.isArray(value) ? value.toSorted() : (value ?? true));

/**
 * What an admin changed in a form that showed them `seen`, so that the rest of it overwrites nothing newer.
 * `conflicts` holds the present value of each of those that someone else has changed meanwhile.
 */
export function editsOf(actor: MemberOrOperator, typed: TypedSettings, seen: Settings) {
  requireRole(actor, "admin");
  const now = actor.workspace.settings;
  const given = readSettings(actor.workspace, typed);
  const differ = (name: keyof Settings, one: Settings, other: Settings) =>
    !isDeepStrictEqual(comparable(one[name]), comparable(other[name]));
  const only = (from: Settings, names: (keyof Settings)[]): Settings =>
    Object.fromEntries(names.map((name) => [name, from[name]]));
  const edited = (Object.keys(given) as (keyof Settings)[]).filter(
    (name) => given[name] !== undefined && differ(name, given, seen),
  );
  const contested = edited.filter((name) => differ(name, now, seen) && differ(name, now, given));
  return { edits: only(given, edited), conflicts: only(now, contested) };
}

/** The stretch of the ledger that a shorter retention would delete, if it holds anything. */
export async function historyLostTo(core: Core, actor: MemberOrOperator, { retentionDays }: Settings) {
  requireRole(actor, "admin");
  const { id, settings } = actor.workspace;
  if (retentionDays === undefined || retentionDays >= settings.retentionDays) return undefined;
  const to = core.now() - retentionDays * DAY;
  const [oldest] = await core.db
    .select({ at: min(ledger.at) })
    .from(ledger)
    .where(and(eq(ledger.workspaceId, id), lt(ledger.at, to)));
  return oldest?.at ? { from: oldest.at, to } : undefined;
}
