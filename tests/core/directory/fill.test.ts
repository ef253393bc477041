import { disconnect, HOUR, MINUTE, startDirectory } from "@belay/core";
import { afterAll, afterEach, expect, test } from "vitest";
import { startBelay, until } from "../../support/index.ts";
import { DEAF, unreadWorkspace } from "./crowd.ts";

const belay = await startBelay({ switches: { rateLimits: true } });
const { slack } = belay;
afterAll(() => belay.close());
afterEach(() => {
  slack.faults.clear();
  slack.switches.pages = "full";
});

const INCOMPLETE = "still learning";
const count = async (acme, kind) =>
  (await belay.core.query("select id from directory_entries where workspace_id = $1 and kind = $2", [acme.id, kind]))
    .length;

async function fill(acme) {
  await startDirectory(belay.core, acme.id);
  await belay.settle();
}

test("a 429 on page 2 of 5 is waited out, across a restart, and the part is never taken for the whole", async () => {
  const acme = await unreadWorkspace(belay, { channels: 4500 });
  const ben = await acme.connect(acme.people.ben);
  slack.calls.reset();
  slack.faults.add({
    method: "conversations.list",
    workspace: acme.team,
    kind: "ratelimited",
    retryAfter: 30,
    skip: 1,
  });
  await fill(acme);
  expect(await count(acme, "channel")).toBe(999);
  expect((await ben.call("slack_list_channels", {})).text).toContain(INCOMPLETE);
  expect((await ben.call("slack_read_messages", { channel: "nowhere", as: "bot" })).text).toContain("still reading");

  await belay.restart();
  await belay.advance(MINUTE);
  expect(await count(acme, "channel")).toBe(4504);
  const firstPages = slack.calls.of("conversations.list").filter(({ args }) => !args.cursor);
  expect(firstPages).toHaveLength(1);
  expect((await ben.call("slack_list_channels", {})).text).not.toContain(INCOMPLETE);

  const typos = { "rom-4321": "room-4321", "room-4321x": "room-4321", "rooomm-4321": "room-4321" };
  slack.faults.add({ method: "conversations.list", workspace: acme.team, kind: "ratelimited", retryAfter: 30 });
  for (const [channel, meant] of Object.entries(typos))
    expect((await ben.call("slack_read_messages", { channel })).text).toContain(`Did you mean #${meant} (`);
});

test("paging goes on past an empty page that has a cursor", async () => {
  const acme = await unreadWorkspace(belay, { channels: 600, people: 600 });
  slack.switches.pages = "sparse";
  await fill(acme);
  expect([await count(acme, "channel"), await count(acme, "person")]).toEqual([604, 605]);
  const ben = await acme.connect(acme.people.ben);
  expect((await ben.call("slack_read_messages", { channel: "secret", as: "bot" })).isError).toBeFalsy();
});

test("an expired cursor starts the pass again", async () => {
  const acme = await unreadWorkspace(belay, { channels: 1200 });
  slack.faults.add({
    method: "conversations.list",
    workspace: acme.team,
    kind: "error",
    error: "invalid_cursor",
    skip: 1,
  });
  await fill(acme);
  await belay.advance(MINUTE);
  expect(await count(acme, "channel")).toBe(1204);
});

test("while the people are incomplete, a write takes an ID or email, leaves @name plain, and says why", async () => {
  const acme = await unreadWorkspace(belay, { people: 1500 });
  const { ben, cy } = acme.people;
  const agent = await acme.connect(ben);
  slack.faults.add({ method: "users.list", workspace: acme.team, kind: "ratelimited", retryAfter: 30, skip: 1 });
  await fill(acme);
  const post = (channel, text) => agent.call("slack_post_message", { channel, text, as: "me" });

  const refused = await post("@cy", "by name");
  expect(refused.isError).toBe(true);
  expect(refused.text).toMatch(/still reading.*ID or email/);
  await post(cy.id, "by ID");
  await post(cy.email, "by email");
  expect((await post("#eng", "hi @cy")).text).toMatch(/@cy was left as plain text.*still reading/);
  expect(acme.channels.eng.messages.at(-1).args.markdown_text).toBe("hi @cy");

  await belay.advance(MINUTE);
  await post("@cy", "by name");
  expect(acme.team.dm(ben, cy).messages.map(({ text }) => text)).toEqual(["by ID", "by email", "by name"]);
});

test("with no bot, a full member's token fills it, and a later pass finds what events would have told", async () => {
  const acme = await unreadWorkspace(belay, {});
  await disconnect(belay.core, await acme.operator(), "bot");
  await acme.member(acme.people.ben, "read");
  await belay.settle();
  expect(await count(acme, "channel")).toBe(4);
  acme.channels.random.makePrivate();
  await belay.advance(HOUR + MINUTE);
  expect(await count(acme, "channel")).toBe(3);
});

test("a token without some of the read scopes still finds what it can", async () => {
  const botScopes = ["channels:read", "channels:history", "users:read", "chat:write"];
  const acme = await belay.addWorkspace({ app: { ...DEAF.app, botScopes } });
  const key = await acme.key();
  expect((await key.call("slack_list_channels", {})).text).toContain("#eng");
});

test("on first start with 40,000 channels and pages that never come, calls are answered", async () => {
  const acme = await unreadWorkspace(belay, { channels: 40_000 });
  const { ana, ben } = acme.people;
  ana.post(acme.channels.eng, "mine");
  ana.post(acme.team.channel("room-39999"), "far away");
  const held = slack.faults.add({ method: "conversations.list", workspace: acme.team, kind: "hold", times: 100 });
  await startDirectory(belay.core, acme.id);
  await held.reached;
  await until(() => count(acme, "person"));

  const agent = await acme.connect(ben);
  expect(await agent.toolNames()).toContain("slack_read_messages");
  const before = slack.calls.count(undefined, acme.team);
  expect((await agent.call("slack_read_messages", { channel: "#eng" })).text).toContain("mine");
  expect(slack.calls.count(undefined, acme.team) - before).toBe(2);
  // Slack's search gets only a moment, which a busy machine can miss.
  await until(async () =>
    (await agent.call("slack_read_messages", { channel: "#room-39999" })).text.includes("far away"),
  );
  expect((await agent.call("slack_read_messages", { channel: "#randon" })).text).toContain("Did you mean #random");

  slack.faults.add({ method: "conversations.list", workspace: acme.team, kind: "ratelimited", retryAfter: 600 });
  held.remove();
  held.release();
});
