import type { AfterFeed, Consent, FeedSignIn, Workspace } from "@belay/db";
import { FEED_SCOPES, SlackError } from "@belay/slack";
import type { Core, SignedInMember } from "../../platform/core/core.ts";
import { asProblem, loggable, Problem } from "../../platform/errors/problem.ts";
import { MINUTE } from "../../platform/time/durations.ts";
import { isAdmitted, loadMember } from "../../tenancy/connections/agents.ts";
import { readToken } from "../../tenancy/tokens/rows.ts";
import { feedClient, getFeed } from "../../tenancy/workspaces/feed.ts";
import { feedGone, joinFeed, needsAccount } from "../feed/join.ts";
import { setFeedDeclined, switchFeedOff } from "../feed/leave.ts";
import { revokeFeedToken } from "../feed/revoke.ts";
import { type Return, saveState, takeState } from "./states.ts";

/** Longer than a sign-in, since a client that is being connected waits for this too. */
const FEED_SIGN_IN_MS = 30 * MINUTE;

const callbackUrl = (core: Core, workspace: Workspace) => `${core.url}/slack/${workspace.slug}/feed/callback`;

/** Where to send a member's browser, for Slack to ask them about the feed. `browser` is as for `startSignIn`. */
export async function startFeedSignIn(core: Core, actor: SignedInMember, browser: string, after: AfterFeed) {
  const { workspace, member } = actor;
  const feed = await getFeed(core, workspace.id);
  if (!feed) throw new Problem("no_feed", "This workspace has no feed. An admin can add it in Settings.");
  if (!(await readToken(core, { workspaceId: workspace.id, owner: member.id }))?.token.level) throw needsAccount();
  // A token from an earlier agreement may still wait to be revoked, and the new one would take its row.
  await revokeFeedToken(core, workspace.id, member.id);
  const purpose = { feedFor: member.id, clientId: feed.clientId, after };
  return core.slack.oauth.feedSignInUrl({
    clientId: feed.clientId,
    redirectUri: callbackUrl(core, workspace),
    state: await saveState(core, workspace, browser, purpose, FEED_SIGN_IN_MS),
    scopes: FEED_SCOPES,
    teamId: workspace.teamId ?? member.teams[0],
  });
}

/**
 * Acts on the consent page's checkbox, now that Slack has said who the member is. It gives the address of a second
 * visit to Slack, if they need one. A feed that cannot start does not keep the client from connecting.
 */
export async function followFeedChoice(
  core: Core,
  actor: SignedInMember,
  browser: string,
  { consent, feed }: { consent: Consent; feed?: boolean },
): Promise<string | undefined> {
  if (feed === false) await switchFeedOff(core, { ...actor, client: consent.clientName });
  if (!feed || actor.member.feedSince !== null || !consent.identities.includes("me")) return undefined;
  try {
    const url = await startFeedSignIn(core, actor, browser, { consent });
    // Slack's page can be a dead end, as where an app needs approval. Their next try then starts with the box unticked.
    await setFeedDeclined(core, actor, true);
    return url;
  } catch (error) {
    if (asProblem(error)) return undefined;
    throw error;
  }
}

/** Spends the state, and gives what it was for and the member who began it, if they are still admitted. */
export async function takeFeedSignIn(core: Core, workspace: Workspace, back: Return) {
  const purpose = await takeState(core, workspace, back);
  if (!purpose || !("feedFor" in purpose)) return undefined;
  const member = await loadMember(core, workspace.id, purpose.feedFor);
  return member && isAdmitted(workspace, member) ? { purpose, actor: { workspace, member } } : undefined;
}

const ADVICE: Record<string, string> = {
  bad_client_secret: "An admin must give the feed's Client Secret again, in Settings.",
  invalid_client_id: "An admin must give the feed's Client ID again, in Settings.",
  bad_redirect_uri: "An admin must paste the feed's current manifest into its app at Slack.",
};

async function exchange(core: Core, { workspace }: SignedInMember, { clientId }: FeedSignIn, code: string) {
  const feed = await getFeed(core, workspace.id);
  if (feed?.clientId !== clientId) throw feedGone();
  const app = await feedClient(core, feed);
  return {
    ...(await core.slack.oauth.finishFeedSignIn({ app, redirectUri: callbackUrl(core, workspace), code })),
    clientId,
  };
}

/** Takes Slack's answer, and says whether the member is now in the feed. No code means that they declined there. */
export async function finishFeedSignIn(
  core: Core,
  actor: SignedInMember,
  purpose: FeedSignIn,
  code: string | undefined,
): Promise<boolean> {
  if (!code) {
    if (actor.member.feedSince === null) await setFeedDeclined(core, actor, true);
    return actor.member.feedSince !== null;
  }
  const client = "consent" in purpose.after ? purpose.after.consent.clientName : undefined;
  try {
    await joinFeed(core, { ...actor, client }, await exchange(core, actor, purpose, code));
    return true;
  } catch (error) {
    // They said yes, so the consent page goes on offering it.
    await setFeedDeclined(core, actor, false);
    core.log.warn({ workspace: actor.workspace.id, error: loggable(error) }, "a member could not join the feed");
    if (!(error instanceof SlackError)) throw error;
    const advice = ADVICE[error.code] ?? "Try again in a moment.";
    throw new Problem("slack_refused", `Slack did not finish it (${error.code}). ${advice}`);
  }
}
