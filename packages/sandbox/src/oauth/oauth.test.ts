import { expect, test } from "vitest";
import { fixture, REDIRECT } from "../fixture.ts";
import { consent, createApp } from "../index.ts";

const PKCE = { code_challenge: "ldMBaaWcQYtSATMV_IG8mf3wp7A6EW80arYoSW80ntU", code_challenge_method: "S256" };
const VERIFIER = { code_verifier: "secretpassword" };
const [STANDARD, USER_ONLY] = ["oauth.v2.access", "oauth.v2.user.access"];

async function flows(appOptions = {}, switches = {}) {
  const made = await fixture(appOptions, switches);
  const { slack, app, ana, api } = made;
  const secret = { client_secret: app.clientSecret };
  const link = (flow, query) =>
    `${slack.url}/oauth/${flow}/authorize?${new URLSearchParams({ client_id: app.clientId, scope: "chat:write", ...query })}`;
  const code = async (flow, query = {}, person = ana, options = {}) =>
    new URL(await consent(link(flow, query), person, options)).searchParams.get("code");
  const trade = (method, args) => api("", method, { client_id: app.clientId, ...args });
  const refresh = (refresh_token, args = secret, method = STANDARD) =>
    trade(method, { grant_type: "refresh_token", refresh_token, ...args });
  return { ...made, secret, link, code, trade, refresh };
}

test("one consent gives a bot token and a user token, and its code works once", async () => {
  const { acme, ana, bot, secret, code, trade, api } = await flows();
  const args = { code: await code("v2", { user_scope: "users:read" }), ...secret };
  const result = await trade(STANDARD, args);
  expect(result).toMatchObject({ token_type: "bot", bot_user_id: bot.id, team: { id: acme.id }, enterprise: null });
  const identity = await api(result.authed_user.access_token, "auth.test");
  expect(identity).toMatchObject({ user_id: ana.id, url: "https://acme.slack.com/" });
  expect((await trade(STANDARD, args)).error).toBe("invalid_code");
});

test.each([
  [false, {}, "secret", undefined],
  [false, PKCE, "verifier", "bad_client_secret"],
  [false, PKCE, "secret verifier", "pkce_not_allowed"],
  [true, {}, "secret", undefined],
  [true, {}, "", "bad_client_secret"],
  [true, PKCE, "verifier", undefined],
  [true, PKCE, "secret verifier", undefined],
  [true, PKCE, "secret", "invalid_code_verifier"],
  [true, PKCE, "wrong", "invalid_code_verifier"],
])("PKCE %s, challenge %o, sending %s: %s", async (pkce, challenge, sent, error) => {
  const { secret, code, trade } = await flows({ pkce });
  const parts = { secret, verifier: VERIFIER, wrong: { code_verifier: "other" } };
  const args = Object.assign({ code: await code("v2_user", challenge) }, ...sent.split(" ").map((name) => parts[name]));
  expect((await trade(USER_ONLY, args)).error).toBe(error);
});

test("a code is bound to its endpoint, its redirect and ten minutes", async () => {
  const { secret, code, trade, advance } = await flows();
  const attempt = async (made) => (await trade(STANDARD, { code: made, ...secret })).error;
  expect(await attempt(await code("v2_user"))).toBe("oauth_authorization_url_mismatch");
  expect(await attempt(await code("v2", { redirect_uri: `${REDIRECT}/deeper` }))).toBe("bad_redirect_uri");
  const late = await code("v2");
  advance(601);
  expect(await attempt(late)).toBe("invalid_code");
});

test("the consent page refuses what Slack's does", async () => {
  const local = "http://localhost:8080/cb";
  const { slack, ana, link, code } = await flows({ pkce: true, redirectUrls: [REDIRECT, local] });
  await expect(code("v2", { redirect_uri: `${REDIRECT}-evil` })).rejects.toThrow("did not match");
  await expect(code("v2", { scope: "admin" })).rejects.toThrow("Invalid permissions");
  await expect(code("v2", { redirect_uri: local, ...PKCE })).rejects.toThrow("Bot scopes are not allowed");
  await expect(code("v2_user", { redirect_uri: local })).rejects.toThrow("Must use PKCE");
  const elsewhere = slack.addWorkspace({ name: "Other" }).addPerson({ name: "zed" });
  await expect(code("v2", {}, elsewhere)).rejects.toThrow("non_distributed");
  expect(await consent(link("v2", { state: "s" }), ana, { cancel: true })).toBe(
    `${REDIRECT}?error=access_denied&state=s`,
  );
});

