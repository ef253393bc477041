import { afterAll, beforeAll, expect, test } from "vitest";
import { startBelay } from "../../support/index.ts";
import { signedIn } from "./browse.ts";

let belay;
beforeAll(async () => {
  belay = await startBelay();
});
afterAll(() => belay.close());

const front = (query = "") => fetch(`${belay.url}/${query}`, { redirect: "manual" });

test("the front page says how to begin, then uses the only workspace, then asks which and lists none", async () => {
  expect(await (await front()).text()).toContain("belay workspace invite");
  const acme = await belay.addWorkspace();
  expect((await front()).headers.get("location")).toBe(`/w/${acme.slug}`);
  const other = await belay.addWorkspace();
  const asking = await (await front()).text();
  expect(asking).toContain("Which workspace?");
  for (const { slug } of [acme, other]) expect(asking).not.toContain(slug);
  expect((await front(`?workspace=+${other.slug.toUpperCase()}`)).headers.get("location")).toBe(`/w/${other.slug}`);
  expect((await front("?workspace=%00")).status).toBe(422);
});

test("the overview names each fault with its fix, and with no identity the playground says what to do", async () => {
  const acme = await belay.addWorkspace();
  const ana = await signedIn(belay, acme, acme.people.ana);
  expect((await ana.post("/bot/disconnect")).status).toBe(303);
  expect(await ana.settled("/overview")).toMatch(/<strong>Bot<\/strong>.{0,300}class="fix"/);
  expect((await ana.get("/playground")).text).toContain("No tool is open to you");
  expect((await ana.get("/keys")).text).toContain("this workspace has none");
  expect(await ana.settled("/ledger")).toContain("Identity disconnected");
});

test("odd addresses get a page that says so, and never a fault", async () => {
  const acme = await belay.addWorkspace();
  const ana = await signedIn(belay, acme, acme.people.ana);
  for (const path of [
    "/inbox/%00",
    "/members/%00",
    "/members?from=99999999999999999999&query=%25%00",
    "/playground/constructor",
    "/overview?span=constructor",
    "/activity?before=99999999999999-",
    "/rules?who=key&whoName=&access=read&identity=bot",
    "/rules?who=member&whoName=&access=read&identity=bot",
    "/ledger?agent=%00&channel=%23&client=%00",
    "/ledger.csv?since=never",
    "/suggest/person?typed=%25",
  ])
    expect((await ana.get(path)).status, path).toBeLessThan(500);
  expect(belay.logs.filter(({ msg }) => msg === "request failed" || msg === "job failed")).toEqual([]);
});
