import { feeds, members, type Workspace, workspaces } from "@belay/db";
import { errorTraits, type RequestContext, SlackError } from "@belay/slack";
import { eq } from "drizzle-orm";
import type { Core, MemberOrOperator } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { requireRole } from "../members/roles.ts";
import { NO_EVENTS_SEEN } from "./events-seen.ts";
import { getFeed } from "./feed.ts";
import { type Credentials, LABELS, readCredentials } from "./pasted.ts";
import { changeWorkspace, slackApp } from "./store.ts";
import { credentialsOf, refuseShared } from "./two-apps.ts";

/** For trying a token that is not stored yet. */
export function trialCaller(workspaceId: string, token: string): RequestContext {
  return { token, workspace: workspaceId, member: "setup", deadline: performance.now() + 15 * SECOND };
}

/** Slack's code for a failure, or nothing when there was none. */
export function slackRefusal(request: Promise<unknown>): Promise<string | undefined> {
  return request.then(
    () => undefined,
    (error) => {
      if (error instanceof SlackError) return error.code;
      throw error;
    },
  );
}

/** The columns that hold these credentials, with the secrets sealed to the workspace's row. */
export async function credentialColumns(core: Core, id: string, credentials: Credentials): Promise<Partial<Workspace>> {
  const columns: Partial<Workspace> = { clientId: credentials.clientId };
  for (const name of ["clientSecret", "signingSecret", "appToken"] as const) {
    const value = credentials[name];
    if (value) columns[name] = await core.vault.seal(workspaces[name], id, value);
  }
  return columns;
}

/**
 * Slack has no call that checks a client's credentials, but it names them when it refuses a refresh. Any other
 * answer, such as that the made-up refresh token is no good, says nothing against them, and is given back.
 */
export async function checkClient(core: Core, workspace: string, clientId: string, given: Credentials) {
  const answerTo = (clientSecret?: string) =>
    slackRefusal(
      core.slack.oauth.refresh({
        app: { clientId, clientSecret },
        kind: "bot",
        refreshToken: "xoxe-1-none",
        workspace,
      }),
    );
  const refuse = (message: string, field: string) => new Problem("invalid_credential", message, field);
  const answer = await answerTo(given.clientSecret);
  if (answer === "invalid_client_id")
    throw refuse("Slack knows no app with that Client ID. Copy it again.", "clientId");
  if (answer !== "bad_client_secret") return answer;
  if (given.signingSecret && (await answerTo(given.signingSecret)) === "invalid_refresh_token")
    throw refuse("The Client Secret and the Signing Secret are in each other's boxes. Swap them.", "clientSecret");
  throw refuse("Slack says that this is not the app's Client Secret. Copy it again.", "clientSecret");
}

/** Slack's code if it refuses an App-Level Token. A passing fault says nothing of the token, and is thrown. */
export async function appTokenRefusal(core: Core, workspaceId: string, token: string): Promise<string | undefined> {
  const method = "apps.connections.open";
  const code = await slackRefusal(core.slack.call(trialCaller(workspaceId, token), method));
  if (code && errorTraits(code).worthRetrying) throw new SlackError(code, method);
  return code;
}

export async function checkAppToken(core: Core, workspaceId: string, token: string): Promise<void> {
  const code = await appTokenRefusal(core, workspaceId, token);
  if (!code) return;
  const message = `Slack did not take that token (${code}). It must be a live one, with the connections:write scope.`;
  throw new Problem("invalid_credential", message, "appToken");
}

/**
 * Whoever sets the secret that events are checked against can press buttons in members' names. So where there are
 * members, a setup link is not enough for that: its holder must first sign in as one of them.
 */
export async function mayChangeEventSecrets(core: Core, actor: MemberOrOperator): Promise<boolean> {
  return Boolean(actor.member) || (await core.db.$count(members, eq(members.workspaceId, actor.workspace.id))) === 0;
}

/** The stored one is the old app's, whose events would pass for the new one's. */
function requireEventSecret(workspace: Workspace, given: Credentials): void {
  const field = workspace.events === "http" ? "signingSecret" : "appToken";
  if (workspace[field] && !given[field])
    throw new Problem(
      "invalid_credential",
      `That Client ID is another app's, so give its ${LABELS[field]} too.`,
      field,
    );
}

/** Stores the Slack app's credentials. One left empty stays as it was, and no token is touched. */
export async function saveCredentials(
  core: Core,
  actor: MemberOrOperator,
  typed: Omit<Credentials, "botToken"> & { pkce: boolean; sendSecret: boolean },
): Promise<Workspace> {
  requireRole(actor, "admin");
  const { workspace } = actor;
  const given = readCredentials(typed);
  const { clientId } = given;
  if (!clientId) throw new Problem("invalid_credential", "Give the app's Client ID.", "clientId");
  const feed = await getFeed(core, workspace.id);
  if (feed) refuseShared(given, await credentialsOf(core, feeds, feed), "feed");
  const sameApp = clientId === workspace.clientId;
  const kept = sameApp ? (await slackApp(core, workspace))?.clientSecret : undefined;
  if (!given.clientSecret && !kept)
    throw new Problem("invalid_credential", "Give the app's Client Secret.", "clientSecret");
  const changesEvents = Boolean(given.signingSecret || given.appToken);
  if (changesEvents && !(await mayChangeEventSecrets(core, actor)))
    throw new Problem("forbidden", "Sign in as an admin before you change the Signing Secret or the App-Level Token.");

  if (given.clientSecret) await checkClient(core, workspace.id, clientId, given);
  const otherApp = workspace.clientId !== null && !sameApp;
  if (otherApp && (await mayChangeEventSecrets(core, actor))) requireEventSecret(workspace, given);
  if (given.appToken) await checkAppToken(core, workspace.id, given.appToken);

  const { pkce, sendSecret } = typed;
  return changeWorkspace(core, actor, {
    action: "workspace.credentials",
    set: {
      ...(await credentialColumns(core, workspace.id, given)),
      pkce,
      sendSecret,
      appId: otherApp ? null : undefined,
      relayId: changesEvents || !sameApp ? null : undefined,
      ...((changesEvents || otherApp) && NO_EVENTS_SEEN),
    },
    detail: { given: Object.keys(given), clientId, pkce, sendSecret },
  });
}
