import { once } from "node:events";
import { createServer } from "node:http";
import { inspect } from "node:util";
import { consent } from "@belay/sandbox";
import { describe, expect, it } from "vitest";
import { BASE, NOW, sandboxed } from "../../test/sandboxed.ts";
import { context } from "../../test/scripted.ts";
import { BOT_SCOPES, manifest, userScopes } from "../index.ts";

const HALF_A_DAY = 43_200_000;
const sorted = (scopes) => scopes.toSorted();

async function install({ slack, app, ada }, { redirectUri = `${BASE}/install/callback`, org = false } = {}) {
  const flow = { app, redirectUri, state: "a state" };
  const back = new URL(await consent(await slack.oauth.installUrl(flow), ada, { org })).searchParams;
  expect(back.get("state")).toBe("a state");
  return async () => {
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    const page = fetch(`http://127.0.0.1:${server.address().port}/install/callback?${back}`);
    const [incoming, outgoing] = await once(server, "request");
    try {
      return await slack.oauth.finishInstall(flow, { incoming, outgoing });
    } finally {
      outgoing.end("the caller's page");
      const response = await page;
      expect([await response.text(), response.headers.get("set-cookie")]).toEqual(["the caller's page", null]);
      server.close();
    }
  };
}

async function signIn({ slack, app, ada }, sendSecret = false) {
  const { clientId, clientSecret, pkce } = app;
  const redirectUri = `${BASE}/signin/callback`;
  const flow = { app: { clientId, clientSecret, pkce, sendSecret }, redirectUri, verifier: "v".repeat(43) };
  const url = slack.oauth.signInUrl({ ...flow, state: "s", scopes: userScopes("read") });
  return slack.oauth.finishSignIn({ ...flow, code: new URL(await consent(url, ada)).searchParams.get("code") });
}

describe("installing the bot", () => {
  it("works over plain HTTP on loopback, once for each code", async () => {
    const world = await sandboxed({ belayUrl: "http://localhost:8080" });
    const finish = await install(world, { redirectUri: "http://localhost:8080/slack/acme/install/callback" });
    const { token, ...who } = await finish();
    expect(who).toEqual({
      appId: world.app.id,
      teamId: world.team.id,
      installerId: world.ada.id,
      isEnterpriseInstall: false,
    });
    expect(token.expiresAt).toBeUndefined();
    const auth = await world.slack.oauth.authTest(context({ token: token.accessToken }));
    expect([sorted(auth.scopes), sorted(token.scopes)]).toEqual([sorted(BOT_SCOPES), sorted(BOT_SCOPES)]);

    const error = await finish().catch((thrown) => thrown);
    expect(error).toMatchObject({ name: "SlackError", code: "invalid_code" });
    expect(inspect([error, world.logged])).not.toContain(world.app.clientSecret);
  });

  it("covers a whole Grid org, which has no team", async () => {
    const { slack, sandbox } = await sandboxed();
    const org = sandbox.addOrg();
    const team = org.addWorkspace();
    const setup = { belayUrl: "https://belay.example", slug: "acme", events: "socket", rotation: false, pkce: true };
    const app = team.addApp({ manifest: manifest({ ...setup, orgWide: true }) });
    const finish = await install({ slack, app, ada: team.addPerson({ name: "bo", owner: true }) }, { org: true });
    expect(await finish()).toMatchObject({ teamId: undefined, enterpriseId: org.id, isEnterpriseInstall: true });
  });
});

describe("signing in", () => {
  it.each([
    { pkce: true, sendSecret: false, sent: ["code_verifier"] },
    { pkce: true, sendSecret: true, sent: ["client_secret", "code_verifier"] },
    { pkce: false, sendSecret: false, sent: ["client_secret"] },
  ])("with PKCE $pkce and the secret setting $sendSecret sends $sent", async ({ pkce, sendSecret, sent }) => {
    const world = await sandboxed({ pkce });
    expect(await signIn(world, sendSecret)).toMatchObject({ userId: world.ada.id, teamId: world.team.id });
    const [{ args }] = world.sandbox.calls.of("oauth.v2.user.access");
    expect(["client_secret", "code_verifier"].filter((name) => name in args)).toEqual(sent);
  });

  it.each([
    { userAccessShape: "observed", userScopeSeparator: " " },
    { userAccessShape: "documented", userScopeSeparator: "," },
  ])("and refreshing read the $userAccessShape answer", async (switches) => {
    const world = await sandboxed({ rotation: true, switches });
    const { token } = await signIn(world);
    const next = await world.slack.oauth.refresh({ app: world.app, kind: "user", workspace: "w1", ...token });
    for (const { scopes, expiresAt } of [token, next]) {
      expect([sorted(scopes), expiresAt]).toEqual([sorted(userScopes("read")), NOW + HALF_A_DAY]);
    }
  });
});

it("refreshes a bot's token once, and revokes both halves", async () => {
  const world = await sandboxed({ rotation: true });
  const { oauth } = world.slack;
  const refresh = ({ refreshToken }) => oauth.refresh({ app: world.app, kind: "bot", workspace: "w1", refreshToken });
  const { token } = await (await install(world))();
  expect(Math.abs(token.expiresAt - NOW - HALF_A_DAY)).toBeLessThan(60_000);
  const next = await refresh(token);
  await expect(refresh(token)).rejects.toMatchObject({ code: "invalid_refresh_token", unknown: false });

  await oauth.revoke({ workspace: "w1", ...next });
  await expect(oauth.authTest(context({ token: next.accessToken }))).rejects.toMatchObject({ code: "token_revoked" });
  await expect(refresh(next)).rejects.toMatchObject({ code: "invalid_refresh_token" });
  await expect(oauth.revoke({ workspace: "w1", ...next })).resolves.toBeUndefined();
});
