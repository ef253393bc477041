import { type Db, slackTokens } from "@belay/db";
import type { TokenSet } from "@belay/slack";
import { eraseMember } from "../../features/index/members.ts";
import type { Core } from "../../platform/core/core.ts";
import { newId } from "../../platform/core/ids.ts";
import { type JobKind, schedule } from "../../platform/jobs/schedule.ts";
import { deleteToken, feedOwner, readToken, rowId, sealToken } from "../../tenancy/tokens/rows.ts";
import { slackRefusal } from "../../tenancy/workspaces/credentials.ts";
import { isInFeed } from "../../tenancy/workspaces/feed.ts";

/** Revokes the feed token of someone who is not in the feed. It is kept, for another try, until Slack confirms that. */
export async function revokeFeedToken(core: Core, workspaceId: string, memberId: string): Promise<void> {
  const slot = { workspaceId, owner: feedOwner(memberId) };
  const held = await readToken(core, slot);
  if (!held || (await isInFeed(core, workspaceId, memberId))) return;
  // The replica on which they left may have stopped before it did this.
  await eraseMember(core, workspaceId, memberId);
  const pair = { accessToken: held.token.accessToken, refreshToken: await held.openRefreshToken() };
  await core.slack.oauth.revoke({ workspace: workspaceId, ...pair });
  await deleteToken(core, slot, held.token.serial);
}

export const revokeFeedJob: JobKind = {
  name: "feed.revoke",
  async run(core, { workspaceId, subject }) {
    await revokeFeedToken(core, workspaceId, subject);
    return undefined;
  },
};

/** In a transaction, call `wakeJobs` after the commit. */
export function queueRevocation(core: Core, workspaceId: string, memberId: string, tx?: Db): Promise<void> {
  return schedule(core, { kind: revokeFeedJob.name, workspaceId, subject: memberId, dueAt: core.now() }, tx);
}

/** For a token that Slack gave and Belay will not use. Until it is revoked, Slack sends that person's messages. */
export async function discardFeedToken(core: Core, workspaceId: string, token: TokenSet): Promise<void> {
  if (!(await slackRefusal(core.slack.oauth.revoke({ workspace: workspaceId, ...token })))) return;
  // It waits for the job under an ID that no member has.
  const nobody = newId("discarded");
  const slot = { workspaceId, owner: feedOwner(nobody) };
  await core.db
    .insert(slackTokens)
    .values({ id: rowId(slot), ...slot, ...(await sealToken(core, slot, token)), scopes: token.scopes });
  await queueRevocation(core, workspaceId, nobody);
}
