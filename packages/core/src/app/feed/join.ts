import { feeds, type Member, members, slackTokens, type Workspace } from "@belay/db";
import { FEED_SCOPES, type SignedIn, type TokenSet } from "@belay/slack";
import { and, eq } from "drizzle-orm";
import { startListening } from "../../features/index/members.ts";
import type { Core, SignedInMember } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { recordChange } from "../../platform/ledger/changes.ts";
import { forgetMembers, isAdmitted } from "../../tenancy/connections/agents.ts";
import { findMember } from "../../tenancy/members/facts.ts";
import { PAGE_SIZE, pagesOf } from "../../tenancy/tokens/pages.ts";
import { feedOwner, isRow, readToken } from "../../tenancy/tokens/rows.ts";
import { prepareToken } from "../../tenancy/tokens/store.ts";
import { trialCaller } from "../../tenancy/workspaces/credentials.ts";
import { feedChanged, isInFeed } from "../../tenancy/workspaces/feed.ts";
import { discardFeedToken } from "./revoke.ts";
import { coversMember } from "./teams.ts";

/** What Slack gave the feed's app, whose client ID this is. */
interface Grant {
  clientId: string;
  token: TokenSet;
  /** Asks Slack whose it is. */
  who(): Promise<SignedIn>;
}

type Granted = SignedIn & Pick<Grant, "clientId">;

export const feedGone = () => new Problem("feed_changed", "An admin has just replaced or removed the feed.");

export const needsAccount = () =>
  new Problem("not_connected", "The feed serves agents that act as you, so connect your Slack account first.");

const isOwnTeam = (workspace: Workspace, { teamId, enterpriseId }: Granted) =>
  workspace.orgWide ? enterpriseId === workspace.enterpriseId : teamId === workspace.teamId;

async function teamsReached(core: Core, { id }: Workspace, { orgWide, teamId, token }: Granted): Promise<string[]> {
  if (!orgWide) return [teamId];
  const caller = trialCaller(`${id}/feed`, token.accessToken);
  const teams: string[] = [];
  for await (const page of pagesOf((cursor) =>
    core.slack.call(caller, "auth.teams.list", { limit: PAGE_SIZE, cursor }),
  ))
    teams.push(...page.teams.map((team) => team.id));
  return teams;
}

async function checkGrant(core: Core, actor: SignedInMember, granted: Granted): Promise<void> {
  const { workspace, member } = actor;
  if (!isOwnTeam(workspace, granted))
    throw new Problem("wrong_team", `That was another Slack workspace. Choose ${workspace.name} at Slack.`);
  if (granted.userId !== member.slackUserId)
    throw new Problem(
      "wrong_person",
      `Someone else answered at Slack. Sign in there as ${member.name}, and try again.`,
    );
  const lacking = FEED_SCOPES.filter((scope) => !granted.token.scopes.includes(scope));
  if (lacking.length > 0)
    throw new Problem(
      "missing_scope",
      `Slack did not grant ${lacking.join(", ")}. The feed needs all that it asks for.`,
    );
  if (workspace.orgWide && !(await coversMember(core, actor, await teamsReached(core, workspace, granted))))
    throw new Problem(
      "too_few_teams",
      `You are in several workspaces of ${workspace.name}, and the feed is not in all of them. ` +
        "An org admin must install it to the organization at Slack, and add it to the same workspaces as Belay.",
    );
}

/** Stores the token and the agreement together, unless the feed or the member changed while they were at Slack. */
async function keepGrant(core: Core, actor: SignedInMember & { client?: string }, granted: Granted): Promise<Member> {
  const { workspace } = actor;
  const { id } = actor.member;
  const token = await prepareToken(core, { workspaceId: workspace.id, owner: feedOwner(id) }, granted.token);
  const joined = await core.db.transaction(async (tx) => {
    const isSameApp = and(eq(feeds.id, workspace.id), eq(feeds.clientId, granted.clientId));
    const [feed] = await tx.select().from(feeds).where(isSameApp).for("update");
    if (!feed) throw feedGone();
    const [member] = await tx.select().from(members).where(eq(members.id, id)).for("no key update");
    if (!member || !isAdmitted(workspace, member)) throw new Problem("forbidden", "Your access has ended.");
    const [own] = await tx
      .select({ level: slackTokens.level })
      .from(slackTokens)
      .where(isRow({ workspaceId: workspace.id, owner: id }));
    if (!own?.level) throw needsAccount();

    await token.write(tx);
    const changes = { feedSince: member.feedSince ?? core.now(), feedDeclined: false };
    await tx.update(members).set(changes).where(eq(members.id, id));
    if (member.feedSince === null) await recordChange(core, actor, "feed.join", {}, tx);
    const learnsAppId = Boolean(granted.appId) && feed.appId !== granted.appId;
    if (learnsAppId) await tx.update(feeds).set({ appId: granted.appId }).where(isSameApp);
    return { member: { ...member, ...changes }, learnsAppId };
  });
  await token.written();
  if (joined.learnsAppId) await feedChanged(core, workspace.id);
  return joined.member;
}

/** Without rotation, Slack gives a person the same token each time, so a refused one may be a member's own. */
async function isInUse(core: Core, workspace: Workspace, member: Member | undefined, token: TokenSet) {
  if (!member || !(await isInFeed(core, workspace.id, member.id))) return false;
  const held = await readToken(core, { workspaceId: workspace.id, owner: feedOwner(member.id) });
  return held?.token.accessToken === token.accessToken;
}

/** Puts a member in the feed, with the token that Slack gave it for them. A token that is refused is revoked. */
export async function joinFeed(core: Core, actor: SignedInMember & { client?: string }, grant: Grant): Promise<Member> {
  const { workspace } = actor;
  const before = await readToken(core, { workspaceId: workspace.id, owner: feedOwner(actor.member.id) });
  let granted: Granted | undefined;
  let member: Member;
  try {
    granted = { ...(await grant.who()), clientId: grant.clientId };
    await checkGrant(core, actor, granted);
    member = await keepGrant(core, actor, granted);
  } catch (error) {
    const holder = granted ? await findMember(core, workspace.id, granted.userId) : actor.member;
    if (!(await isInUse(core, workspace, holder, grant.token))) await discardFeedToken(core, workspace.id, grant.token);
    throw error;
  }
  await forgetMembers(core, workspace.id);
  await startListening(core, workspace, member);
  // With rotation, the pair from an earlier agreement would otherwise outlive this one.
  const refreshToken = await before?.openRefreshToken();
  if (before && refreshToken && refreshToken !== grant.token.refreshToken)
    await discardFeedToken(core, workspace.id, { accessToken: before.token.accessToken, refreshToken, scopes: [] });
  return member;
}
