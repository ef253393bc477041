import { hash } from "node:crypto";
import { DAY, HOUR, MINUTE, tokenOf } from "@belay/core";
import { connections, grants } from "@belay/db";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startBelay, until } from "../../support/index.ts";
import { isAccepted, oauthClient, registeredClient, signIn } from "../../support/sign-in.ts";

let belay;
let second;
let acme;
let other;
let client;
let there;
beforeAll(async () => {
  belay = await startBelay();
  second = await belay.replica();
  [acme, other] = [await belay.addWorkspace(), await belay.addWorkspace()];
  client = await registeredClient(acme.mcpUrl);
  there = oauthClient({ ...client, address: second.address });
});
afterAll(() => belay.close());

const connect = () => client.connect(acme.people.ben);
const works = (tokens, url = acme.mcpUrl) => isAccepted(url, tokens.access_token);
const DEAD = { status: 400, error: "invalid_grant" };

describe("a code", () => {
  test("gives tokens that are not cached, and none of Slack's", async () => {
    const tokens = await connect();
    expect(tokens).toMatchObject({ status: 200, token_type: "Bearer", expires_in: 3600, scope: "slack" });
    expect(tokens.headers.get("cache-control")).toBe("no-store");
    const claims = Buffer.from(tokens.access_token.split(".")[1], "base64url").toString();
    expect(JSON.parse(claims)).toMatchObject({ iss: belay.url, aud: acme.mcpUrl });
    expect(JSON.stringify(tokens) + claims).not.toMatch(/xox[bpe][.-]/);
  });

  test.each([
    [{ code_verifier: "v".repeat(43) }, "invalid_grant"],
    [{ code_verifier: undefined }, "invalid_request"],
    [{ client_id: "client_other" }, "invalid_grant"],
    [{ client_id: undefined }, "invalid_request"],
    [{ redirect_uri: "http://127.0.0.1:9999/callback" }, "invalid_grant"],
    [{ code: "blc_\0" }, "invalid_grant"],
    [{ resource: "https://other.example/mcp" }, "invalid_target"],
    [{ grant_type: "password" }, "unsupported_grant_type"],
    [{ grant_type: "refresh_token" }, "invalid_request"],
  ])("is refused with %j, and still works for its client", async (changes, error) => {
    const code = await client.code(acme.people.ben);
    expect(await client.redeem(code, changes)).toMatchObject({ status: 400, error });
    expect(await client.redeem(code, { resource: undefined })).toMatchObject({ status: 200 });
  });

  test("needs a verifier of full length, even one that matches", async () => {
    const url = client.authorizeUrl({ code_challenge: hash("sha256", "short", "base64url") });
    const code = (await signIn(url, acme.people.ben)).searchParams.get("code");
    expect(await client.redeem(code, { code_verifier: "short" })).toMatchObject(DEAD);
  });

  test("is no good for another workspace, or after five minutes", async () => {
    const code = await client.code(acme.people.ben);
    expect(await client.redeem(code, { resource: other.mcpUrl })).toMatchObject({ error: "invalid_target" });
    await belay.advance(5 * MINUTE);
    expect(await client.redeem(code)).toMatchObject(DEAD);
  });

  test("used again ends what it gave, but only with the right verifier", async () => {
    const code = await client.code(acme.people.ben);
    const tokens = await client.redeem(code);
    expect(await client.redeem(code, { code_verifier: "v".repeat(43) })).toMatchObject(DEAD);
    expect(await works(tokens)).toBe(true);
    expect(await client.redeem(code)).toMatchObject(DEAD);
    expect(await works(tokens)).toBe(false);
    expect(await client.refresh(tokens.refresh_token)).toMatchObject(DEAD);
  });

  test("sent five times at once is honoured once", async () => {
    const code = await client.code(acme.people.ben);
    const answers = await Promise.all(Array.from({ length: 5 }, () => client.redeem(code)));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 400, 400, 400, 400]);
  });
});

describe("an access token", () => {
  test("opens its own workspace at either URL, and no other", async () => {
    const tokens = await connect();
    expect(await works(tokens)).toBe(true);
    expect(await works(tokens, `${second.address}/mcp`)).toBe(true);
    expect(await works(tokens, other.mcpUrl)).toBe(false);
    expect((await fetch(`${acme.mcpUrl}?access_token=${tokens.access_token}`)).status).toBe(401);
  });

  test("ends after an hour, though it is in use", async () => {
    const tokens = await connect();
    await belay.advance(59 * MINUTE);
    expect(await works(tokens)).toBe(true);
    await belay.advance(MINUTE);
    expect(await works(tokens)).toBe(false);
  });

  test("is the only thing that passes for one", async () => {
    const { access_token, refresh_token } = await connect();
    const [header, body] = access_token.split(".");
    const claims = JSON.parse(Buffer.from(body, "base64url").toString());
    const sign = (changes, purpose = "access token") => belay.core.vault.sign(purpose, { ...claims, ...changes });
    expect(await isAccepted(acme.mcpUrl, await sign({}))).toBe(true);
    for (const bearer of [
      refresh_token,
      acme.bot.token,
      `${header}.${body}.`,
      `${Buffer.from('{"alg":"none"}').toString("base64url")}.${body}.`,
      await sign({}, "consent"),
      await sign({ aud: other.mcpUrl }),
      await sign({ iss: "https://other.example" }),
      await sign({ workspace: other.id, aud: `${belay.url}/mcp` }),
    ])
      expect(await isAccepted(`${belay.url}/mcp`, bearer)).toBe(false);
  });
});

