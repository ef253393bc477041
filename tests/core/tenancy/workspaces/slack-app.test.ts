import {
  addWorkspace,
  authenticate,
  createKey,
  findMember,
  HOUR,
  slackClientFor,
  tokenOf,
  updateWorkspace,
} from "@belay/core";
import { Hono } from "hono";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { beginSignIn } from "../../../../apps/gateway/src/signin/session.ts";
import { startBelay } from "../../../support/index.ts";
import { registeredClient, submitConsent, throughSlack, visitor } from "../../../support/sign-in.ts";

let belay;
let usual;
beforeAll(async () => {
  belay = await startBelay();
  usual = { ...belay.slack.switches };
});
afterEach(() => Object.assign(belay.slack.switches, usual));
afterAll(() => belay.close());

const mcpUrl = (slug) => `${belay.url}/w/${slug}/mcp`;

async function connect({ slug }, person, choices) {
  const tokens = await (await registeredClient(mcpUrl(slug))).connect(person, choices);
  return authenticate(belay.core, tokens.access_token, slug);
}

/** Belay's answer when the person comes back from Slack. */
async function attempt({ slug }, person, choices) {
  const browser = visitor();
  const client = await registeredClient(mcpUrl(slug));
  return throughSlack(browser, await submitConsent(browser, client.authorizeUrl(), choices), person);
}

/** Signs in as a page of the console or of setup does. */
async function signInFromPage(workspace, person, options) {
  const page = new Hono().get("/", (c) => beginSignIn(c, belay.core, workspace, { next: "", ...options }));
  const { headers } = await page.request("/");
  const browser = visitor();
  for (const line of headers.getSetCookie()) browser.cookies.set(...line.split(";")[0].split("="));
  return throughSlack(browser, { location: headers.get("location") }, person);
}

const whoIs = async ({ workspace, member }) =>
  (await slackClientFor(belay.core, workspace, member.id).call("auth.test")).user_id;
const refusal = (text) => ({ status: 403, location: null, text: expect.stringContaining(text) });

describe("the exchange", () => {
  test.each([
    ["PKCE off", { pkce: false }, false, ["client_secret"]],
    ["PKCE on", { pkce: true }, false, ["code_verifier"]],
    ["PKCE on, with the secret", { pkce: true }, true, ["client_secret", "code_verifier"]],
  ])("with %s", async (_, app, sendSecret, sent) => {
    const acme = await belay.addWorkspace({ app });
    await updateWorkspace(belay.core, acme.id, { sendSecret });
    expect(await whoIs(await connect(acme, acme.people.ben))).toBe(acme.people.ben.id);
    const { args } = belay.slack.calls.of("oauth.v2.user.access").at(-1);
    expect(["client_secret", "code_verifier"].filter((name) => args[name])).toEqual(sent);
  });

  test.each([
    { userAccessShape: "documented" },
    { userScopeSeparator: " " },
    { loopbackIpIsDesktop: true, loopbackRotates: true },
    { refreshGraceSeconds: 60, refreshReuse: "new" },
  ])("and a refresh work where Slack has %j", async (switches) => {
    Object.assign(belay.slack.switches, switches);
    const acme = await belay.addWorkspace({ rotation: !switches.loopbackRotates, app: { pkce: true } });
    const agent = await connect(acme, acme.people.ben);
    const before = await tokenOf(belay.core, acme.id, agent.member.id);
    await belay.advance(13 * HOUR);
    expect(await whoIs(agent)).toBe(acme.people.ben.id);
    const after = await tokenOf(belay.core, acme.id, agent.member.id);
    expect(after.accessToken).not.toBe(before.accessToken);
    expect(after).toMatchObject({ level: "send", scopes: expect.arrayContaining(["chat:write", "users:read"]) });
  });

  test("that Slack refuses says what an admin should check", async () => {
    belay.slack.switches.secretWithVerifier = "internal_error";
    const acme = await belay.addWorkspace({ app: { pkce: true } });
    await updateWorkspace(belay.core, acme.id, { sendSecret: true });
    expect((await attempt(acme, acme.people.ben)).text).toContain("whether to send the secret");
    await updateWorkspace(belay.core, acme.id, { sendSecret: false });
    acme.app.pkce = false;
    expect((await attempt(acme, acme.people.ben)).text).toMatch(/bad_client_secret.*PKCE setting/);
  });
});

describe("a member's one token", () => {
  test.each([
    [false, false],
    [true, false],
    [true, true],
    [false, true],
  ])(
    "is never weakened by a later sign-in (rotation %s, old tokens revoked %s)",
    async (rotation, reauthorizeRevokes) => {
      const acme = await belay.addWorkspace({ rotation });
      Object.assign(belay.slack.switches, { reauthorizeRevokes });
      const { ben } = acme.people;
      const agent = await connect(acme, ben, { level: "everything" });
      await signInFromPage(agent.workspace, ben);
      await connect(acme, ben, { level: "read" });
      await connect(acme, ben, { identities: ["bot"] });
      expect(await tokenOf(belay.core, acme.id, agent.member.id)).toMatchObject({ level: "everything" });
      await slackClientFor(belay.core, agent.workspace, agent.member.id).call("chat.postMessage", {
        channel: acme.channels.eng.id,
        text: "hi",
      });
      expect(acme.channels.eng.messages.at(-1).author).toBe(ben);
    },
  );

  test("takes the level that the member sets for it, lower too, and the bot alone gives it none", async () => {
    const acme = await belay.addWorkspace();
    const { workspace, member } = await connect(acme, acme.people.ben, { identities: ["bot"] });
    expect((await tokenOf(belay.core, acme.id, member.id)).level).toBeNull();
    for (const level of ["everything", "read"]) {
      await signInFromPage(workspace, acme.people.ben, { level });
      expect((await tokenOf(belay.core, acme.id, member.id)).level).toBe(level);
    }
  });

  test("does not claim its old level once Slack has forgotten those scopes", async () => {
    const acme = await belay.addWorkspace({ events: "socket" });
    const { workspace, member } = await connect(acme, acme.people.ben);
    const lost = belay.slack.events.drop({ type: "tokens_revoked" });
    acme.people.ben.revoke(acme.app);
    await signInFromPage(workspace, acme.people.ben);
    lost.remove();
    expect(await tokenOf(belay.core, acme.id, member.id)).toMatchObject({ level: null, scopes: ["users:read"] });
  });
});

