import { authenticate, changeSettings, disconnect, HOUR, MINUTE, userScopes } from "@belay/core";
import { signIns } from "@belay/db";
import { consent } from "@belay/sandbox";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startBelay } from "../../support/index.ts";
import {
  oauthClient,
  proofIn,
  registeredClient,
  signIn,
  submitConsent,
  throughSlack,
  visitor,
} from "../../support/sign-in.ts";

let belay;
let acme;
let client;
beforeAll(async () => {
  belay = await startBelay();
  acme = await belay.addWorkspace();
  client = await registeredClient(acme.mcpUrl);
});
afterAll(() => belay.close());

const queryOf = (location) => Object.fromEntries(new URL(location).searchParams);
const agentOf = (tokens) => authenticate(belay.core, tokens.access_token, undefined);
const CHOSEN = { identities: "me", level: "read", approval: "risky" };

describe("the authorization request", () => {
  test.each([
    { client_id: undefined },
    { client_id: "client_unknown" },
    { client_id: "a\0b" },
    { redirect_uri: "https://other.example/callback" },
    { redirect_uri: "http://127.0.0.1:4321/other" },
    { state: "a\0b" },
  ])("with %j it redirects nowhere", async (changes) => {
    const answer = await visitor().go(client.authorizeUrl(changes));
    expect(answer).toMatchObject({ status: 400, location: null });
    expect(answer.text).not.toMatch(/href="https?:/);
  });

  test.each([
    [{ response_type: "token" }, "unsupported_response_type"],
    [{ response_type: undefined }, "invalid_request"],
    [{ code_challenge: undefined }, "invalid_request"],
    [{ code_challenge: "short" }, "invalid_request"],
    [{ code_challenge_method: "plain" }, "invalid_request"],
    [{ code_challenge_method: undefined }, "invalid_request"],
    [{ resource: "https://other.example/mcp" }, "invalid_target"],
    [{ resource: "not a URL" }, "invalid_target"],
  ])("with %j the client is told %s", async (changes, error) => {
    const { location } = await visitor().go(client.authorizeUrl(changes));
    expect(location).toContain(`${client.redirectUri}?`);
    expect(queryOf(location)).toMatchObject({ error, state: "the client's state", iss: belay.url });
  });

  test("a repeated parameter is refused", async () => {
    const twice = await visitor().go(`${client.authorizeUrl()}&redirect_uri=https://other.example/`);
    expect(twice).toMatchObject({ status: 400, location: null });
  });

  test("a faulty request is no open redirect to a site that anyone registered", async () => {
    const stranger = await registeredClient(acme.mcpUrl, { redirectUri: "https://stranger.example/" });
    const answer = await visitor().go(stranger.authorizeUrl({ response_type: "token" }));
    expect(answer).toMatchObject({ status: 400, location: null });
    expect(answer.text).toContain("Back to stranger.example");
  });

  test("the answer keeps the redirect's query, and adds the code, state and issuer", async () => {
    const own = await registeredClient(acme.mcpUrl, { redirectUri: "https://app.example/back?tenant=a%20b" });
    const resource = `${acme.mcpUrl.replace("http", "HTTP")}/`;
    const back = await signIn(
      own.authorizeUrl({ resource, redirect_uri: undefined, state: "a&b=c+" }),
      acme.people.ben,
    );
    expect(back.href).toContain("https://app.example/back?tenant=a%20b&");
    expect(queryOf(back)).toEqual({ tenant: "a b", code: expect.any(String), state: "a&b=c+", iss: belay.url });
  });

  test("the bare /mcp uses the only workspace; with several it asks which, and lists none", async () => {
    const bare = oauthClient({ ...client, mcpUrl: `${belay.url}/mcp` });
    expect((await agentOf(await bare.connect(acme.people.ben))).workspace.id).toBe(acme.id);
    const other = await belay.addWorkspace();
    for (const url of [bare.authorizeUrl(), bare.authorizeUrl({ resource: undefined, workspace: "nope" })]) {
      const { text } = await visitor().go(url);
      expect(text).toContain("Which workspace?");
      expect(text).not.toContain("acme-");
    }
    for (const workspace of [` ${other.slug.toUpperCase()} `, other.mcpUrl])
      expect((await agentOf(await bare.connect(other.people.ben, { workspace }))).workspace.id).toBe(other.id);
    expect((await visitor().go(client.authorizeUrl({ workspace: other.slug }))).text).toContain(`(${acme.slug})`);
  });
});

describe("the consent page", () => {
  test("names the client, its redirect, the workspace and Slack's scopes, as text, and cannot be framed", async () => {
    const odd = await registeredClient(acme.mcpUrl, { name: "<img src=x>", redirectUri: "https://app.example/back" });
    const { text, headers } = await visitor().go(odd.authorizeUrl());
    for (const part of ["&lt;img src=x&gt;", "https://app.example/back", acme.slug, ...userScopes("everything")])
      expect(text).toContain(part);
    expect(text).toContain("Belay does not know this client");
    expect(text).not.toContain("<img");
    expect(headers.get("content-security-policy")).toContain("frame-ancestors 'none'");
    expect(headers.get("access-control-allow-origin")).toBeNull();
    expect((await visitor().go(client.authorizeUrl())).text).toContain("a program on this device");
  });

  test("warns of an app's scheme that it does not know, since a browser's own leads to any site", async () => {
    const shown = async (redirectUri) =>
      (await visitor().go((await registeredClient(acme.mcpUrl, { redirectUri })).authorizeUrl())).text;
    const unknown = await shown("x-safari-https://app.example/back");
    expect(unknown).toContain("Belay does not know this client");
    expect(unknown).not.toContain("on this device");
    expect(await shown("cursor://anysphere.cursor-mcp/oauth/callback")).toContain("on this device");
  });

  test("comes every time, and no state for Slack exists until it is answered", async () => {
    const browser = visitor();
    await signIn(client.authorizeUrl(), acme.people.ben, {}, browser);
    const before = await belay.core.db.$count(signIns);
    expect(await browser.go(client.authorizeUrl({ prompt: "none" }))).toMatchObject({ status: 200, location: null });
    expect(await belay.core.db.$count(signIns)).toBe(before);
  });

  test("its defaults are both identities, send and risky; a member's choices are kept", async () => {
    const usual = await agentOf(await client.connect(acme.people.ben));
    expect(usual.connection).toMatchObject({ identities: ["me", "bot"], level: "send", approval: "risky" });
    const choices = { identities: ["bot"], level: "everything", approval: "always" };
    expect((await agentOf(await client.connect(acme.people.ben, choices))).connection).toMatchObject(choices);
  });

  test("Slack is asked for no write scope at level read, and for the bot alone only who they are", async () => {
    const asked = async (choices) => queryOf((await submitConsent(visitor(), client.authorizeUrl(), choices)).location);
    const { scope } = await asked({ level: "read" });
    expect(scope).toContain("channels:history");
    expect(scope).not.toContain("write");
    expect((await asked({ identities: ["bot"], level: "everything" })).scope).toBe("users:read");
  });

  test("an answer counts only from the browser, origin, request and hour of the page", async () => {
    const browser = visitor();
    const url = client.authorizeUrl();
    const form = { ...CHOSEN, proof: proofIn(await browser.go(url)) };
    const other = await registeredClient(acme.mcpUrl, { name: "Another" });
    const elsewhere = visitor();
    await elsewhere.go(url);
    const refused = { status: 422, location: null };
    expect(await elsewhere.go(url, form)).toMatchObject(refused);
    expect(await visitor().go(url, form)).toMatchObject(refused);
    expect(await browser.go(url, { ...form, proof: "" })).toMatchObject(refused);
    expect(await browser.go(client.authorizeUrl({ client_id: other.clientId }), form)).toMatchObject(refused);
    expect(await browser.go(client.authorizeUrl({ code_challenge: "a".repeat(43) }), form)).toMatchObject(refused);
    expect(await browser.go(url, form, { origin: "https://other.example" })).toMatchObject({ status: 403 });
    expect((await browser.go(url, form)).location).toContain(belay.slack.url);
    await belay.advance(HOUR);
    expect(await browser.go(url, form)).toMatchObject(refused);
  });

  test("cancelling, here or at Slack, tells the client access_denied", async () => {
    const denied = { error: "access_denied", state: "the client's state", iss: belay.url };
    const browser = visitor();
    expect(queryOf((await browser.go(client.authorizeUrl(), { cancel: "yes" })).location)).toEqual(denied);
    const { location } = await submitConsent(browser, client.authorizeUrl());
    const back = await browser.go(await consent(location, acme.people.ben, { cancel: true }));
    expect(queryOf(back.location)).toEqual(denied);
  });

  test("offers and accepts only what the workspace has and allows", async () => {
    const capped = await belay.addWorkspace({ settings: { maxLevel: "read", loosestApproval: "always" } });
    await disconnect(belay.core, await capped.operator(), "bot");
    const own = await registeredClient(capped.mcpUrl);
    expect((await visitor().go(own.authorizeUrl())).text).not.toMatch(/value="(bot|send|everything|risky|never)"/);
    for (const choices of [{ level: "send" }, { approval: "never" }, { identities: ["bot"] }, { identities: [] }])
      expect(await submitConsent(visitor(), own.authorizeUrl(), choices)).toMatchObject({ status: 422 });
    const { connection } = await agentOf(await own.connect(capped.people.ben));
    expect(connection).toMatchObject({ identities: ["me"], level: "read", approval: "always" });
  });

  test("a client that is not on the workspace's list is refused, whatever it calls itself", async () => {
    const strict = await belay.addWorkspace({ settings: { clients: ["cursor"] } });
    const poser = await registeredClient(strict.mcpUrl, { name: "Cursor" });
    expect(await submitConsent(visitor(), poser.authorizeUrl())).toMatchObject({ status: 403, location: null });
    const cursor = await registeredClient(strict.mcpUrl, {
      redirectUri: "cursor://anysphere.cursor-mcp/oauth/callback",
    });
    expect((await cursor.connect(strict.people.ben)).status).toBe(200);

    const browser = visitor();
    const toSlack = await submitConsent(browser, cursor.authorizeUrl());
    await changeSettings(belay.core, await strict.operator(), { clients: ["claude"] });
    expect(await throughSlack(browser, toSlack, strict.people.ben)).toMatchObject({ status: 403, location: null });
  });
});

describe("the way back from Slack", () => {
  async function awayAtSlack() {
    const browser = visitor();
    const { location } = await submitConsent(browser, client.authorizeUrl());
    return { browser, location, callback: await consent(location, acme.people.ben) };
  }
  const refused = { status: 400, location: null, text: expect.stringContaining("This sign-in has expired") };

  test("works once, and only in the browser that consented", async () => {
    const [mine, theirs] = [await awayAtSlack(), await awayAtSlack()];
    expect(await mine.browser.go(theirs.callback)).toMatchObject(refused);
    expect(await visitor().go((await awayAtSlack()).callback)).toMatchObject(refused);
    expect(await mine.browser.go(mine.callback.replace(/state=[^&]*/, "state="))).toMatchObject(refused);
    expect(queryOf((await mine.browser.go(mine.callback)).location)).toHaveProperty("code");
    expect(await mine.browser.go(await consent(mine.location, acme.people.ben))).toMatchObject(refused);
  });

  test("is spent by coming back to another browser, so whoever began it cannot use that person's code", async () => {
    const { browser, callback } = await awayAtSlack();
    expect(await visitor().go(callback)).toMatchObject(refused);
    expect(await browser.go(callback)).toMatchObject(refused);
  });

  test("works only for its workspace, and for ten minutes", async () => {
    const other = await belay.addWorkspace();
    const { browser, callback } = await awayAtSlack();
    expect(await browser.go(callback.replace(acme.slug, other.slug))).toMatchObject(refused);
    await belay.advance(10 * MINUTE);
    expect(await browser.go(callback)).toMatchObject(refused);
    await belay.advance(10 * MINUTE);
    expect(await belay.core.db.$count(signIns)).toBe(0);
  });

  test("works on another replica, and for two tabs at once", async () => {
    const browser = visitor();
    const tabs = [
      await submitConsent(browser, client.authorizeUrl()),
      await submitConsent(browser, client.authorizeUrl()),
    ];
    const there = visitor((await belay.replica()).address);
    for (const [name, value] of browser.cookies) there.cookies.set(name, value);
    for (const tab of tabs) {
      const { code } = queryOf((await throughSlack(there, tab, acme.people.ben)).location);
      expect((await client.redeem(code)).status).toBe(200);
    }
  });

  test("attempts from one address are limited", async () => {
    await belay.advance(MINUTE);
    const url = client.authorizeUrl({ client_id: undefined });
    for (let n = 0; n < 600; n++) expect((await visitor().go(url)).status).toBe(400);
    // The limit has refilled a little while those were sent.
    const more = await Promise.all(Array.from({ length: 600 }, () => visitor().go(url)));
    expect(more.map(({ status }) => status)).toContain(429);
  });
});
