import { changeSettings, HOUR } from "@belay/core";
import { allowances } from "@belay/db";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { signedIn } from "../../../gateway/console/browse.ts";
import { approver } from "../../../support/cards.ts";
import { startBelay } from "../../../support/index.ts";
import { ticketIn } from "../../../support/records.ts";

let belay, acme, agent, ben, people, channels;
let count = 0;
beforeAll(async () => {
  belay = await startBelay();
});
beforeEach(async () => {
  acme = await belay.addWorkspace();
  ({ people, channels } = acme);
  agent = await acme.connect(people.ben, { approval: "risky" });
  ben = approver(acme, people.ben);
});
afterAll(() => belay.close());

const post = (channel, more = {}, caller = agent) =>
  caller.call("slack_post_message", { channel, text: `update ${++count}`, as: "me", ...more });
const read = (channel) => agent.call("slack_read_messages", { channel });
/** What the card said, or undefined if the write went through without one. */
async function asked(label, call, who = ben) {
  const { shown, result } = await who.answer(label, call);
  expect(result.isError, result.text).toBe(shown !== undefined && label === "Reject");
  return shown;
}

test("a note to self is not held, even after a private read, but to delete one is", async () => {
  await read("secret");
  const { shown, result } = await ben.answer("Reject", () => post("@ben"));
  expect([shown, await asked("Reject", () => post("@ben", { at: "tomorrow 9am" }))]).toEqual([undefined, undefined]);
  const channel = /https?:[^)]+/.exec(result.text)[0];
  expect(await asked("Reject", () => agent.call("slack_delete_message", { channel }))).toContain("deletes a message");
});

test("Allow here covers that card's reasons in its conversation, for eight hours", async () => {
  expect(await asked("Allow here", () => post("eng"))).toContain(
    "Allow here: for eight hours this agent does not ask again in #eng about acting in your name.",
  );
  expect(await asked("Reject", () => post("eng"))).toBeUndefined();
  expect(await asked("Reject", () => post("general"))).toContain("in your name");
  const crowd = await asked("Reject", () => post("eng", { text: "@here look" }));
  expect(crowd).toMatch(/Held because:\n• It notifies[^•]*$/);
  await belay.advance(8 * HOUR);
  expect(await asked("Reject", () => post("eng"))).toContain("in your name");
});

test("Always allow waives the leak guard anywhere, but only for the conversation that its card named", async () => {
  acme.team.addChannel({ name: "hr", private: true, members: [people.ben] });
  await read("secret");
  expect(await asked("Always allow", () => post("eng"))).toContain(
    "does not ask again anywhere about acting in your name; writing after it has read #secret.",
  );
  expect(await asked("Reject", () => post("general"))).toBeUndefined();
  await read("hr");
  expect(await asked("Reject", () => post("general"))).toContain("in the last hour: #hr.");
});

test.each([
  ["slack_search", { query: "quince" }, "#secret"],
  ["slack_read", { tool: "slack_search_public", arguments: { query: "quince" } }, "results from Slack's MCP server"],
])("a hold that %s started is waived only for the card's destination", async (tool, args, source) => {
  people.ana.post(channels.secret, "quince");
  await agent.call(tool, args);
  expect(await asked("Always allow", () => post("eng"))).toContain(
    `anywhere about acting in your name, nor in #eng about writing after it has read ${source}`,
  );
  expect(await asked("Reject", () => post("eng"))).toBeUndefined();
  expect(await asked("Reject", () => post("general"))).toContain(source);
});

test("letting someone into a private channel is asked every time", async () => {
  const invite = (person) => agent.call("slack_manage_channel", { channel: "#secret", invite: [person], as: "me" });
  await asked("Always allow", () => invite("@cy"));
  const shown = await asked("Reject", () => invite("@gus"));
  expect(shown).toContain("lets someone into a private channel");
  expect(shown).not.toMatch(/Allow here|Always allow/);
});

test("no allowance lifts an admin's cap of always", async () => {
  const always = await acme.connect(people.ben, { approval: "always" });
  await asked("Always allow", () => post("eng", {}, always));
  expect(await asked("Reject", () => post("eng", {}, always))).toBeUndefined();
  await changeSettings(belay.core, await acme.operator(), { loosestApproval: "always" });
  const shown = await asked("Reject", () => post("eng", {}, always));
  expect(shown).toContain("asks before every write");
  expect(shown).not.toMatch(/Allow here|Always allow/);
});

test("allowances that release 0.1.0 stored keep their scope", async () => {
  const row = { workspaceId: acme.id, connectionId: agent.connection.id, expiresAt: belay.now() + HOUR };
  await belay.core.db.insert(allowances).values([
    { ...row, reason: "as_me", destination: "" },
    { ...row, reason: "leak", destination: channels.eng.id },
  ]);
  expect(await asked("Reject", () => post("general"))).toBeUndefined();
  await read("secret");
  expect(await asked("Reject", () => post("eng"))).toBeUndefined();
  expect(await asked("Reject", () => post("general"))).toMatch(/Held because:\n• This agent read[^•]*$/);
  const { text } = await (await signedIn(belay, acme, people.ben)).get("/connections");
  expect(text).toMatch(/name, anywhere: ends.*Follows a private read, in #eng: ends/s);
});

test("a key's allowances are shown to its approver and to admins, who can each remove them", async () => {
  const key = await acme.key({ approver: "@ben" });
  const crowd = () => post("eng", { text: `@here ${++count}`, as: "bot" }, key);
  const [admin, own, other] = await Promise.all(
    ["ana", "ben", "cy"].map((name) => signedIn(belay, acme, people[name])),
  );
  const LINE = /The key ci is allowed.*Notifies a channel or group, in #eng/s;

  await asked("Allow here", crowd);
  expect((await other.get("/connections")).text).not.toContain("The key ci");
  await other.post(`/connections/${key.connection.id}/clear`);
  expect(await asked("Reject", crowd)).toBeUndefined();

  for (const [person, page] of [
    [own, "/connections"],
    [admin, "/keys"],
  ]) {
    expect((await person.get(page)).text).toMatch(LINE);
    await person.post(`${page}/${key.connection.id}/clear`);
    expect((await person.get(page)).text).not.toMatch(LINE);
    expect(await asked("Allow here", crowd)).toBeDefined();
  }
});

test("the Playground's write is held as a model's is, and its allowance is listed where it can be ended", async () => {
  const own = await signedIn(belay, acme, people.ben);
  const run = () => own.post("/playground/slack_post_message", { channel: "eng", text: `try ${++count}`, as: "me" });
  const held = await run();
  expect(channels.eng.messages).toEqual([]);
  expect(held.text).toContain(`/inbox/${ticketIn(held)}"`);
  expect(ben.cards()).toHaveLength(1);
  await own.post(`/inbox/${ticketIn(held)}/decide`, { choice: "always" });
  expect((await run()).text).toContain("Done as me");

  const { text } = await own.get("/connections");
  expect(text).toMatch(/The Playground is allowed without asking.*name, anywhere: ends/s);
  const admin = await signedIn(belay, acme, people.ana);
  expect((await admin.get("/connections")).text).not.toContain("The Playground is allowed");
  await own.post(/\/connections\/\w+\/clear/.exec(text)[0]);
  expect(ticketIn(await run())).toBeDefined();
  expect(channels.eng.messages).toHaveLength(2);
});