describe("who may sign in", () => {
  /** An app that any team can authorize, so that only Belay keeps others out. */
  const openApp = () => belay.slack.addApp({ redirectUrls: [belay.url], distribution: "marketplace" });
  const add = (slug, { clientId, clientSecret }, botToken) =>
    addWorkspace(belay.core, { slug, clientId, clientSecret, botToken });

  test("nobody from another team, nor an outsider in a shared channel", async () => {
    const app = openApp();
    const home = belay.slack.addWorkspace({ name: "Home" });
    const workspace = await add("home", app, home.install(app).token);
    const stranger = belay.slack.addWorkspace().addPerson({ name: "sam", admin: true });
    for (const person of [stranger, home.addPerson({ name: "oli", outsider: true })]) {
      expect(await attempt(workspace, person)).toMatchObject(refusal("another Slack workspace"));
      expect(await signInFromPage(workspace, person, { makeAdmin: true })).toMatchObject({ status: 403 });
      expect(await findMember(belay.core, workspace.id, person.id)).toBeUndefined();
    }
  });

  test("only setup's sign-in can tie a workspace to a team, and it makes an admin", async () => {
    const workspace = await add("unclaimed", openApp());
    expect((await visitor().go(`${belay.url}/w/unclaimed/signin`)).text).toContain("not set up yet");
    const sam = belay.slack.addWorkspace().addPerson({ name: "sam" });
    await signInFromPage(workspace, sam, { makeAdmin: true });
    expect(await connect(workspace, sam)).toMatchObject({
      member: { role: "admin" },
      connection: { identities: ["me"] },
    });
  });

  test("nobody, where there is a bot token alone, and the page says so", async () => {
    const team = belay.slack.addWorkspace();
    await add("keys-only", {}, team.install(team.addApp()).token);
    const client = await registeredClient(mcpUrl("keys-only"));
    expect(await visitor().go(client.authorizeUrl())).toMatchObject(refusal("service keys only"));
  });

  test("a guest only once admitted, and then only as themselves and never as an admin", async () => {
    const acme = await belay.addWorkspace();
    const { gus } = acme.people;
    expect(await attempt(acme, gus)).toMatchObject(refusal("does not admit guests"));
    const { settings } = await acme.row();
    const admitting = await updateWorkspace(belay.core, acme.id, { settings: { ...settings, guests: true } });
    expect(await attempt(acme, gus, { identities: ["bot"] })).toMatchObject(refusal("Guests cannot use the bot"));
    expect(await signInFromPage(admitting, gus, { makeAdmin: true })).toMatchObject(refusal("cannot be an admin"));
    const tokens = await (await registeredClient(acme.mcpUrl)).connect(gus);
    expect((await authenticate(belay.core, tokens.access_token)).connection.identities).toEqual(["me"]);
    await updateWorkspace(belay.core, acme.id, { settings });
    expect(await authenticate(belay.core, tokens.access_token)).toBeUndefined();
  });

  test("on Grid, anyone of the org, with their teams, and nobody of another org", async () => {
    const app = openApp();
    const org = belay.slack.addOrg();
    const [east, west] = [org.addWorkspace({ name: "East" }), org.addWorkspace({ name: "West" })];
    const workspace = await add("grid", app, org.install(app).token);
    const wes = west.addPerson({ name: "wes" });
    const eve = east.addPerson({ name: "eve" });
    west.admit(eve);
    expect((await connect(workspace, wes)).member.teams).toEqual([west.id]);
    expect((await connect(workspace, eve)).member.teams).toEqual([east.id, west.id].sort());
    const admin = await connect(workspace, east.addPerson({ name: "ada" }));
    const maker = { workspace: admin.workspace, member: { ...admin.member, role: "admin" } };
    await expect(createKey(belay.core, maker, { name: "ci", level: "read", channels: "#*" })).rejects.toThrow(
      "teams of this org",
    );
    const rival = belay.slack.addOrg({ name: "Rival" }).addWorkspace().addPerson({ name: "rex" });
    expect(await attempt(workspace, rival)).toMatchObject({ status: 403 });
  });

  test("in one team of an org, nobody of its other teams", async () => {
    const app = openApp();
    const org = belay.slack.addOrg({ name: "Split" });
    const [north, south] = [org.addWorkspace({ name: "North" }), org.addWorkspace({ name: "South" })];
    const workspace = await add("north", app, north.install(app).token);
    expect(await connect(workspace, north.addPerson({ name: "nia" }))).toBeDefined();
    expect(await attempt(workspace, south.addPerson({ name: "sol" }))).toMatchObject({ status: 403 });
  });
});
