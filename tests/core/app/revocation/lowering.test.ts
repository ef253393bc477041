import { authenticate, dropToken } from "@belay/core";
import { ledger } from "@belay/db";
import { eq } from "drizzle-orm";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { startBelay } from "../../../support/index.ts";
import { ledgerOf } from "../../../support/records.ts";
import { isAccepted, registeredClient, throughSlack, visitor } from "../../../support/sign-in.ts";

let belay, acme, browser, old;
let count = 0;
beforeAll(async () => {
  belay = await startBelay();
});
beforeEach(async () => {
  acme = await belay.addWorkspace();
  browser = visitor();
  await throughSlack(browser, await go("/signin"), acme.people.ben);
  old = await connect("Old");
});
afterAll(() => belay.close());

const go = (path, form?) => browser.go(`${belay.url}/w/${acme.slug}${path}`, form);
const setLevel = async (level) => throughSlack(browser, await go("/me/connect", { level }), acme.people.ben);

/** Ben's consent with the defaults, but that nothing waits for approval. */
async function connect(name, choices = {}, person = acme.people.ben) {
  const oauth = await registeredClient(acme.mcpUrl, { name });
  const { access_token: bearer } = await oauth.connect(person, { approval: "never", ...choices });
  return { bearer, ...(await authenticate(belay.core, bearer, acme.slug)), ...(await acme.client(bearer)) };
}

const post = (agent, as, more = {}) =>
  agent.call("slack_post_message", { channel: "#eng", text: `update ${++count}`, as, ...more });
const posts = async (agent, as = "me") => !(await post(agent, as)).isError;
const reads = async (agent) => !(await agent.call("slack_read_messages", { channel: "#eng", as: "me" })).isError;

/** Version 0.2.0 lowered the token's level and left the connections as they were. */
async function lowerAsBefore() {
  await setLevel("read");
  await go(`/connections/${old.connection.id}/change`, { level: "send" });
  expect([await posts(old), await posts(old, "bot")]).toEqual([false, true]);
}

test("a lowered level sticks to the old connections, and a new client gets what it was granted", async () => {
  const botOnly = await connect("Bot only", { identities: ["bot"] });
  const anas = await connect("Ana's", {}, acme.people.ana);
  await setLevel("read");
  expect(await posts(old)).toBe(false);
  const fresh = await connect("New");
  expect([await posts(old), await posts(old, "bot"), await reads(old)]).toEqual([false, false, true]);
  expect([await posts(fresh), await posts(botOnly, "bot"), await posts(anas)]).toEqual([true, true, true]);
  expect((await ledgerOf(belay.core, acme.id)).filter(({ tool }) => tool === "connection.change")).toMatchObject([
    { memberId: old.member.id, detail: { connection: old.connection.id, level: "read" } },
  ]);
});

test("a lowered connection is raised on the Connections page alone, and the pages say so", async () => {
  const other = await connect("Other");
  await setLevel("read");
  await setLevel("send");
  expect(await posts(old)).toBe(false);
  expect((await go("")).text).toMatch(/Level: read and send.*Set lower: Other, Old\..*\/connections"/s);
  await go(`/connections/${old.connection.id}/change`, { level: "send" });
  expect([await posts(old), await posts(other)]).toEqual([true, false]);
  expect((await go("")).text).toContain("Set lower: Other.");
});

test("lowering raises no connection, and cancels what the lowered ones had scheduled", async () => {
  const reader = await connect("Reader", { level: "read" });
  await connect("Wide", { level: "everything" });
  await post(old, "me", { at: "3h" });
  const scheduled = async () => {
    await belay.settle();
    return (await old.call("slack_wait")).text.includes("#eng");
  };
  await setLevel("send");
  expect([await posts(reader), await scheduled()]).toEqual([false, true]);
  await setLevel("read");
  expect(await scheduled()).toBe(false);
});

test("a level that was lowered for the account alone sticks when another client raises it", async () => {
  await lowerAsBefore();
  await connect("Reader", { level: "read" });
  expect(await posts(old, "bot")).toBe(true);
  const fresh = await connect("New");
  expect([await posts(old), await posts(fresh)]).toEqual([false, true]);
});

test("it sticks even if Slack has ended the token meanwhile", async () => {
  await lowerAsBefore();
  await dropToken(belay.core, old.workspace, old.member.id);
  await connect("New");
  expect([await posts(old), await reads(old)]).toEqual([false, true]);
});

test.each([
  ["just now", () => {}],
  ["before the ledger begins", () => belay.core.db.delete(ledger).where(eq(ledger.workspaceId, acme.id))],
])("after a disconnect %s, another client's consent gives the old ones nothing back", async (_, forget) => {
  const meOnly = await connect("Me only", { identities: ["me"] });
  await go("/me/disconnect", {});
  await forget();
  const fresh = await connect("New");
  expect([await reads(old), await posts(old), await posts(old, "bot")]).toEqual([false, false, true]);
  expect([await isAccepted(acme.mcpUrl, meOnly.bearer), await posts(fresh)]).toEqual([false, true]);
});

test("after a disconnect, the Connect page restores the old connections", async () => {
  await go("/me/disconnect", {});
  await connect("Bot only", { identities: ["bot"] });
  await setLevel("send");
  await connect("New");
  expect(await posts(old)).toBe(true);
});

test("a token that Slack ended is no choice of the member's, so any sign-in restores the old connections", async () => {
  await dropToken(belay.core, old.workspace, old.member.id);
  await connect("New");
  expect(await posts(old)).toBe(true);
});
