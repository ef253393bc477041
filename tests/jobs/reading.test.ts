import { formatTime } from "@belay/markdown";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startBelay } from "../support/index.ts";

let belay, company, ravi;
beforeAll(async () => {
  belay = await startBelay();
  company = await belay.addBusyWorkspace();
  ravi = await company.connect(company.people.ravi, { level: "read" });
});
afterAll(() => belay.close());

test("the incident and its eight threads are read in one call", async () => {
  const { channel, threads } = company.stories.incident;
  const { text } = await ravi.call("slack_read_messages", { channel: "#inc-checkout-errors", threads: true });
  expect(threads).toHaveLength(8);
  for (const { finding } of threads) expect(text).toContain(finding.text);
  expect(text.match(/^\d{10}\.\d{6}/gm).sort()).toEqual(channel.all.map(({ ts }) => ts).sort());
  expect(text).not.toContain("[More");
});

test("a decision is found in one call, with a link that opens it in its thread", async () => {
  const { parent, message } = company.stories.decision;
  const { text } = await ravi.call("slack_search", { query: "decision invoicing" });
  expect(text).toContain(`${message.text}\n+ permalink ${message.permalink}`);
  const opened = await ravi.call("slack_read_messages", { channel: message.permalink });
  for (const said of [parent, message]) expect(opened.text).toContain(said.text);
});

test("a decision in an old thread is among the last day's messages of its channel", async () => {
  const { message } = company.stories.decision;
  const { text } = await ravi.call("slack_read_messages", { channel: "proj-billing", since: "24h", threads: true });
  expect(text).toContain(message.text);
  expect(text).not.toContain("I will compare Ledgerly");
});

test("who owns a service, and their time and presence, take one call each", async () => {
  const { owner } = company.stories.ownership;
  expect((await ravi.call("slack_search", { query: "owns invoicing" })).text).toContain("Zoë Marchetti owns");
  owner.presence = "away";
  const before = belay.core.now();
  const { text } = await ravi.call("slack_list_users", { query: "marchetti zoe" });
  const [, time] = /title "Payments Engineer"; local time (.{16}) Europe\/Rome; away$/m.exec(text);
  expect([before, belay.core.now()].map((ms) => formatTime(ms, "Europe/Rome"))).toContain(time);
});

test("who is in @oncall takes one call", async () => {
  const { text } = await ravi.call("slack_list_users", { query: "@oncall" });
  expect(text.match(/^U\w+/gm).sort()).toEqual(company.oncall.members.map(({ id }) => id).sort());
  expect(text.match(/\(in @oncall\).*local time.*active/g)).toHaveLength(company.oncall.members.length);
});
