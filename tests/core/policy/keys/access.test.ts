import { createKey, cutOff, listKeys, MINUTE, setRole, takeOverKey } from "@belay/core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { signedIn } from "../../../gateway/console/browse.ts";
import { startBelay } from "../../../support/index.ts";
import { ledgerOf, receiptIn, ticketIn } from "../../../support/records.ts";

let belay;
beforeAll(async () => {
  belay = await startBelay({ waits: "skipped" });
});
afterAll(() => belay.close());

/** Ana makes a key. Ben, who is in #secret, and Cy, who is not, are admins too. */
async function setUp(terms = {}) {
  const acme = await belay.addWorkspace({ settings: { guests: true } });
  const admins = {};
  for (const name of ["ana", "ben", "cy"]) {
    await setRole(belay.core, await acme.operator(), (await acme.member(acme.people[name])).member.id, "admin");
    admins[name] = await acme.member(acme.people[name]);
  }
  const typed = { name: "ci", level: "send", channels: "#eng #secret", ...terms };
  const { key, connection } = await createKey(belay.core, admins.ana, typed);
  const client = await acme.client(key);
  return {
    acme,
    ...admins,
    id: connection.id,
    call: client.call,
    reads: async (channel) => !(await client.call("slack_read_messages", { channel: channel.id })).isError,
    listed: async () => (await listKeys(belay.core, await acme.operator())).find(({ id }) => id === connection.id),
  };
}

