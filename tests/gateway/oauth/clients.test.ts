import { DAY, HOUR, MINUTE } from "@belay/core";
import { clients } from "@belay/db";
import { like } from "drizzle-orm";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { startBelay } from "../../support/index.ts";
import { isAccepted, oauthClient, register, registeredClient, visitor } from "../../support/sign-in.ts";

/** What the fake internet serves, by URL, and what it was asked for. */
const served = new Map();
const fetched = [];
const internet = {
  resolve: async (hostname) => [hostname === "intranet.example" ? "10.0.0.7" : "93.184.216.34"],
  async get(url, host) {
    const address = `https://${host}${url.pathname}`;
    fetched.push(address);
    const { status = 200, cacheControl = "", ...document } = served.get(address) ?? { status: 403 };
    return { status, cacheControl, body: JSON.stringify(document) };
  },
};

let belay;
let acme;
beforeAll(async () => {
  belay = await startBelay({ internet });
  acme = await belay.addWorkspace();
});
afterAll(() => belay.close());

const clientAt = (clientId, redirectUri) => oauthClient({ mcpUrl: acme.mcpUrl, clientId, redirectUri });
const consentPage = (clientId, redirectUri = "https://app.example/back") =>
  visitor().go(clientAt(clientId, redirectUri).authorizeUrl());

async function expectToConnect(clientId, redirectUri) {
  const tokens = await clientAt(clientId, redirectUri).connect(acme.people.ben);
  expect(await isAccepted(acme.mcpUrl, tokens.access_token)).toBe(true);
}

const PUBLIC = {
  token_endpoint_auth_method: "none",
  response_types: ["code"],
  grant_types: ["authorization_code", "refresh_token"],
  scope: "slack offline_access",
};
const NATIVE = { ...PUBLIC, application_type: "native" };
const DEVICE = "urn:ietf:params:oauth:grant-type:device_code";

describe("discovery", () => {
  test.each(["/mcp", "/w/any-slug/mcp"])("the 401 of %s leads to both documents", async (path) => {
    const refusal = await fetch(belay.url + path);
    const metadataUrl = `${belay.url}/.well-known/oauth-protected-resource${path}`;
    expect(refusal.status).toBe(401);
    expect(refusal.headers.get("www-authenticate")).toBe(`Bearer resource_metadata="${metadataUrl}", scope="slack"`);
    const resource = await (await fetch(metadataUrl)).json();
    expect(resource).toMatchObject({ resource: belay.url + path, authorization_servers: [belay.url] });
    expect(resource.scopes_supported).not.toContain("offline_access");
    const server = await fetch(`${belay.url}/.well-known/oauth-authorization-server`);
    expect(server.headers.get("access-control-allow-origin")).toBe("*");
    expect(await server.json()).toMatchObject({
      issuer: belay.url,
      scopes_supported: ["slack", "offline_access"],
      code_challenge_methods_supported: ["S256"],
      token_endpoint_auth_methods_supported: ["none"],
      client_id_metadata_document_supported: true,
      authorization_response_iss_parameter_supported: true,
    });
  });

  test("a bad token is called one, and a slug cannot add to the header", async () => {
    const refusal = await fetch(`${belay.url}/w/a%22,%20b=%22c/mcp`, { headers: { authorization: "Bearer no" } });
    expect(refusal.headers.get("www-authenticate")).toMatch(
      /^Bearer error="invalid_token", resource_metadata="[^" ]+", scope="slack"$/,
    );
  });
});

