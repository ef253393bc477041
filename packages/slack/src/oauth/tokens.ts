import { SlackError } from "../error.ts";
import { splitScopes } from "../web-api/client.ts";

export interface TokenSet {
  accessToken: string;
  refreshToken?: string;
  /** In milliseconds. Absent for a token that does not rotate. */
  expiresAt?: number;
  /** Empty when Slack did not say, as it may not on a refresh. */
  scopes: string[];
}

interface Grant {
  access_token?: string;
  refresh_token?: string;
  expires_in?: number;
  scope?: string;
}

interface TokenAnswer extends Grant {
  authed_user?: Grant;
}

/** Slack puts a user's token and its scopes either at the top or under `authed_user`, and not always together. */
export function readTokens(answer: TokenAnswer, method: string, now: number): TokenSet {
  const grant = answer.access_token ? answer : answer.authed_user;
  if (!grant?.access_token) throw new SlackError("bad_response", method, { unknown: true });
  return {
    accessToken: grant.access_token,
    refreshToken: grant.refresh_token,
    expiresAt: grant.expires_in ? now + grant.expires_in * 1000 : undefined,
    scopes: splitScopes(grant.scope ?? answer.authed_user?.scope),
  };
}
