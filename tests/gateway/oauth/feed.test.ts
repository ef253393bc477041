import { cutOff, findMember, getFeed, HOUR, MINUTE, removeFeed } from "@belay/core";
import { consent, createApp } from "@belay/sandbox";
import { afterAll, afterEach, describe, expect, test } from "vitest";
import { castFeed } from "../../support/cast.ts";
import { startBelay } from "../../support/index.ts";
import { isAccepted, proofIn, registeredClient, submitConsent, throughSlack, visitor } from "../../support/sign-in.ts";
import { errorIn, signedIn } from "../console/browse.ts";
import { begin } from "../setup/visitor.ts";

const belay = await startBelay({ waits: "skipped" });
afterAll(() => belay.close());
afterEach(() => belay.slack.faults.clear());

const holders = (app) => belay.slack.tokens().filter((token) => token.app === app && token.kind === "user").length;
const inFeed = async ({ id }, person) => (await findMember(belay.core, id, person.id)).feedSince !== null;

/** Ben's browser, connecting a client to a workspace with a feed. */
async function connecting(options = { feed: true }) {
  const acme = await belay.addWorkspace(options);
  const { ben } = acme.people;
  const [client, browser] = [await registeredClient(acme.mcpUrl), visitor()];
  return {
    ...{ acme, ben, client, browser },
    /** Belay's answer when Ben comes back from his first visit to Slack. */
    signIn: async (choices = {}) =>
      throughSlack(browser, await submitConsent(browser, client.authorizeUrl(), choices), ben),
    box: async () => /name="feed" value="on"( checked)?/.exec((await browser.go(client.authorizeUrl())).text)?.[0],
    async connects({ location }) {
      const { access_token } = await client.redeem(new URL(location).searchParams.get("code"));
      return isAccepted(acme.mcpUrl, access_token);
    },
  };
}

describe("the consent page", () => {
  test("asks Slack once, for the feed alone, and unticking switches it off until it is ticked again", async () => {
    const { acme, ben, browser, signIn, box, connects } = await connecting();
    expect(await box()).toContain("checked");
    const toFeed = await signIn();
    const asked = new URL(toFeed.location).searchParams;
    expect([asked.get("client_id"), asked.get("scope")]).toEqual([acme.feedApp.clientId, null]);
    expect(asked.get("user_scope")).not.toMatch(/write|search|files|users/);
    expect(await connects(await throughSlack(browser, toFeed, ben))).toBe(true);
    expect(await inFeed(acme, ben)).toBe(true);
    expect(await connects(await signIn())).toBe(true);

    expect(await connects(await signIn({ feed: [] }))).toBe(true);
    await belay.settle();
    expect([await inFeed(acme, ben), holders(acme.feedApp)]).toEqual([false, 0]);
    expect(await box()).not.toContain("checked");
    await throughSlack(browser, await signIn({ feed: ["on"] }), ben);
    expect([await inFeed(acme, ben), await box()]).toEqual([true, expect.stringContaining("checked")]);
  });

  test("starts no feed in a workspace without one, nor for a client that acts only as the bot", async () => {
    const without = await connecting({});
    expect(await without.box()).toBeUndefined();
    expect(await without.connects(await without.signIn({ feed: ["on"] }))).toBe(true);
    const { acme, ben, signIn, connects } = await connecting();
    expect(await connects(await signIn({ identities: ["bot"] }))).toBe(true);
    expect(await inFeed(acme, ben)).toBe(false);
  });

  test("a tab that was drawn unticked does not undo a later agreement", async () => {
    const { acme, ben, client, browser, signIn } = await connecting();
    await signIn({ feed: [] });
    const proof = proofIn(await browser.go(client.authorizeUrl()));
    await acme.joinFeed(ben);
    const form = { proof, identities: "me", level: "send", approval: "risky" };
    await throughSlack(browser, await browser.go(client.authorizeUrl(), form), ben);
    expect(await inFeed(acme, ben)).toBe(true);
  });

  const failing = (method: string) => () => belay.slack.faults.add({ kind: "error", error: "access_denied", method });
  test.each([
    ["they decline at Slack", { cancel: true, ticked: false }],
    ["someone else answers there", { who: "cy" }],
    ["Slack fails the exchange", { before: failing("oauth.v2.access") }],
    ["Slack does not say whose token it is", { before: failing("auth.test") }],
    [
      "the feed's Client Secret has changed",
      { before: (acme) => Object.assign(acme.feedApp, { clientSecret: "new" }) },
    ],
    [
      "the feed is removed meanwhile",
      { before: async (acme) => removeFeed(belay.core, await acme.operator()), gone: true },
    ],
  ])("connects the client, and leaves no feed token alive, when %s", async (_, how) => {
    const { acme, ben, browser, signIn, box, connects } = await connecting();
    const toFeed = await signIn();
    const back = await consent(toFeed.location, acme.people[how.who ?? "ben"], how);
    await belay.settle();
    await how.before?.(acme);
    expect(await connects(await browser.go(back))).toBe(true);
    expect([await inFeed(acme, ben), holders(acme.feedApp)]).toEqual([false, 0]);
    if (!how.gone) expect((await box()).includes("checked")).toBe(how.ticked ?? true);
  });

  test("someone who never comes back from Slack finds the box unticked, and connects", async () => {
    const { signIn, connects } = await connecting();
    await signIn();
    expect(await connects(await signIn())).toBe(true);
  });

  test("Slack's answer counts once, in its own browser, at its own address, and not after a cut-off", async () => {
    const { acme, ben, browser, signIn } = await connecting();
    const answer = async () => consent((await signIn({ feed: ["on"] })).location, ben);
    const stolen = await answer();
    expect([(await visitor().go(stolen)).status, (await browser.go(stolen)).status]).toEqual([400, 400]);
    expect((await browser.go((await answer()).replace("/feed/", "/signin/"))).status).toBe(400);
    const late = await answer();
    await cutOff(belay.core, await acme.operator(), (await findMember(belay.core, acme.id, ben.id)).id);
    expect((await browser.go(late)).status).toBe(400);
    expect([await inFeed(acme, ben), holders(acme.feedApp)]).toEqual([false, 0]);
  });
});