describe("dynamic registration", () => {
  test.each([
    ["Claude Code (slack)", NATIVE, ["http://localhost:51234/callback"]],
    ["Codex", NATIVE, ["http://127.0.0.1:51234/callback"]],
    ["MCP CLI Proxy", { ...NATIVE, software_id: "a", software_version: "1" }, ["http://localhost:3335/oauth/callback"]],
    [
      "Claude",
      { ...PUBLIC, token_endpoint_auth_method: "client_secret_post" },
      ["https://claude.ai/api/mcp/auth_callback"],
    ],
    [
      "ChatGPT",
      PUBLIC,
      ["https://chatgpt.com/connector_platform_oauth_redirect", "https://chatgpt.com/connector/oauth/a1"],
    ],
    [
      "Visual Studio Code",
      { ...NATIVE, client_uri: "https://code.visualstudio.com", grant_types: [...PUBLIC.grant_types, DEVICE] },
      [
        "https://insiders.vscode.dev/redirect",
        "https://vscode.dev/redirect",
        "http://127.0.0.1/",
        "http://127.0.0.1:33418/",
      ],
    ],
    [
      "Cursor",
      { ...PUBLIC, logo_uri: "https://cursor.com/logo.svg" },
      [
        "http://localhost:8787/callback",
        "https://www.cursor.com/agents/mcp/oauth/callback",
        "cursor://anysphere.cursor-mcp/oauth/callback",
        "https://www.cursor.com/bot/mcp/oauth/callback",
        "grokbot://mcp/oauth/callback",
      ],
    ],
  ])("%s registers, and connects at each of its redirects", async (client_name, rest, redirect_uris) => {
    const registration = await register(belay.url, { client_name, redirect_uris, ...rest });
    expect(registration).toMatchObject({ status: 201, client_name, redirect_uris, token_endpoint_auth_method: "none" });
    expect(registration).not.toHaveProperty("client_secret");
    for (const uri of redirect_uris) await expectToConnect(registration.client_id, uri);
  });

  const redirect_uris = ["https://app.example/back"];
  test.each([
    [{}, "invalid_redirect_uri"],
    [{ redirect_uris: [] }, "invalid_redirect_uri"],
    [{ redirect_uris: [...redirect_uris, "http://app.example/back"] }, "invalid_redirect_uri"],
    [{ redirect_uris: [7] }, "invalid_redirect_uri"],
    [{ redirect_uris: Array(21).fill(redirect_uris[0]) }, "invalid_redirect_uri"],
    [{ redirect_uris, grant_types: ["client_credentials"] }, "invalid_client_metadata"],
    [{ redirect_uris, response_types: ["token"] }, "invalid_client_metadata"],
    [{ redirect_uris, client_name: {} }, "invalid_client_metadata"],
    [null, "invalid_client_metadata"],
    [undefined, "invalid_client_metadata"],
  ])("%j is refused with %s", async (metadata, error) => {
    expect(await register(belay.url, metadata)).toMatchObject({ status: 400, error });
  });

  test("a name loses what is invisible, and the same registration is one client", async () => {
    const metadata = { redirect_uris, client_name: " My\n\u202eagent\0\ud800 " };
    const first = await register(belay.url, metadata);
    expect(first.client_name).toBe("My agent");
    expect((await register(belay.url, metadata)).client_id).toBe(first.client_id);
    expect((await register(belay.url, { ...metadata, redirect_uris: ["x:y"] })).client_id).not.toBe(first.client_id);
  });

  test("size and rate are limited", async () => {
    expect(await register(belay.url, { redirect_uris, pad: "x".repeat(17_000) })).toMatchObject({ status: 413 });
    await belay.advance(MINUTE);
    for (let n = 0; n < 300; n++) expect((await register(belay.url, {})).status).toBe(400);
    // The limit has refilled a little while those were sent.
    const more = await Promise.all(Array.from({ length: 300 }, () => register(belay.url, {})));
    expect(more.map(({ status }) => status)).toContain(429);
    await belay.advance(MINUTE);
    expect(await register(belay.url, { redirect_uris })).toMatchObject({ status: 201 });
  });

  test("a registration that nobody connected is swept, and one in use is kept", async () => {
    const [unused, used] = await Promise.all(["Unused", "Used"].map((name) => registeredClient(acme.mcpUrl, { name })));
    await used.connect(acme.people.ben);
    await belay.advance(31 * DAY);
    expect((await visitor().go(unused.authorizeUrl())).text).toContain("not registered here");
    expect((await visitor().go(used.authorizeUrl())).status).toBe(200);
  });

  test("no more than 10,000 unused registrations are kept", async () => {
    const { db } = belay.core;
    const row = (_, n) => ({ id: `flood_${n}`, name: "", redirectUris: [], seenAt: belay.now() });
    await db.insert(clients).values(Array.from({ length: 10_050 }, row));
    // Each later registration would sort them all again.
    onTestFinished(() => db.delete(clients).where(like(clients.id, "flood_%")));
    await belay.advance(10 * MINUTE);
    const left = await db.select({ usedAt: clients.usedAt }).from(clients);
    expect(left.filter(({ usedAt }) => usedAt === null)).toHaveLength(10_000);
    expect(left.length).toBeGreaterThan(10_000);
  });
});

