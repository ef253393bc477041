import { DAY, loadAgent, tokenOf } from "@belay/core";
import { consent } from "@belay/sandbox";
import { Hono } from "hono";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { requireMember } from "../../../../apps/gateway/src/signin/session.ts";
import { startBelay } from "../../../support/index.ts";
import { registeredClient, submitConsent, throughSlack, visitor } from "../../../support/sign-in.ts";

let belay;
let acme;
beforeAll(async () => {
  belay = await startBelay();
  acme = await belay.addWorkspace();
});
afterAll(() => belay.close());

async function signIn(person, next = "", browser = visitor()) {
  const toSlack = await browser.go(`${belay.url}/w/${acme.slug}/signin?${new URLSearchParams({ next })}`);
  return { browser, ...(await throughSlack(browser, toSlack, person)) };
}

/** Asks for a page that shows the name of whoever is signed in. */
function visit(cookies, path = `/w/${acme.slug}/page`) {
  const app = new Hono().get("/w/:slug/page", requireMember(belay.core), (c) => c.text(c.var.actor.member.name));
  return app.request(path, { headers: { cookie: [...cookies].map((pair) => pair.join("=")).join("; ") } });
}

describe("a console session", () => {
  test("begins at Slack, asks only who they are, and returns to the page", async () => {
    const page = `/w/${acme.slug}/page?tab=2`;
    const browser = visitor();
    const toSlack = await browser.go((await visit([], page)).headers.get("location"));
    expect(new URL(toSlack.location).searchParams.get("scope")).toBe("users:read");
    const back = await throughSlack(browser, toSlack, acme.people.ben);
    expect(back.location).toBe(belay.url + page);
    expect(back.headers.getSetCookie()).toEqual([
      expect.stringMatching(/^belay_session_.*; HttpOnly; SameSite=Lax$/),
      expect.stringMatching(/^belay_began_[^=]+=; Max-Age=0;/),
    ]);
    expect(await (await visit(browser.cookies)).text()).toBe("Ben Brook");
  });

  test.each([
    "https://other.example/",
    "//other.example/w/SLUG",
    "/\\other.example",
    "/\t/other.example",
    "javascript:alert(1)",
    "/w/SLUG/../../oauth/authorize",
    "/w/SLUG-other",
    "/w/SLUG/signin",
    "http://",
  ])("does not return to %j", async (next) => {
    expect((await signIn(acme.people.ben, next.replace("SLUG", acme.slug))).location).toBe(
      `${belay.url}/w/${acme.slug}`,
    );
  });

  test("is for one workspace", async () => {
    const other = await belay.addWorkspace();
    const secret = (await signIn(acme.people.ana)).browser.cookies.get(`belay_session_${acme.slug}`);
    expect((await visit([[`belay_session_${other.slug}`, secret]], `/w/${other.slug}/page`)).status).toBe(303);
  });

  test("is replaced by the next sign-in, and ends after a week", async () => {
    const { browser } = await signIn(acme.people.ben);
    const before = new Map(browser.cookies);
    await signIn(acme.people.cy, "", browser);
    expect((await visit(before)).status).toBe(303);
    await belay.advance(6.9 * DAY);
    expect(await (await visit(browser.cookies)).text()).toBe("Cy Cole");
    await belay.advance(0.1 * DAY);
    expect((await visit(browser.cookies)).status).toBe(303);
  });

  test("ends on the server at sign-out, which another site cannot ask for, and leaves agents alone", async () => {
    const { connection } = await acme.grant(acme.people.ben);
    const { browser } = await signIn(acme.people.ben);
    const copy = new Map(browser.cookies);
    const url = `${belay.url}/w/${acme.slug}/signout`;
    expect((await browser.go(url, {}, { origin: "https://other.example" })).status).toBe(403);
    expect((await visit(copy)).status).toBe(200);
    expect((await browser.go(url, {})).text).toContain("You are signed out");
    expect(browser.cookies.has(`belay_session_${acme.slug}`)).toBe(false);
    expect((await visit(copy)).status).toBe(303);
    expect(await loadAgent(belay.core, acme.id, connection.id)).toBeDefined();
  });

  test("cancelled at Slack, it says so and signs nobody in", async () => {
    const browser = visitor();
    const { location } = await browser.go(`${belay.url}/w/${acme.slug}/signin`);
    expect((await browser.go(await consent(location, acme.people.ben, { cancel: true }))).text).toContain("cancelled");
    expect((await visit(browser.cookies)).status).toBe(303);
  });
});

test("on HTTPS the cookies are __Host- and Secure, and one without the prefix is not believed", async () => {
  const url = "https://belay.example";
  const { address, core } = await belay.replica({ url });
  acme.app.redirectUrls = [...acme.app.redirectUrls, url];
  const client = await registeredClient(`${url}/w/${acme.slug}/mcp`, { address });
  const browser = visitor(address);
  const toSlack = await submitConsent(browser, client.authorizeUrl());
  const planted = visitor(address);
  planted.cookies.set("belay_browser", browser.cookies.get("__Host-belay_browser"));
  expect((await throughSlack(planted, toSlack, acme.people.cy)).status).toBe(400);

  const back = await throughSlack(browser, await submitConsent(browser, client.authorizeUrl()), acme.people.cy);
  const strict = expect.stringMatching(/^__Host-belay_[^;]+; Max-Age=\d+; Path=\/; HttpOnly; Secure; SameSite=Lax$/);
  expect([...toSlack.headers.getSetCookie(), ...back.headers.getSetCookie()]).toEqual(Array(5).fill(strict));
  const { member } = await acme.member(acme.people.cy, null);
  expect(await tokenOf(core, acme.id, member.id)).toMatchObject({ level: "send" });
});
