import { slackTokens, workspaces } from "@belay/db";
import { eq } from "drizzle-orm";
import { cancelBeforeRevoking } from "../../features/scheduled/cancel.ts";
import { listScheduled } from "../../features/scheduled/messages.ts";
import type { Core, MemberOrOperator } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { requireRole } from "../../tenancy/members/roles.ts";
import { feedMemberOf } from "../../tenancy/tokens/rows.ts";
import { slackRefusal } from "../../tenancy/workspaces/credentials.ts";
import { changeWorkspace, workspaceAddedOrRemoved } from "../../tenancy/workspaces/store.ts";
import { revokeLater } from "../feed/orphans.ts";

const REVOKE_AT_ONCE = 8;
const REVOKE_MS = 25 * SECOND;

async function pairOf(core: Core, token: typeof slackTokens.$inferSelect) {
  const accessToken = await core.vault.open(slackTokens.accessToken, token.id, token.accessToken);
  const refreshToken = token.refreshToken
    ? await core.vault.open(slackTokens.refreshToken, token.id, token.refreshToken)
    : undefined;
  return { workspace: token.workspaceId, accessToken, refreshToken };
}

/**
 * Cancels a workspace's scheduled messages, deletes it with everything in it, and then revokes its tokens, so that
 * access ends at once even when Slack is slow. `unrevoked` counts those that Slack did not confirm: removing the app at
 * Slack ends them, and a job goes on trying those of the feed. With `keepBot`, the bot's token is forgotten but not revoked.
 */
export async function removeWorkspace(
  core: Core,
  actor: MemberOrOperator,
  { keepBot = false } = {},
): Promise<{ unrevoked: number }> {
  requireRole(actor, "admin");
  const { id, slug } = actor.workspace;
  if ((await listScheduled(core, id)).length > 0) {
    // Cancelling can take a while, in which agents must schedule no more.
    const settings = { ...actor.workspace.settings, paused: true };
    const pause = { action: "settings.change", set: { settings }, detail: { paused: true } };
    await cancelBeforeRevoking(core, await changeWorkspace(core, actor, pause), {}, "workspace_removed").catch(
      (error) => {
        throw error instanceof Problem
          ? new Problem(error.code, `All agents are paused, and nothing is deleted yet. ${error.message}`)
          : error;
      },
    );
  }
  const tokens = await core.db.transaction(async (tx) => {
    const held = await tx.delete(slackTokens).where(eq(slackTokens.workspaceId, id)).returning();
    await tx.delete(workspaces).where(eq(workspaces.id, id));
    return keepBot ? held.filter(({ owner }) => owner !== "bot") : held;
  });
  await workspaceAddedOrRemoved(core, id);

  const left = new Set(tokens);
  const deadline = performance.now() + REVOKE_MS;
  while (tokens.length > 0 && performance.now() < deadline) {
    const revoking = tokens.splice(0, REVOKE_AT_ONCE).map(async (token) => {
      if (!(await slackRefusal(core.slack.oauth.revoke(await pairOf(core, token))))) left.delete(token);
    });
    await Promise.all(revoking);
  }
  for (const token of left) if (feedMemberOf(token.owner)) await revokeLater(core, await pairOf(core, token));
  const unrevoked = left.size;
  // Its ledger went with it, so the log is the record.
  core.log.info({ workspace: id, slug, by: actor.member?.slackUserId ?? "operator", unrevoked }, "workspace removed");
  return { unrevoked };
}