describe("client ID metadata documents", () => {
  let serial = 0;
  function publish(changes = {}, client_id = `https://app.example/${++serial}.json`) {
    served.set(client_id, { client_id, client_name: "App", redirect_uris: ["https://app.example/back"], ...changes });
    return client_id;
  }

  describe.each([
    ["https://claude.ai/oauth/claude-code-client-metadata", "http://localhost/callback", {}],
    ["https://chatgpt.com/oauth/codex/client.json", "http://127.0.0.1/callback", {}],
    ["https://cursor.com/oauth/mcp-client.json", "http://localhost:8787/callback", {}],
    [
      "https://vscode.dev/oauth/client-metadata.json",
      "http://127.0.0.1:33418/",
      { grant_types: ["authorization_code", DEVICE] },
    ],
    [
      "https://claude.ai/oauth/mcp-oauth-client-metadata",
      "https://claude.ai/api/mcp/auth_callback",
      { grant_types: ["authorization_code", "urn:ietf:params:oauth:grant-type:jwt-bearer"] },
    ],
    [
      "https://chatgpt.com/oauth/client.json",
      "https://chatgpt.com/connector_platform_oauth_redirect",
      {
        token_endpoint_auth_method: "private_key_jwt",
        token_endpoint_auth_methods_supported: ["none", "private_key_jwt"],
      },
    ],
  ])("%s", (url, listed, quirks) => {
    const redirect = new URL(listed);
    if (redirect.protocol === "http:") redirect.port = "50123";

    test("connects while its host blocks us", () => expectToConnect(url, redirect.href));

    test("connects from its document", async () => {
      publish({ ...PUBLIC, ...quirks, client_name: "As published", redirect_uris: [listed] }, url);
      await belay.advance(5 * MINUTE);
      expect((await consentPage(url, redirect.href)).text).toContain("As published");
      await expectToConnect(url, redirect.href);
    });
  });

  test.each([
    [{ client_id: "https://other.example/client.json" }, "not its own URL"],
    [{ client_name: undefined }, "no client_name"],
    [{ redirect_uris: undefined }, "redirect_uris must list"],
    [{ redirect_uris: ["https://app.example/other"] }, "not one that this client registered"],
    [{ client_secret: "s" }, "cannot use a client secret"],
    [{ token_endpoint_auth_method: "client_secret_basic" }, "cannot use a client secret"],
    [{ token_endpoint_auth_method: "private_key_jwt" }, "must support"],
    [{ status: 302 }, "could not be read"],
  ])("a document with %j is refused", async (changes, why) => {
    expect(await consentPage(publish(changes))).toMatchObject({ status: 400, text: expect.stringContaining(why) });
  });

  test.each([
    "http://app.example/c.json",
    "https://app.example/",
    "https://app.example/a/../c.json",
    "https://user@app.example/c.json",
    "https://app.example/c.json#",
    "https://intranet.example/c.json",
  ])("%s is never fetched", async (url) => {
    fetched.length = 0;
    expect(await consentPage(publish({}, url))).toMatchObject({ status: 400, location: null });
    expect(fetched).toEqual([]);
  });

  test("a document is kept for its max-age, and then read again", async () => {
    const url = publish({ cacheControl: "public, max-age=7200" });
    expect((await consentPage(url)).status).toBe(200);
    publish({ redirect_uris: ["https://app.example/new"] }, url);
    await belay.advance(1.5 * HOUR);
    expect((await consentPage(url)).status).toBe(200);
    await belay.advance(HOUR);
    expect((await consentPage(url)).status).toBe(400);
  });

  test("the last good copy serves for 30 days while the host fails, but not once it is withdrawn", async () => {
    const [failing, withdrawn] = [publish(), publish()];
    await expectToConnect(failing, "https://app.example/back");
    await expectToConnect(withdrawn, "https://app.example/back");
    served.set(failing, { status: 503 }).set(withdrawn, { status: 404 });
    await belay.advance(29 * DAY);
    expect((await consentPage(failing)).status).toBe(200);
    expect((await consentPage(withdrawn)).status).toBe(400);
    await belay.advance(2 * DAY);
    expect((await consentPage(failing)).status).toBe(400);
  });
});
