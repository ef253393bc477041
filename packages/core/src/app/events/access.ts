import { isDeepStrictEqual } from "node:util";
import { slackTokens, type Workspace } from "@belay/db";
import type { SlackUser } from "@belay/slack";
import { and, lt, ne } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { MINUTE } from "../../platform/time/durations.ts";
import { findMember, memberFacts } from "../../tenancy/members/facts.ts";
import { countTokens, forgetToken, ofFirstApp, readToken, type Slot } from "../../tenancy/tokens/rows.ts";
import { slackRefusal, trialCaller } from "../../tenancy/workspaces/credentials.ts";
import { changeWorkspace } from "../../tenancy/workspaces/store.ts";
import { queueFeedCheck } from "../feed/check.ts";
import { applyAccount } from "../members/recheck.ts";
import { followUp } from "./follow-up.ts";

/** Slack's clock and ours differ by no more than this, or no signature would pass. */
const SKEW_MS = 5 * MINUTE;

/** A member's role or standing may have changed. Most such events only report a new status, and cost no call. */
export async function onAccount(core: Core, workspace: Workspace, user: SlackUser): Promise<void> {
  const member = await findMember(core, workspace.id, user.id);
  if (member?.status !== "active") return;
  const facts = memberFacts(workspace, user);
  if (facts && isDeepStrictEqual({ ...member, ...facts }, { ...member })) return;
  const confirmed = await followUp(core, workspace, "member", user.id);
  // Access does not wait for a slow Slack. On Grid, though, `deleted` can be about one team alone.
  if (!confirmed && user.deleted && !workspace.orgWide) await applyAccount(core, workspace, member);
}

export async function onRevocation(core: Core, workspace: Workspace, tokens: { oauth: string[]; bot: string[] }) {
  await Promise.all([
    tokens.bot.length > 0 && followUp(core, workspace, "token", "bot"),
    ...tokens.oauth.map(async (user) => {
      const member = await findMember(core, workspace.id, user);
      if (member) await followUp(core, workspace, "token", member.id);
    }),
  ]);
}

async function isLive(core: Core, slot: Slot): Promise<boolean> {
  const held = await readToken(core, slot);
  if (!held) return false;
  return !(await slackRefusal(core.slack.oauth.authTest(trialCaller(slot.workspaceId, held.token.accessToken))));
}

/** Every token from before an uninstall is dead. There may be thousands, so only recent ones are checked with Slack. */
export async function onUninstall(core: Core, workspace: Workspace, at: number): Promise<void> {
  const { workspaceId, owner, updatedAt } = slackTokens;
  const ofMembers = and(ofFirstApp(workspace.id), ne(owner, "bot"));
  const fromBefore = and(ofMembers, lt(updatedAt, at - SKEW_MS));
  // An app that is in several teams of an org sends all their events here, so one token is tried before all are lost.
  const [sample] = await core.db.select({ workspaceId, owner }).from(slackTokens).where(fromBefore).limit(1);
  if (sample && (await isLive(core, sample))) return;
  const dead = await core.db.delete(slackTokens).where(fromBefore).returning({ workspaceId, owner });
  const doubtful = await core.db.select({ owner }).from(slackTokens).where(ofMembers);
  await Promise.all(dead.map((slot) => forgetToken(core, slot)));
  const checked = await Promise.all(
    [{ owner: "bot" }, ...doubtful].map((token) => followUp(core, workspace, "token", token.owner)),
  );
  // Members whose sign-in has gone leave the feed.
  if (dead.length > 0) await queueFeedCheck(core, workspace.id);
  // A token that has passed its check is from a reinstall.
  const reinstalled = checked.every(Boolean) && (await countTokens(core, workspace.id)) > 0;
  if (reinstalled || workspace.uninstalledAt !== null) return;
  const slack = { workspace, member: undefined, client: "Slack" };
  await changeWorkspace(core, slack, { action: "workspace.uninstall", set: { uninstalledAt: at }, detail: {} });
}
