import { type Db, type Level, slackTokens, type Workspace } from "@belay/db";
import { SlackError, type TokenSet } from "@belay/slack";
import type { Core } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { MINUTE } from "../../platform/time/durations.ts";
import { refreshTime, refreshToken, scheduleRefresh } from "./refresh.ts";
import { cachedToken, deleteToken, forgetToken, readToken, rowId, type Slot, sealToken, type Token } from "./rows.ts";

/** More than a call's deadline, so that a token does not expire under one. */
const ABOUT_TO_EXPIRE_MS = MINUTE;

/** The Slack token of `owner`, which is "bot" or a member's ID. */
export async function tokenOf(core: Core, workspaceId: string, owner: string): Promise<Token | undefined> {
  const slot = { workspaceId, owner };
  const token = await cachedToken(core, slot);
  const expiresAt = token?.expiresAt ?? Infinity;
  if (!token || expiresAt - core.now() > ABOUT_TO_EXPIRE_MS) return token;
  return refreshToken(core, slot, token.serial).catch((error) => {
    if (expiresAt > core.now()) return token;
    throw beforeTheCall(error);
  });
}

/** A refresh whose outcome is unknown says nothing of the call that waited for it: that one was never sent. */
export function beforeTheCall(error: unknown): unknown {
  if (!(error instanceof SlackError)) return error;
  return new Problem("refresh_failed", `Slack did not renew the token (${error.code}). Try again in a moment.`);
}

/** Seals a token for a transaction to `write`. Call `written` after the commit. */
export async function prepareToken(core: Core, slot: Slot, token: TokenSet, level: Level | null = null) {
  const columns = { ...(await sealToken(core, slot, token)), scopes: token.scopes, level };
  return {
    async write(tx: Db): Promise<void> {
      await tx
        .insert(slackTokens)
        .values({ id: rowId(slot), ...slot, ...columns })
        .onConflictDoUpdate({ target: slackTokens.id, set: columns });
    },
    async written(): Promise<void> {
      await forgetToken(core, slot);
      if (token.refreshToken && token.expiresAt)
        await scheduleRefresh(core, slot, refreshTime(core.now(), token.expiresAt));
    },
  };
}

export async function saveToken(
  core: Core,
  workspace: Workspace,
  owner: string,
  token: TokenSet,
  level: Level | null = null,
): Promise<void> {
  const prepared = await prepareToken(core, { workspaceId: workspace.id, owner }, token, level);
  await prepared.write(core.db);
  await prepared.written();
}

/** For a token that is dead at Slack already. */
export function dropToken(core: Core, workspace: Workspace, owner: string): Promise<void> {
  return deleteToken(core, { workspaceId: workspace.id, owner });
}

/** Revokes a token at Slack, and only then drops it: while Slack is out of reach it is kept, for another try. */
export async function revokeToken(core: Core, workspace: Workspace, owner: string): Promise<void> {
  const held = await readToken(core, { workspaceId: workspace.id, owner });
  if (held) {
    const pair = { accessToken: held.token.accessToken, refreshToken: await held.openRefreshToken() };
    await core.slack.oauth.revoke({ workspace: workspace.id, ...pair }).catch((error) => {
      if (!(error instanceof SlackError)) throw error;
      throw new Problem(
        "revoke_failed",
        `Slack did not confirm the revocation (${error.code}). Try again in a moment.`,
      );
    });
  }
  await dropToken(core, workspace, owner);
}
