import { isDeepStrictEqual } from "node:util";
import type { Workspace } from "@belay/db";
import { LRUCache } from "lru-cache";
import type { MemberOrOperator } from "../../platform/core/core.ts";
import { type Core, perCore } from "../../platform/core/core.ts";
import { loggable } from "../../platform/errors/problem.ts";
import { MINUTE } from "../../platform/time/durations.ts";
import { requireRole } from "../../tenancy/roles/roles.ts";
import { checkBot, checkCredentials, checkScopes } from "./app.ts";
import { type Check, runChecks } from "./check.ts";
import { checkDirectory } from "./directory.ts";
import { checkEvents } from "./events.ts";
import { checkLedgerStream, LEDGER_STREAM } from "./ledger-stream.ts";
import { checkMcp } from "./mcp.ts";
import { PROBES } from "./probes.ts";
import { checkRules } from "./rules.ts";

export { checkLive } from "./live/run.ts";

const CHECKS = {
  "App credentials": checkCredentials,
  Bot: checkBot,
  Scopes: checkScopes,
  Events: checkEvents,
  "Slack's MCP server": checkMcp,
  Directory: checkDirectory,
  Rules: checkRules,
  [LEDGER_STREAM]: checkLedgerStream,
};

interface Recent {
  /** When the latest run began, and the workspace as it then stood. */
  askedAt: number;
  workspace: Workspace;
  checking: boolean;
  result?: { at: number; checks: Check[] };
}

/** By viewer, since one check is made with their own token. */
const recentOf = perCore(() => new LRUCache<string, Recent>({ max: 2_000 }));
const keyOf = ({ workspace, member }: MemberOrOperator) => `${workspace.id}/${member?.id}`;

/** Runs a workspace's health checks. `probe` adds tests of what Slack does not document. */
export async function checkWorkspace(
  core: Core,
  actor: MemberOrOperator,
  o: { probe?: boolean } = {},
): Promise<Check[]> {
  requireRole(actor, o.probe ? "admin" : "auditor");
  const recent: Recent = {
    ...recentOf(core).get(keyOf(actor)),
    askedAt: core.now(),
    workspace: actor.workspace,
    checking: true,
  };
  recentOf(core).set(keyOf(actor), recent);
  const checks = await runChecks(core, actor, CHECKS);
  Object.assign(recent, { checking: false, result: { at: recent.askedAt, checks } });
  return o.probe ? [...checks, ...(await runChecks(core, actor, PROBES))] : checks;
}

/**
 * The latest result, without waiting: no checks until the first run ends. It starts a new run when the last is a minute
 * old or the workspace has changed, and `checking` says that a newer result is on its way.
 */
export function recentChecks(core: Core, actor: MemberOrOperator): { at?: number; checks: Check[]; checking: boolean } {
  requireRole(actor, "auditor");
  const before = recentOf(core).get(keyOf(actor));
  if (!before || core.now() - before.askedAt >= MINUTE || !isDeepStrictEqual(before.workspace, actor.workspace)) {
    checkWorkspace(core, actor).catch((error) => {
      recentOf(core).delete(keyOf(actor));
      core.log.warn({ error: loggable(error) }, "the health checks failed");
    });
  }
  const recent = recentOf(core).get(keyOf(actor));
  return { checks: [], ...recent?.result, checking: recent?.checking ?? false };
}
