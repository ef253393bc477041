import { DAY } from "@belay/core";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { startBelay } from "../../../support/index.ts";
import { addRule } from "../../../support/records.ts";
import { follow } from "../catch-up/follow.ts";

const SEARCH = "assistant.search.context";
let belay, acme, agent, team, ana, ben, channels, unjoined;
beforeAll(async () => {
  belay = await startBelay();
});
beforeEach(async () => {
  belay.slack.switches.searchNegation = "excludes";
  acme = await belay.addWorkspace();
  ({ team, channels } = acme);
  ({ ana, ben } = acme.people);
  unjoined = team.addChannel({ name: "elsewhere", members: [ana] });
  agent = await acme.connect(ben);
});
afterAll(() => belay.close());

const rule = (terms) => addRule(belay.core, acme, { access: "read", ...terms });
const searchesSpent = () => belay.slack.calls.count(SEARCH, team);
const lastSearch = () => belay.slack.calls.of(SEARCH).at(-1).args;
const refuseAsTooLong = (times) =>
  belay.slack.faults.add({ kind: "error", method: SEARCH, workspace: team, error: "query_too_long", times });
const addChannels = (count, prefix) =>
  Array.from({ length: count }, (_, n) => team.addChannel({ name: `${prefix}-${n}`, members: [ana, ben] }));

/** Posts three pages of hits that rank above any other. */
function crowd(channel) {
  belay.withoutEvents(() => {
    for (let n = 0; n < 60; n++) ana.post(channel, "quince quince hidden");
  });
}

async function search(query, args = {}) {
  await belay.settle();
  const before = searchesSpent();
  const { text, isError } = await agent.call("slack_search", { query, ...args });
  expect(isError, text).toBe(false);
  expect(text).not.toContain("quince hidden");
  return { found: text.match(/\w+ allowed/g) ?? [], spent: searchesSpent() - before };
}

const RULES = {
  "DMs are denied": () => [{ kinds: ["dm"] }, team.dm(ana, ben)],
  "only public channels are allowed": () => [{ verdict: "allow", kinds: ["public"] }, channels.secret],
  "a channel is denied": () => [{ channels: channels.secret.id }, channels.secret],
  "a DM is denied": () => [{ channels: team.dm(ana, ben).id }, team.dm(ana, ben)],
  "a pattern is denied": () => [{ channels: "#hr-*" }, team.addChannel({ name: "hr-pay", members: [ana] })],
  "shared channels are denied": () => [{ kinds: ["shared"] }, channels.partners],
  "two channels are allowed": () => [{ verdict: "allow", channels: `#eng ${unjoined.id}` }, channels.general],
  "a pattern is allowed": () => [{ verdict: "allow", channels: "#e*" }, channels.general],
};

describe.each(["excludes", "ignored", "word"])("where Slack's -in: is %s", (negation) => {
  beforeEach(() => {
    belay.slack.switches.searchNegation = negation;
  });

  test.each(Object.keys(RULES))("and %s, hidden hits do not take the place of allowed ones", async (name) => {
    const [terms, denied] = RULES[name]();
    ana.post(unjoined, "quince allowed");
    ana.post(channels.eng, "medlar allowed");
    crowd(denied);
    await belay.settle();
    await rule(terms);
    const either = await search("quince OR medlar");
    expect(either.found.sort()).toEqual(["medlar allowed", "quince allowed"]);
    const one = await search("quince");
    expect(one.found).toEqual(["quince allowed"]);
    expect(Math.max(either.spent, one.spent)).toBeLessThanOrEqual(3);
    if (negation === "excludes") expect(one.spent).toBe(1);
  });

  test("once that is known, a search costs one call, even if it finds nothing", async () => {
    ana.post(channels.eng, "quince allowed");
    await rule({ channels: channels.secret.id });
    expect(await search("quince")).toEqual({ found: ["quince allowed"], spent: negation === "word" ? 2 : 1 });
    expect(await search("quince")).toEqual({ found: ["quince allowed"], spent: 1 });
    expect(await search("medlar")).toEqual({ found: [], spent: 1 });
  });

  test("a message that holds the filter as text does not hide the others", async () => {
    ana.post(channels.eng, "quince allowed");
    ana.post(channels.eng, `quince -in:<#${channels.secret.id}>`);
    await rule({ channels: channels.secret.id });
    expect((await search("quince")).found).toEqual(["quince allowed"]);
  });

  test("a file is found", async () => {
    ana.shareFile(channels.eng, { name: "quince allowed.txt", content: "a" });
    belay.withoutEvents(() => {
      for (let n = 0; n < 60; n++) ana.shareFile(channels.secret, { name: "quince quince hidden.txt", content: "a" });
    });
    await rule({ channels: channels.secret.id });
    expect((await search("quince", { files: true })).found).toEqual(["quince allowed"]);
  });
});

