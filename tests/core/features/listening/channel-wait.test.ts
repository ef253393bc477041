import { addRules } from "@belay/core";
import { chatter } from "@belay/sandbox";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { startBelay } from "../../../support/index.ts";
import { startWait } from "../../../support/start-wait.ts";

let belay, patient, acme, ci, eng, ana;
beforeAll(async () => {
  belay = await startBelay({ waits: "skipped" });
  patient = await belay.replica({ waits: "real" });
});
afterAll(() => belay.close());
beforeEach(async () => {
  acme = await belay.addWorkspace();
  ci = await acme.key({ channels: "#eng, #random, #secret" });
  ({ eng } = acme.channels);
  ({ ana } = acme.people);
});

const wait = async (args) => (await ci.call("slack_wait", { channel: "#eng", ...args })).text;
const cursorIn = (text) => /cursor ([\d.]+)\]/.exec(text)[1];

test("since catches an earlier post, and the cursor gives each later one once, over pages too", async () => {
  ana.post(eng, "too old");
  await belay.advance(600_000);
  ana.post(eng, "just before");
  await belay.settle();
  expect(await wait()).toContain("No post yet");
  const first = await wait({ since: "5m" });
  expect(first).toMatch(/^(?!.*too old).*just before/s);

  const posts = Array.from({ length: 12 }, (_, n) => ana.post(eng, `step-${n} ${"and so on ".repeat(380)}`));
  let [text, seen, pages] = [first, [], 0];
  for (; !text.includes("No post yet"); pages++) {
    text = await wait({ since: "5m", cursor: cursorIn(text) });
    seen.push(...(text.match(/step-\d+/g) ?? []));
  }
  expect(seen).toEqual(posts.map((_, n) => `step-${n}`));
  expect(pages).toBeGreaterThan(2);
  ana.post(eng, "between waits");
  expect(await wait({ cursor: cursorIn(text) })).toContain("between waits");
});

test("from takes a person or a webhook's name, and nobody passes for a person", async () => {
  const hook = { subtype: "bot_message", bot_id: "B0HOOK", user: undefined };
  ana.post(eng, { ...hook, username: "ben", text: "impostor" });
  ana.post(eng, { ...hook, username: "Deploy Bot", text: "", attachments: [{ title: "Build 7", text: "passed" }] });
  acme.people.ben.post(eng, "the real one");
  expect(await wait({ since: "1m", from: " @Ben " })).toMatch(/^(?!.*impostor).*the real one/s);
  expect(await wait({ since: "1m", from: "deploy bot", contains: "PASSED" })).toContain("Build 7");
  expect(await wait({ since: "1m", from: "deplyo" })).toMatch(/No post yet.*Nobody here is named deplyo/s);
});

test("contains sees words as shown: through formatting, but not an author's name or a secret", async () => {
  const secret = `ghp_${"a1B2c3".repeat(6)}`;
  ana.post(eng, `<https://ci.example/42|Build 42> *passed* for my_app with ${secret}`);
  const found = await wait({ since: "1m", contains: "build 42  passed for my_app" });
  expect(found).toContain("Posted");
  expect(found).not.toContain(secret);
  for (const contains of [secret.slice(0, 16), "ana", "nobody"])
    expect(await wait({ since: "1m", contains }), contains).toContain("No post yet");
});

test("a thread with a filter waits there, and a channel's wait leaves replies out", async () => {
  const parent = ana.post(eng, "Deploy 9");
  const waiter = await acme.key({ name: "patient", via: patient });
  const { result } = await startWait(waiter, { channel: parent.permalink, contains: "done" });
  ana.post(eng, "done elsewhere");
  acme.bot.reply(parent, "done here");
  expect((await result).text).toMatch(/^(?!.*elsewhere).*done here/s);
  expect(await wait({ since: "1m", contains: "done here" })).toContain("No post yet");
});

test.each(["channel", "thread"])("a rule that is added during a %s's wait hides what comes", async (kind) => {
  const parent = ana.post(eng, "Plans");
  const waiter = await acme.key({ name: "patient", via: patient });
  const { result } = await startWait(waiter, { channel: kind === "thread" ? parent.permalink : "#eng" });
  await addRules(patient.core, await acme.operator(), { verdict: "deny", access: "read", channels: "#eng" });
  ana.reply(parent, { text: "marzipan", broadcast: true });
  expect(await result).toEqual({ isError: true, text: expect.stringMatching(/^(?!.*marzipan).*rule/s) });
});

test("a wait that Slack fails keeps its place", async () => {
  const cursor = cursorIn(await wait());
  ana.post(eng, "while it failed");
  const fault = belay.slack.faults.add({ method: "conversations.history", kind: "ratelimited", retryAfter: 120 });
  const text = await wait({ cursor });
  fault.remove();
  expect(text).toContain("Slack did not answer");
  await belay.advance(121_000);
  expect(await wait({ cursor: cursorIn(text) })).toContain("while it failed");
});

test("what cannot work is refused, with its fix", async () => {
  expect(await wait({ channel: "#random" })).toContain("/invite");
  expect(await wait({ channel: "#general" })).toContain("does not name");
  expect(await wait({ cursor: "next" })).toContain("not a cursor");
  for (const args of [{ mentions: true }, { cancel: true }, { ticket: "tkt_1" }, { channel: "", from: "ana" }])
    expect(await wait(args)).toContain('Give "ticket"');
  belay.withoutEvents(() => chatter(eng, { count: 1300, seed: 1 }));
  expect(await wait({ since: "2020-01-01" })).toContain("Over 1,000");
});