test("Connect switches it on for the member alone, and a colleague's answer costs that colleague nothing", async () => {
  const { acme, ben, browser } = await connecting();
  const { cy } = acme.people;
  const home = `${belay.url}/w/${acme.slug}`;
  const switchOn = () => browser.go(`${home}/me/feed/on`, {});
  await throughSlack(browser, await browser.go(`${home}/signin`), ben);
  expect((await switchOn()).text).toContain("connect your Slack account first");
  await acme.member(ben, "read");

  await acme.joinFeed(cy);
  expect((await throughSlack(browser, await switchOn(), cy)).text).toContain("Someone else answered");
  expect([await inFeed(acme, ben), await inFeed(acme, cy), holders(acme.feedApp)]).toEqual([false, true, 1]);
  // A stray token that Slack will not revoke now is revoked later.
  const stray = await consent((await switchOn()).location, acme.people.ana);
  belay.slack.faults.add({ kind: "error", error: "fatal_error", method: "auth.revoke", times: 2 });
  await browser.go(stray);
  await belay.settle();
  await belay.advance(MINUTE);
  expect(holders(acme.feedApp)).toBe(1);

  expect((await throughSlack(browser, await switchOn(), ben)).location).toBe(home);
  expect((await browser.go(home)).text).toContain("On for you");
  await browser.go(`${home}/me/feed/off`, {});
  await belay.settle();
  expect([await inFeed(acme, ben), holders(acme.feedApp)]).toEqual([false, 1]);
});

test("of two admins, the one whose page is out of date changes nothing", async () => {
  const acme = await belay.addWorkspace();
  const ana = await signedIn(belay, acme, acme.people.ana);
  const [first, second] = [1, 2].map(
    () => castFeed(acme.team, { belayUrl: belay.url, slug: acme.slug }).feedCredentials,
  );
  expect(errorIn((await ana.post("/setup/feed", { ...first, clientSecret: "0".repeat(32) })).text)).toContain(
    "Client Secret",
  );
  const down = belay.slack.faults.add({ kind: "http", status: 503, method: "oauth.v2.access", times: 100 });
  expect((await ana.post("/setup/feed", first)).text).toContain("Slack is not answering");
  down.remove();
  const answers = await Promise.all([first, second].map((form) => ana.post("/setup/feed", form)));
  expect(answers.map(({ status }) => status).sort()).toEqual([303, 422]);
  const { clientId } = await getFeed(belay.core, acme.id);
  expect(clientId).toBe((answers[0].status === 303 ? first : second).clientId);
  expect((await ana.post("/settings/feed/remove", { seen: "1.2" })).text).toContain("Someone has changed the feed");
  expect((await ana.post("/settings/feed/remove", { seen: clientId })).status).toBe(303);
  expect(await getFeed(belay.core, acme.id)).toBeUndefined();
});

test("on Grid, the feed listens for a member only while its token reaches all their teams", async () => {
  const org = belay.slack.addOrg({ name: "Acme Group" });
  const setup = await begin(belay, { orgWide: "on" }, org.addWorkspace());
  const { browser, base, person, team } = setup;
  const sibling = org.addWorkspace();
  await setup.giveCredentials();
  await setup.install(person, { org: true });
  for (const each of [team, sibling]) org.grant(setup.app, each);
  await setup.signIn();
  const made = await createApp(
    /href="([^"]*manifest_json[^"]*)"/.exec((await browser.get(`${base}/feed`)).text)[1],
    team,
  );
  const { clientId, clientSecret, signingSecret } = made;
  expect((await browser.post(`${base}/feed`, { clientId, clientSecret, signingSecret })).text).toContain(
    "An org admin",
  );
  const home = `/w/${setup.slug}`;
  const through = async (path, form) =>
    browser.get(await consent((await browser.post(home + path, form)).location, person));
  await through("/me/connect", { level: "read" });
  expect((await through("/me/feed/on")).text).toContain("On for you");

  sibling.admit(person);
  await belay.advance(HOUR);
  await belay.advance(HOUR);
  expect((await browser.get(home)).text).toContain("Off for you");
  expect((await through("/me/feed/on")).text).toContain("the feed is not in all of them");
  expect(holders(belay.slack.app(made.appId))).toBe(0);
  org.install(belay.slack.app(made.appId));
  expect((await through("/me/feed/on")).text).toContain("On for you");
});
