import { callTool, consoleAgent, cutOff, DAY, HOUR, MINUTE, restore, revokeConnection, TOOLS } from "@belay/core";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { MOST_RUNS } from "../../../../packages/core/src/platform/ledger/private-reads.ts";
import { startBelay } from "../../../support/index.ts";
import { registeredClient } from "../../../support/sign-in.ts";

const DEAL = "We are buying Quince Ltd for nine million on Friday";
const PAY = "Cy will be offered a raise of twelve percent in March";
const OTHER_CLIENT = { name: "Other client", redirectUri: "https://other.example/callback" };

let belay, acme, people, channels;
beforeAll(async () => {
  belay = await startBelay({ waits: "skipped" });
});
beforeEach(async () => {
  acme = await belay.addWorkspace();
  ({ people, channels } = acme);
  people.ana.post(channels.secret, DEAL);
});
afterAll(() => belay.close());

/** Registers a client afresh, and signs in with the consent page's approval mode. */
async function signIn(client = {}, person = people.ben) {
  const oauth = await registeredClient(acme.mcpUrl, client);
  const tokens = await oauth.connect(person, { identities: ["me", "bot"], level: "send" });
  return { ...(await acme.client(tokens.access_token)), signOut: () => oauth.revoke(tokens.refresh_token) };
}

const read = (agent, channel = channels.secret) => agent.call("slack_read_messages", { channel: channel.id });

/** The reasons for which a result says that its write is held. Otherwise the write must have been done. */
function reasonsIn(text) {
  const reasons = /Held for approval \(([^)]*)\)/.exec(text)?.[1].split(", ");
  if (!reasons) expect(text).toMatch(/Sent|Shared/);
  return reasons ?? [];
}

const post = async (agent, text, channel = channels.eng) =>
  reasonsIn((await agent.call("slack_post_message", { channel: channel.id, text, as: "bot" })).text);

async function stream(agent, body) {
  const { text } = await agent.call("slack_upload_file", { channel: "eng", filename: "a.txt", as: "bot" });
  return reasonsIn(await (await fetch(`${/'(http.*)'/.exec(text)[1]}a.txt`, { method: "PUT", body })).text());
}

test("a new sign-in of the same client is held for the hour, and cannot quote for the day", async () => {
  const first = await signIn();
  await read(first);
  await first.signOut();
  const again = await signIn({ redirectUri: "http://127.0.0.1:5678/callback" });
  expect([await post(again, DEAL), await post(again, "green")]).toEqual([["quotation", "leak"], ["leak"]]);
  expect(await post(again, DEAL, channels.secret)).toEqual([]);

  await belay.advance(DAY - 10 * MINUTE);
  const later = await signIn();
  expect([await post(later, DEAL), await post(later, "green")]).toEqual([["quotation"], []]);
  await belay.advance(11 * MINUTE);
  expect(await post(later, `${DEAL}!`)).toEqual([]);
});

test("another client is not held for the hour, but cannot quote, in a post or in a streamed upload", async () => {
  await read(await signIn());
  const other = await signIn(OTHER_CLIENT);
  expect([await post(other, DEAL), await post(other, "green")]).toEqual([["quotation"], []]);
  expect([await stream(other, `${"é ".repeat(50_000)}${DEAL}`), await stream(other, PAY)]).toEqual([["quotation"], []]);
});

test.each(
  Object.entries({
    "in the console": async () => {
      const tool = TOOLS.find(({ name }) => name === "slack_read_messages");
      await callTool(belay.core, await consoleAgent(belay.core, await acme.member(people.ben)), tool, {
        channel: "secret",
      });
    },
    "by a connection that was then revoked": async () => {
      const ben = await acme.connect(people.ben);
      await read(ben);
      await revokeConnection(belay.core, ben, ben.connection.id);
    },
    "before the member was cut off and restored": async () => {
      const ben = await acme.connect(people.ben);
      await read(ben);
      await cutOff(belay.core, await acme.operator(), ben.member.id);
      await restore(belay.core, await acme.operator(), ben.member.id);
    },
  }),
)("what was read %s cannot be quoted, after the sweeps too", async (_, readIt) => {
  await readIt();
  await belay.advance(2 * HOUR);
  expect(await post(await signIn(OTHER_CLIENT), DEAL)).toEqual(["quotation"]);
});

test("one write is checked against several connections, and may go where any of them read the same words", async () => {
  const board = acme.team.addChannel({ name: "board", private: true, members: [people.ana, people.ben, acme.bot] });
  people.ana.post(board, DEAL);
  people.ana.post(board, PAY);
  await read(await signIn());
  await read(await signIn(), board);
  const other = await signIn(OTHER_CLIENT);
  expect(await post(other, DEAL, channels.secret)).toEqual([]);
  expect(await post(other, PAY, channels.secret)).toEqual(["quotation"]);
  expect(await post(other, DEAL)).toEqual(["quotation"]);
  const card = JSON.stringify(acme.team.dm(acme.bot, people.ben).messages.at(-1).json.blocks);
  for (const source of ["#secret", "#board"]) expect(card).toContain(source);
});

test("members and keys each keep their own history", async () => {
  const key = (name) => acme.key({ name, channels: `#eng ${channels.secret.id}`, approver: "ana", approval: "risky" });
  const [reader, otherKey] = [await key("reader"), await key("other")];
  await read(reader);
  await read(await signIn());
  const writers = [reader, otherKey, await signIn({}, people.ana)];
  // At once, so that they share a query.
  expect(await Promise.all(writers.map((writer) => post(writer, DEAL)))).toEqual([["quotation", "leak"], [], []]);
});

const fillStores = () =>
  belay.core.query(`update fingerprints set runs = ${MOST_RUNS} where workspace_id = $1`, [acme.id]);

test("when one connection has read too much to compare, the member's other connections are held too", async () => {
  const first = await signIn();
  await read(first);
  await fillStores();
  people.ana.post(channels.secret, PAY);
  await read(first);
  const other = await signIn(OTHER_CLIENT);
  expect([await post(other, "green"), await stream(other, "green")]).toEqual([["quotation"], ["quotation"]]);
  expect(await post(other, "green", channels.secret)).toEqual([]);
});

test("when a member's connections have together read too much to compare, writes elsewhere are held", async () => {
  const other = await signIn(OTHER_CLIENT);
  const reasons = [];
  for (let n = 0; n < 4; n++) {
    await read(await acme.connect(people.ben));
    await fillStores();
    reasons.push(await post(other, `green ${n}`));
  }
  expect(reasons).toEqual([[], [], [], ["quotation"]]);
  expect(await post(other, "green", channels.secret)).toEqual([]);
});

test("no fingerprints are looked up for a member who has read nothing private", async () => {
  const [ben, cy] = [await signIn(), await signIn({}, people.cy)];
  await read(ben);
  const select = vi.spyOn(belay.core.db, "select");
  onTestFinished(() => select.mockRestore());
  const lookups = () => select.mock.calls.filter(([columns]) => columns?.runs).length;
  await post(cy, "green");
  expect(lookups()).toBe(0);
  await post(ben, "green");
  expect(lookups()).toBeGreaterThan(0);
});
