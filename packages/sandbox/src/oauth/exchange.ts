import { createHash } from "node:crypto";
import type { App } from "../model/app.ts";
import { ACCESS_SECONDS, type Token } from "../model/grant.ts";
import type { Installation } from "../model/installation.ts";
import { fail, type Json, string } from "../model/json.ts";
import type { Person } from "../model/person.ts";
import type { Workspace } from "../model/workspace.ts";
import type { World } from "../model/world.ts";
import type { Authorization } from "./request.ts";

export type Codes = Map<string, Authorization & { person: Person; team: Workspace; orgWide: boolean }>;

const tokenFields = ({ value, grant, refresh }: Token): Json => ({
  access_token: value,
  token_type: grant.kind,
  scope: [...grant.scopes].join(),
  refresh_token: refresh?.value,
  expires_in: refresh && ACCESS_SECONDS,
});

const placeFields = ({ app, home, org }: Installation) => ({
  app_id: app.id,
  team: org ? null : { id: home.id, name: home.name },
  enterprise: home.org ? { id: home.org.id, name: home.org.name } : null,
  is_enterprise_install: org !== undefined,
});

function userOnlyResult({ switches }: World, token: Token): Json {
  const { person, installation, scopes } = token.grant;
  const scope = [...scopes].join(switches.userScopeSeparator);
  const { enterprise: _, ...place } = placeFields(installation);
  if (switches.userAccessShape === "observed") {
    return { ...tokenFields(token), ...place, token_type: "Bearer", user_id: person.id, scope };
  }
  const team = place.team && { id: place.team.id };
  return { ...tokenFields(token), scope: undefined, authed_user: { id: person.id, scope }, team };
}

function redeem(world: World, codes: Codes, app: App, endpoint: string, args: Json): Json {
  const code = codes.get(string(args.code));
  if (code?.app !== app) fail("invalid_code");
  // Even a rejected exchange spends the code.
  codes.delete(string(args.code));
  if (code.endpoint !== endpoint) fail("oauth_authorization_url_mismatch");
  if ((code.redirectGiven || args.redirect_uri) && args.redirect_uri !== code.redirect) fail("bad_redirect_uri");

  const verifier = string(args.code_verifier);
  if (!args.client_secret && !(app.pkce && code.challenge)) fail("bad_client_secret");
  if (app.pkce && (code.challenge || verifier)) {
    if (createHash("sha256").update(verifier).digest("base64url") !== code.challenge) fail("invalid_code_verifier");
  }
  if (verifier && args.client_secret) {
    const outcome = app.pkce ? world.switches.secretWithVerifier : world.switches.verifierWithoutPkce;
    if (outcome !== "ok") fail(outcome);
  }

  const { person, team, botScopes, userScopes, desktop, rotates } = code;
  const installation = code.orgWide && team.org ? team.org.installation(app) : team.installation(app);
  if (installation.org && !code.orgWide && botScopes.length) fail("cannot_install_an_org_installed_app");
  const origin = { endpoint, desktop, rotates };
  const user = userScopes.length ? installation.authorizeUser(person, userScopes, origin) : undefined;
  if (user && endpoint === "oauth.v2.user.access") return userOnlyResult(world, user);
  const installed = botScopes.length ? installation.authorizeBot(botScopes, origin) : undefined;
  if (installed) installation.installer = person;
  return {
    ...placeFields(installation),
    ...(installed && { ...tokenFields(installed.token), bot_user_id: installed.bot.id }),
    authed_user: { id: person.id, ...(user && tokenFields(user)) },
  };
}

function refresh(world: World, app: App, endpoint: string, args: Json): Json {
  const { refreshGraceSeconds, refreshReuse, refreshAtEitherEndpoint } = world.switches;
  const now = world.now();
  const old = world.refreshTokens.get(string(args.refresh_token));
  if (!args.client_secret && !old?.origin.desktop) fail("bad_client_secret");
  if (old?.grant.installation.app !== app) fail("invalid_refresh_token");
  const { grant, origin, used } = old;
  const spent = used && now - used.at >= refreshGraceSeconds * 1000;
  const elsewhere = !refreshAtEitherEndpoint && (origin.endpoint ?? endpoint) !== endpoint;
  const ended = old.revoked || grant.revoked || grant.person.deactivated || old.expiresAt <= now;
  if (spent || elsewhere || ended) fail("invalid_refresh_token");

  const token = used && refreshReuse === "same" ? used.gave : grant.issue(origin);
  old.used ??= { at: now, gave: token };
  if (endpoint === "oauth.v2.user.access") return userOnlyResult(world, token);
  const who = { [grant.kind === "bot" ? "bot_user_id" : "user_id"]: grant.person.id };
  return { ...placeFields(grant.installation), ...tokenFields(token), ...who };
}

/** Both token endpoints. */
export function exchange(world: World, codes: Codes, endpoint: string, args: Json): Json {
  const app = world.appsByCredential.get(string(args.client_id));
  if (!app || app.clientId !== args.client_id) fail("invalid_client_id");
  if (args.client_secret && args.client_secret !== app.clientSecret) fail("bad_client_secret");
  const type = args.grant_type ?? "authorization_code";
  if (type === "refresh_token") return refresh(world, app, endpoint, args);
  return type === "authorization_code" ? redeem(world, codes, app, endpoint, args) : fail("invalid_grant_type");
}
