import { createHash } from "node:crypto";
import { SlackError } from "../error.ts";
import type { RequestContext } from "../types.ts";
import { type Call, ownCaller } from "../web-api/call.ts";
import { createInstall } from "./install.ts";
import { readTokens, type TokenSet } from "./tokens.ts";

/** A token is refreshed at the endpoint that issued it. */
const ENDPOINT = { bot: "oauth.v2.access", user: "oauth.v2.user.access", feed: "oauth.v2.access" } as const;
const ALREADY_DEAD = new Set(["invalid_auth", "token_revoked", "token_expired", "account_inactive"]);

interface App {
  clientId: string;
  clientSecret?: string;
}

export interface SignedIn {
  token: TokenSet;
  userId: string;
  teamId: string;
  enterpriseId?: string;
  /** The token is for a whole Grid org, and `teamId` then names no team. */
  orgWide?: boolean;
  appId?: string;
}

export type SlackOAuth = ReturnType<typeof createOAuth>;

export function createOAuth(url: string, call: Call, now: () => number) {
  const authTest = (context: RequestContext) => call(context, "auth.test");

  /** An exchange has two shapes, and neither names the person, team and org reliably. */
  async function identify(workspace: string, token: TokenSet, appId: string | undefined): Promise<SignedIn> {
    const who = await authTest(ownCaller(workspace, token.accessToken));
    return {
      token: who.scopes.length > 0 ? { ...token, scopes: who.scopes } : token,
      userId: who.user_id,
      teamId: who.team_id,
      enterpriseId: who.enterprise_id,
      orgWide: who.is_enterprise_install,
      appId,
    };
  }

  return {
    ...createInstall(url, call, now),
    authTest,

    /** Where a member consents. Give a verifier only for an app with PKCE on. */
    signInUrl(o: {
      app: App & { pkce?: boolean };
      redirectUri: string;
      state: string;
      scopes: string[];
      verifier?: string;
      teamId?: string;
    }): string {
      const query = new URLSearchParams({
        client_id: o.app.clientId,
        response_type: "code",
        scope: o.scopes.join(","),
        redirect_uri: o.redirectUri,
        state: o.state,
      });
      if (o.teamId) query.set("team", o.teamId);
      if (o.verifier && o.app.pkce !== false) {
        query.set("code_challenge", createHash("sha256").update(o.verifier).digest("base64url"));
        query.set("code_challenge_method", "S256");
      }
      return `${url}/oauth/v2_user/authorize?${query}`;
    },

    /** The person may have picked another team at Slack, so check the one returned. */
    async finishSignIn(o: {
      app: App & { pkce: boolean; sendSecret: boolean };
      redirectUri: string;
      code: string;
      verifier?: string;
    }): Promise<SignedIn> {
      const { app } = o;
      const workspace = `app:${app.clientId}`;
      const answer = await call(ownCaller(workspace), ENDPOINT.user, {
        client_id: app.clientId,
        client_secret: !app.pkce || app.sendSecret ? app.clientSecret : undefined,
        code_verifier: app.pkce ? o.verifier : undefined,
        code: o.code,
        redirect_uri: o.redirectUri,
      });
      return identify(workspace, readTokens(answer, ENDPOINT.user, now()), answer.app_id);
    },

    /** Where a member lets the feed listen. This is Slack's ordinary flow, since the other is made for its MCP server. */
    feedSignInUrl(o: {
      clientId: string;
      redirectUri: string;
      state: string;
      scopes: string[];
      teamId?: string;
    }): string {
      const query = new URLSearchParams({
        client_id: o.clientId,
        user_scope: o.scopes.join(","),
        redirect_uri: o.redirectUri,
        state: o.state,
      });
      if (o.teamId) query.set("team", o.teamId);
      return `${url}/oauth/v2/authorize?${query}`;
    },

    /** From here on Slack sends this person's events, so the token is given even if `who` then fails. */
    async finishFeedSignIn(o: { app: App; redirectUri: string; code: string }) {
      const workspace = `app:${o.app.clientId}`;
      const answer = await call(ownCaller(workspace), ENDPOINT.feed, {
        client_id: o.app.clientId,
        client_secret: o.app.clientSecret,
        code: o.code,
        redirect_uri: o.redirectUri,
      });
      // A token at the top of this answer would be a bot's.
      const token = readTokens({ authed_user: answer.authed_user }, ENDPOINT.feed, now());
      return { token, who: () => identify(workspace, token, answer.app_id) };
    },

    /** Spends the refresh token. The caller ensures that only one replica does. */
    async refresh(o: {
      app: App;
      kind: keyof typeof ENDPOINT;
      refreshToken: string;
      workspace: string;
    }): Promise<TokenSet> {
      const answer = await call(ownCaller(o.workspace), ENDPOINT[o.kind], {
        client_id: o.app.clientId,
        client_secret: o.app.clientSecret,
        grant_type: "refresh_token",
        refresh_token: o.refreshToken,
      });
      return readTokens(answer, ENDPOINT[o.kind], now());
    },

    /** With rotation Slack kills only the token presented, so both go. One that is dead already is no failure. */
    async revoke(o: { workspace: string; accessToken: string; refreshToken?: string }): Promise<void> {
      const tokens = o.refreshToken ? [o.refreshToken, o.accessToken] : [o.accessToken];
      const revokeOne = (token: string) =>
        call(ownCaller(o.workspace, token), "auth.revoke").catch((error) => {
          if (!(error instanceof SlackError && ALREADY_DEAD.has(error.code))) throw error;
        });
      await Promise.all(tokens.map(revokeOne));
    },
  };
}