test.each([
  ["leaves it", ({ acme }) => acme.people.ana.leave(acme.channels.secret)],
  ["is cut off", ({ ana, ben }) => cutOff(belay.core, ben, ana.member.id)],
  ["is deactivated", ({ acme }) => acme.people.ana.deactivate()],
])("a key loses a private channel when its maker %s, until an admin who is in it takes over", async (_, act) => {
  const scene = await setUp();
  const { acme, ben, cy, id, call, reads, listed } = scene;
  const { secret, eng } = acme.channels;
  expect(await reads(secret)).toBe(true);
  expect((await call("slack_list_channels")).text).toContain("secret");
  expect(await listed()).toMatchObject({ makerName: "Ana Admin", warnings: [] });

  await act(scene);
  await belay.settle();
  expect([await reads(secret), await reads(eng)]).toEqual([false, true]);
  expect((await call("slack_post_message", { channel: secret.id, text: "x" })).text).toMatch(/Refused.*take/s);
  expect((await call("slack_list_channels")).text).not.toContain("secret");
  expect((await call("slack_whoami")).text).toMatch(/#secret \(closed/);
  expect((await listed()).warnings).toEqual(["channels_lost"]);

  const refusal = await takeOverKey(belay.core, cy, id).catch((problem) => problem);
  expect(refusal.message).toContain(secret.id);
  expect(refusal.message).not.toContain("secret");
  expect(await reads(secret)).toBe(false);
  await takeOverKey(belay.core, ben, id);
  expect(await reads(secret)).toBe(true);
  const rows = (await ledgerOf(belay.core, acme.id)).filter(({ tool }) => tool === "key.take-over");
  expect(rows).toMatchObject([{ memberId: ben.member.id, detail: { connection: id } }]);
});

test("a channel that turns private stays with the key only if its maker is in it", async () => {
  const { acme, ana } = await setUp();
  const { people, bot, team } = acme;
  const channels = [people.ana, people.ben].map((one) => team.addChannel({ name: one.name, members: [one, bot] }));
  const typed = { name: "two", level: "read", channels: channels.map(({ id }) => id).join() };
  const { call } = await acme.client((await createKey(belay.core, ana, typed)).key);
  const reads = () =>
    Promise.all(channels.map(async ({ id }) => !(await call("slack_read_messages", { channel: id })).isError));
  expect(await reads()).toEqual([true, true]);
  for (const channel of channels) channel.makePrivate();
  await belay.settle();
  expect(await reads()).toEqual([true, false]);
});

test("a key with no known maker works and is flagged, and only an admin of its workspace takes it over", async () => {
  const [acme, other] = [await belay.addWorkspace(), await belay.addWorkspace()];
  const { call, connection } = await acme.key({ channels: "#secret" });
  expect((await call("slack_read_messages", { channel: "#secret" })).isError).toBeFalsy();
  expect(await listKeys(belay.core, await acme.operator())).toMatchObject([{ warnings: ["no_maker"] }]);
  const take = async (actor) => takeOverKey(belay.core, await actor, connection.id);
  await expect(take(acme.member(acme.people.ben))).rejects.toMatchObject({ code: "forbidden" });
  await expect(take(acme.operator())).rejects.toMatchObject({ code: "forbidden" });
  await expect(take(other.member(other.people.ana))).rejects.toMatchObject({ code: "not_found" });
});

test("the Service keys page flags a key, and an admin takes it over there", async () => {
  const { acme, id, reads } = await setUp();
  const { ana, ben, cy } = acme.people;
  await acme.key({ name: "old" });
  ana.leave(acme.channels.secret);
  await belay.settle();
  const [inside, outside] = [await signedIn(belay, acme, ben), await signedIn(belay, acme, cy)];
  const { text } = await inside.get("/keys");
  for (const words of ["Private channels lost", "No maker known", `/keys/${id}/take-over`])
    expect(text).toContain(words);
  expect((await outside.post(`/keys/${id}/take-over`)).text).toContain("You are not in its private channel");
  expect((await inside.post(`/keys/${id}/take-over`)).status).toBe(303);
  expect((await inside.get("/keys")).text).not.toContain("Private channels lost");
  expect(await reads(acme.channels.secret)).toBe(true);
});

test("a guest is refused as approver, even where guests are admitted", async () => {
  await expect(setUp({ approver: "gus" })).rejects.toMatchObject({
    field: "approver",
    message: expect.stringContaining("guest"),
  });
});

test.each([
  ["becomes a guest", ({ acme }) => acme.people.cy.update({ guest: true })],
  ["is cut off", ({ ana, cy }) => cutOff(belay.core, ana, cy.member.id)],
])("when the approver %s, what would be held is refused and no card goes to them", async (_, act) => {
  const scene = await setUp({ approver: "cy" });
  const { acme, ben, id, call, listed } = scene;
  const post = (text) => call("slack_post_message", { channel: "#eng", text });
  const cards = (person) => JSON.stringify(acme.team.dm(person, acme.bot).messages.map(({ json }) => json));
  const ticket = ticketIn(await post("<!channel> before"));
  await act(scene);
  await belay.advance(MINUTE);
  expect((await call("slack_wait", { ticket })).text).toMatch(/approver/);
  expect((await post("<!channel> walnut")).text).toMatch(/Refused.*approver/s);
  expect(cards(acme.people.cy)).not.toContain("walnut");
  await post("harmless");
  expect(acme.channels.eng.messages.map(({ text }) => text)).toEqual(["harmless"]);
  expect((await listed()).warnings).toEqual(["approver"]);

  await takeOverKey(belay.core, ben, id);
  await post("<!channel> walnut");
  expect(cards(acme.people.ben)).toContain("walnut");
});

test("a key, its receipts and its questions follow a channel to its new ID", async () => {
  const { acme, call, reads } = await setUp({ ask: "ben", askIn: "#secret" });
  const { secret } = acme.channels;
  const receipt = receiptIn(await call("slack_post_message", { channel: "#secret", text: "built" }));
  const ticket = ticketIn(await call("ask_on_slack", { question: "Ship?" }));
  const question = secret.messages.at(-1);
  secret.changeId();
  await belay.settle();
  expect(await reads(secret)).toBe(true);
  expect((await call("slack_undo", { receipt })).text).toContain("deleted the message");
  acme.people.ben.reply(question, "walnut");
  await belay.settle();
  expect((await call("slack_wait", { ticket })).text).toContain("walnut");
  await call("ask_on_slack", { question: "Again?" });
  expect(JSON.stringify(secret.messages.at(-1).json)).toContain("Again?");
});