test("a search that cannot tell whether it found nothing fails, and does not say None", async () => {
  belay.slack.switches.searchNegation = "word";
  ana.post(channels.eng, "quince allowed");
  await rule({ channels: channels.secret.id });
  belay.slack.faults.add({ kind: "error", method: SEARCH, workspace: team, error: "feature_not_enabled", skip: 1 });
  expect((await agent.call("slack_search", { query: "quince" })).isError).toBe(true);
});

test("an allow-list does not widen the query's own in:, and a denied in: cannot crowd it", async () => {
  ana.post(channels.eng, "quince allowed");
  ana.post(channels.general, "quince also allowed");
  crowd(unjoined);
  await rule({ verdict: "allow", channels: "#eng #general" });
  expect((await search("quince in:#eng")).found).toEqual(["quince allowed"]);
  expect((await search("quince", { in: "#eng" })).found).toEqual(["quince allowed"]);
  expect((await search("quince in:#eng in:#elsewhere")).found).toEqual(["quince allowed"]);
});

test("a channel that a new name takes out of a denied pattern is searched at once", async () => {
  const channel = team.addChannel({ name: "hr-lunch", members: [ana, ben] });
  ana.post(channel, "quince allowed");
  ana.post(channels.eng, "quince also allowed");
  await rule({ channels: "#hr-*" });
  expect((await search("quince")).found).toHaveLength(1);
  channel.rename("lunch");
  expect((await search("quince")).found).toHaveLength(2);
});

test("an in: that names no channel finds nothing, whatever its characters", async () => {
  await rule({ channels: "#hr_*" });
  for (const name of ["\uD800", "%", "\\"]) expect((await search(`quince in:${name}`)).found).toEqual([]);
});

test("no search is spent where nothing may be read", async () => {
  crowd(channels.eng);
  await rule({ verdict: "allow", channels: "#nothing-*" });
  expect(await search("quince")).toEqual({ found: [], spent: 0 });
  await rule({ kinds: ["public", "private"] });
  expect(await search("quince")).toEqual({ found: [], spent: 0 });
});

describe("a query that would be too long", () => {
  test.each([
    ["deny", (many) => [many.at(-1), channels.eng]],
    ["allow", (many) => [channels.eng, many.at(-1)]],
  ])("is not sent for a rule to %s 120 channels", async (verdict, places) => {
    const [denied, allowed] = places(addChannels(120, "many"));
    ana.post(allowed, "quince allowed");
    for (let n = 0; n < 25; n++) ana.post(denied, "quince quince hidden");
    await rule({ verdict, channels: "#many-*" });
    expect((await search("quince")).found).toEqual(["quince allowed"]);
    expect(belay.slack.calls.of(SEARCH).filter(({ workspace, error }) => workspace === team.id && error)).toEqual([]);
  });

  test.each(["deny", "allow"])("is shortened if Slack refuses it under a rule to %s, and stays so", async (verdict) => {
    const many = addChannels(20, "many");
    ana.post(verdict === "allow" ? many.at(-1) : channels.eng, "quince allowed");
    await rule({ verdict, channels: "#many-*" });
    refuseAsTooLong(1);
    expect(await search("quince")).toEqual({ found: ["quince allowed"], spent: 2 });
    const refused = belay.slack.calls.of(SEARCH).at(-2).args.query;
    expect(await search("quince")).toEqual({ found: ["quince allowed"], spent: 1 });
    expect(lastSearch().query.length).toBeLessThan(refused.length);
  });

  test("by its own words fails, and names the fix", async () => {
    refuseAsTooLong(1);
    const result = await agent.call("slack_search", { query: "quince" });
    expect(result).toEqual({ isError: true, text: expect.stringContaining("fewer words") });
  });
});

describe("a catch-up", () => {
  const catchUp = async () => (await follow(belay, agent)).join("\n");
  /** Only search finds a reply in a thread this old. */
  function mentionInOldThread(channel) {
    ana.reply(ana.post(channel, { text: "old", at: belay.now() - 40 * DAY }), `<@${ben.id}> quince allowed`);
  }

  test("with DMs denied searches no DM, and still finds a mention in a channel that was not joined", async () => {
    ana.post(unjoined, `<@${ben.id}> quince allowed`);
    for (let n = 0; n < 60; n++) ana.post(team.dm(ana, ben), `<@${ben.id}> quince hidden`);
    await rule({ kinds: ["dm", "group-dm"] });
    const text = await catchUp();
    expect(text.match(/quince \w+/g)).toEqual(["quince allowed"]);
    expect([searchesSpent(), lastSearch().channel_types]).toEqual([3, "public_channel,private_channel"]);
  });

  test("shortens a query that Slack refuses, and says what search then left out", async () => {
    addChannels(10, "many");
    mentionInOldThread(channels.general);
    await rule({ channels: channels.secret.id });
    refuseAsTooLong(1);
    const text = await catchUp();
    expect(text).toContain("quince allowed");
    expect(text).toMatch(/Not searched: some of your conversations/);
  });
});