describe("a refresh token", () => {
  test("rotates", async () => {
    const first = await connect();
    const next = await client.refresh(first.refresh_token, { resource: undefined, scope: "slack offline_access" });
    expect(next.refresh_token).not.toBe(first.refresh_token);
    expect(await works(next)).toBe(true);
  });

  test("sent by two windows of one editor, eight minutes apart, keeps both signed in", async () => {
    const { refresh_token } = await connect();
    let windows = [{ refresh_token }, { refresh_token }];
    for (let round = 0; round < 2; round++) {
      const early = await client.refresh(windows[0].refresh_token);
      await belay.advance(8 * MINUTE);
      windows = [early, await there.refresh(windows[1].refresh_token)];
      for (const tokens of windows) expect(await works(tokens)).toBe(true);
      await belay.advance(HOUR);
    }
  });

  test("sent at once to two replicas has one successor", async () => {
    const { refresh_token } = await connect();
    const answers = await Promise.all([client, there, client, there].map((one) => one.refresh(refresh_token)));
    expect(new Set(answers.map((tokens) => tokens.refresh_token)).size).toBe(1);
    expect((await client.refresh(answers[0].refresh_token)).status).toBe(200);
  });

  test("gives the current successor within its own grace, and after it ends the connection", async () => {
    const first = await connect();
    const next = await client.refresh(first.refresh_token);
    await belay.advance(6 * MINUTE);
    const last = await client.refresh(next.refresh_token);
    expect((await client.refresh(first.refresh_token)).refresh_token).toBe(last.refresh_token);
    await belay.advance(5 * MINUTE);
    expect(await client.refresh(first.refresh_token)).toMatchObject(DEAD);
    expect(await works(last)).toBe(false);
    expect(await client.refresh(last.refresh_token)).toMatchObject(DEAD);
  });

  test("cannot be renumbered, or used by another client or for another workspace", async () => {
    const { refresh_token, access_token } = await connect();
    for (const forged of [refresh_token.replace(".0.", ".1."), refresh_token.split(".")[0], access_token])
      expect(await client.refresh(forged)).toMatchObject(DEAD);
    expect(await client.refresh(refresh_token, { client_id: "client_other" })).toMatchObject(DEAD);
    expect(await client.refresh(refresh_token, { resource: other.mcpUrl })).toMatchObject({ error: "invalid_target" });
    expect((await client.refresh(refresh_token)).status).toBe(200);
  });

  test("still works after an older backup is restored", async () => {
    const next = await client.refresh((await connect()).refresh_token);
    await belay.core.db.update(grants).set({ generation: 0, rotatedAt: [] });
    const last = await client.refresh(next.refresh_token);
    expect(last.refresh_token).toContain(".2.");
    expect(await works(last)).toBe(true);
  });

  test("lives on with use, and ends after 90 idle days", async () => {
    let tokens = await connect();
    for (const [days, status] of [
      [89, 200],
      [89, 200],
      [91, 400],
    ]) {
      await belay.advance(days * DAY);
      tokens = await client.refresh(tokens.refresh_token);
      expect(tokens.status).toBe(status);
    }
    expect(await belay.core.db.$count(grants)).toBe(0);
    expect(await belay.core.db.$count(connections)).toBe(1);
    await belay.advance(30 * DAY);
    expect(await belay.core.db.$count(connections)).toBe(0);
  });
});

describe("revocation", () => {
  test.each(["access_token", "refresh_token"])("of the %s ends that connection on every replica", async (kind) => {
    const [tokens, sibling] = [await connect(), await connect()];
    expect(await works(tokens, `${second.address}/mcp`)).toBe(true);
    expect(await client.revoke(tokens[kind], { client_id: "client_other" })).toMatchObject(DEAD);
    expect(await works(tokens)).toBe(true);
    belay.slack.calls.reset();

    expect((await client.revoke(tokens[kind])).status).toBe(200);
    expect(await works(tokens)).toBe(false);
    await until(async () => !(await works(tokens, `${second.address}/mcp`)));
    expect(await client.refresh(tokens.refresh_token)).toMatchObject(DEAD);
    expect(await works(sibling)).toBe(true);
    expect(belay.slack.calls.count("auth.revoke")).toBe(0);
    const { member } = await acme.member(acme.people.ben, null);
    expect(await tokenOf(belay.core, acme.id, member.id)).toMatchObject({ level: "send" });
  });

  test("of an unknown token is no error", async () => {
    expect((await client.revoke("unknown")).status).toBe(200);
  });
});

test("a client in a web page may call, and JSON in place of a form is told so", async () => {
  const url = `${belay.url}/oauth/token`;
  const preflight = await fetch(url, { method: "OPTIONS", headers: { origin: "https://app.example" } });
  expect(preflight.headers.get("access-control-allow-origin")).toBe("*");
  const answer = await fetch(url, { method: "POST", headers: { "content-type": "application/json" }, body: "{}" });
  expect(await answer.json()).toMatchObject({ error_description: expect.stringContaining("x-www-form-urlencoded") });
});