test("scopes accumulate, in either result shape", async () => {
  const { slack, ana, secret, code, trade } = await flows();
  const first = await trade(USER_ONLY, { code: await code("v2_user"), ...secret });
  expect(first).toMatchObject({ token_type: "Bearer", user_id: ana.id, scope: "chat:write" });
  slack.switches.userAccessShape = "documented";
  const second = await trade(USER_ONLY, { code: await code("v2_user", { scope: "users:read" }), ...secret });
  expect(second).toMatchObject({ token_type: "user", authed_user: { id: ana.id, scope: "chat:write,users:read" } });
});

test("a refresh token works once, needs the secret, and leaves two access tokens alive", async () => {
  const { bot, refresh, error, advance } = await flows({ rotation: true });
  expect((await refresh(bot.refreshToken, {})).error).toBe("bad_client_secret");
  const second = await refresh(bot.refreshToken);
  expect((await refresh(bot.refreshToken)).error).toBe("invalid_refresh_token");
  expect(await error(bot.token, "auth.test")).toBeUndefined();
  const third = await refresh(second.refresh_token);
  expect(await error(bot.token, "auth.test")).toBe("token_revoked");
  advance(43_200);
  expect(await error(third.access_token, "auth.test")).toBe("token_expired");
});

test("grace lets a refresh be repeated for a while, and a PKCE app's refresh token lasts 30 days", async () => {
  const { bot, refresh, advance } = await flows({ rotation: true, pkce: true }, { refreshGraceSeconds: 60 });
  const next = await refresh(bot.refreshToken);
  expect((await refresh(bot.refreshToken)).access_token).toBe(next.access_token);
  advance(60);
  expect((await refresh(bot.refreshToken)).error).toBe("invalid_refresh_token");
  advance(30 * 86_400);
  expect((await refresh(next.refresh_token)).error).toBe("invalid_refresh_token");
});

test("with rotation, revoking kills only the token presented", async () => {
  const { slack, bot, api, refresh } = await flows({ rotation: true });
  await api(bot.token, "auth.revoke");
  expect(slack.tokens()).toEqual([]);
  const next = await refresh(bot.refreshToken);
  await api(next.refresh_token, "auth.revoke");
  expect((await refresh(next.refresh_token)).error).toBe("invalid_refresh_token");
  expect(slack.tokens().map(({ token }) => token)).toEqual([next.access_token]);
});

test("an org install has no team, and reaches only the workspaces granted to it", async () => {
  const { slack, trade, code, error } = await flows();
  const org = slack.addOrg();
  const east = org.addWorkspace({ name: "East" });
  const app = east.addApp({ redirectUrls: [REDIRECT] });
  const admin = east.addPerson({ name: "root", admin: true });
  const made = await code("v2", { client_id: app.clientId, scope: "channels:read" }, admin, { org: true });
  const result = await trade(STANDARD, { client_id: app.clientId, client_secret: app.clientSecret, code: made });
  expect(result).toMatchObject({ team: null, enterprise: { id: org.id }, is_enterprise_install: true });
  const list = (args) => error(result.access_token, "conversations.list", args);
  expect(await list({})).toBe("missing_argument");
  expect(await list({ team_id: east.id })).toBe("team_access_not_granted");
  org.grant(app, east);
  expect(await list({ team_id: east.id })).toBeUndefined();
});

test("a manifest link makes an app, unless the manifest is wrong", async () => {
  const { slack, acme } = await fixture();
  const create = (rest) => {
    const manifest = JSON.stringify({ display_information: { name: "Mine" }, ...rest });
    return createApp(`${slack.url}/apps?new_app=1&manifest_json=${encodeURIComponent(manifest)}`, acme);
  };
  const { appId, clientSecret } = await create({ oauth_config: { scopes: { user: ["chat:write"] } } });
  expect(slack.app(appId)).toMatchObject({ clientSecret, userScopes: ["chat:write"], mcp: false });
  await expect(create({ oauth_config: { scopes: { bot: ["search:read.im"] } } })).rejects.toThrow("Illegal bot scope");
  await expect(create({ settings: { event_subscriptions: { bot_events: ["message.im"] } } })).rejects.toThrow(
    /missing scope im:history.*request URL or Socket Mode/,
  );
});
