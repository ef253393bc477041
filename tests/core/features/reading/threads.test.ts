import { HOUR, MINUTE } from "@belay/core";
import fc from "fast-check";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { startBelay } from "../../../support/index.ts";
import { addRule } from "../../../support/records.ts";

let belay, acme, ben, ana, cy;
let made = 0;
const DAY = 24 * HOUR;
beforeAll(async () => {
  belay = await startBelay();
  acme = await belay.addWorkspace();
  ({ ana, cy } = acme.people);
  ben = await acme.connect(acme.people.ben);
});
afterEach(async () => {
  Object.assign(belay.slack.switches, { pages: "full", rateLimits: false });
  belay.slack.faults.clear();
  // A read of many threads keeps to a minute's share of Slack's limit.
  await belay.advance(MINUTE);
});
afterAll(() => belay.close());

const newChannel = (members = [ana, acme.people.ben, acme.bot]) =>
  acme.team.addChannel({ name: `room-${++made}`, members });
const cursorIn = (text) => /^\[More: cursor (\S+)\]$/m.exec(text)?.[1];
const stampsIn = (text) => text.match(/^\d{10}\.\d{6}/gm) ?? [];
const stampsOf = (messages) => messages.map(({ ts }) => ts);
const ago = (ms, text = "text") => ({ text, at: belay.now() - ms });
const read = async (args) => (await ben.call("slack_read_messages", args)).text;

/** Later pages are asked for by the cursor alone. */
async function everyPage(args, tool = "slack_read_messages") {
  const pages = [];
  for (let next = args; next; ) {
    const { text, isError } = await ben.call(tool, next);
    expect(isError, text).toBe(false);
    pages.push(text);
    next = cursorIn(text) && { channel: args.channel, limit: args.limit, cursor: cursorIn(text) };
  }
  return pages.join("\n");
}

describe("a channel with its threads", () => {
  test("followed to its end, gives every message in the range once and in order", { timeout: 120_000 }, async () => {
    const thread = fc.record({
      hours: fc.integer({ min: 1, max: 99 }),
      replies: fc.array(fc.nat(99), { maxLength: 4 }),
    });
    const scene = fc.record({
      threads: fc.uniqueArray(thread, { selector: ({ hours }) => hours, minLength: 4, maxLength: 8 }),
      since: fc.option(fc.integer({ min: 30, max: 70 }), { nil: undefined }),
      until: fc.option(fc.integer({ min: 1, max: 29 }), { nil: undefined, freq: 2 }),
      limit: fc.constantFrom(1, 3, 100),
      pages: fc.constantFrom("full", "short", "sparse"),
    });
    const property = fc.asyncProperty(scene, async ({ threads, since, until, limit, pages }) => {
      await belay.advance(MINUTE);
      const channel = newChannel([ana, acme.people.ben]);
      for (const { hours, replies } of threads) {
        const parent = ana.post(channel, ago(hours * HOUR));
        for (const part of replies) ana.reply(parent, ago((hours * HOUR * part) / 100));
      }
      const [from, to] = [since, until].map(
        (hours) => hours && `${Math.floor((belay.now() - hours * HOUR) / 1000) + 7}.000000`,
      );
      const inRange = ({ ts }) => (!from || ts > from) && (!to || ts <= to);
      const expected = channel.messages.toReversed().flatMap((parent) => {
        const replies = parent.replies.filter(inRange);
        return inRange(parent) || replies.length > 0 ? [parent, ...replies] : [];
      });
      belay.slack.switches.pages = pages;
      const text = await everyPage({ channel: channel.id, threads: true, since: from, until: to, limit });
      expect(stampsIn(text)).toEqual(stampsOf(expected));
    });
    await fc.assert(property, { seed: 3, numRuns: 12, endOnFailure: true });
  });

  test("counts parents in its limit, and goes on within a thread and within a reply that pass the result's cap", async () => {
    const channel = newChannel();
    const [first, second] = [3, 2].map((hours) => ana.post(channel, ago(hours * HOUR)));
    const lines = Array.from({ length: 3000 }, (_, n) => `line ${n}.`);
    for (const text of ["short", lines.join("\n"), "last"]) cy.reply(second, text);
    const broadcast = cy.reply(first, { text: "for all", broadcast: true });
    const text = await everyPage({ channel: channel.id, threads: true, limit: 3 });
    expect(text.match(/line \d+\./g)).toEqual(lines);
    expect(stampsIn(text)).toEqual(stampsOf([second, ...second.replies, first, broadcast]));
  });

  test("says how far it looked back", async () => {
    const channel = newChannel();
    for (const days of [40, 20]) cy.reply(ana.post(channel, ago(days * DAY)), `under ${days}`);
    const args = { channel: channel.id, threads: true, since: "1h" };
    const text = await read(args);
    expect(text).toMatch(/Looked back 30 days, to \d{4}-.*under 20/s);
    expect(text).not.toContain("under 40");
    for (let n = 0; n < 200; n++) ana.post(channel, ago(2 * DAY - n));
    expect(await read(args)).toMatch(/Looked back 200 messages.*\n\[No messages\]/);
  });

  test("keeps within Slack's limit, leaves others room, and gives the rest by the cursor", async () => {
    const { team, people, connect } = await belay.addWorkspace();
    const channel = team.addChannel({ name: "busy", members: [people.ana, people.ben] });
    for (let n = 0; n < 70; n++) people.ana.reply(people.ana.post(channel, "parent"), "reply");
    const agent = await connect(people.ben);
    belay.slack.switches.rateLimits = true;
    belay.slack.calls.reset();
    const args = { channel: channel.id, threads: true };
    const first = (await agent.call("slack_read_messages", args)).text;
    const second = (await agent.call("slack_read_messages", { ...args, cursor: cursorIn(first) })).text;
    expect(second).toMatch(/30 more threads.* room again in about \d+ s/);
    expect((await agent.call("slack_read_thread", { channel: channel.messages[0].permalink })).isError).toBe(false);

    const onprogress = () => void belay.advance(61_000);
    const request = { name: "slack_read_messages", arguments: { ...args, cursor: cursorIn(second) } };
    const third = (await agent.client.callTool(request, { onprogress })).content[0].text;
    const last = (await agent.call("slack_read_messages", { ...args, cursor: cursorIn(third) })).text;
    const all = channel.messages.toReversed().flatMap((parent) => [parent, ...parent.replies]);
    expect(stampsIn([first, second, third, last].join("\n"))).toEqual(stampsOf(all));
    expect(belay.slack.calls.of("conversations.replies").filter(({ error }) => error)).toEqual([]);
  });

  test("ends a page where Slack fails, and loses nothing", async () => {
    const channel = newChannel();
    const parent = ana.post(channel, "parent");
    const [reply, plain] = [cy.reply(parent, "reply"), ana.post(channel, "plain")];
    belay.slack.faults.add({ method: "conversations.replies", kind: "error", error: "access_denied" });
    const text = await everyPage({ channel: channel.id, threads: true });
    expect(text).toContain("the page ends early");
    expect(stampsIn(text)).toEqual(stampsOf([plain, parent, reply]));
  });
});

test('since "unread" starts at the read mark as it stands, and says why where there is none', async () => {
  const channel = newChannel();
  const all = ["one", "two", "three"].map((text) => ana.post(channel, text));
  const args = { channel: channel.id, since: " Unread", limit: 1 };
  expect(stampsIn(await everyPage(args))).toEqual(stampsOf(all).reverse());
  channel.readMarks.set(acme.people.ben, all[0].ts);
  expect(stampsIn(await everyPage(args))).toEqual([all[2].ts, all[1].ts]);
  expect(await read({ ...args, as: "bot" })).toContain("Only a member has a read mark");
  expect(await read({ ...args, channel: newChannel([ana]).id })).toContain("only where you have joined");
});

test("a thread is read since a time, under its parent, and names who reacted", async () => {
  const parent = ana.post(newChannel(), ago(9 * HOUR));
  const replies = [8, 2, 1].map((hours) => cy.reply(parent, ago(hours * HOUR)));
  for (const person of [ana, cy]) person.react(replies[2], "eyes");
  const text = await everyPage({ channel: parent.permalink, since: "3h", limit: 1 }, "slack_read_thread");
  expect(stampsIn(text)).toEqual(stampsOf([parent, replies[1], replies[2]]));
  expect(text).toContain("(:eyes:2 by ana & cy)");
  const later = await ben.call("slack_read_thread", { channel: parent.permalink, since: replies[2].ts });
  expect(later.text).toContain("[No replies since then]");
});

describe("links", () => {
  test("a read says once how to make one", async () => {
    const channel = newChannel();
    const messages = ["one", "two"].map((text) => ana.post(channel, text));
    const [line, ...others] = (await everyPage({ channel: channel.id, limit: 1 })).match(/(?<=^\[Link: ).*(?= \]$)/gm);
    expect(others).toEqual([]);
    const link = line.replace(/<.*>/, messages[0].ts.replace(".", ""));
    expect(new URL(link).pathname).toBe(new URL(messages[0].permalink).pathname);
  });

  test("a reply's link opens it in its thread, however long that is and whether or not the link names it", async () => {
    const channel = newChannel();
    const parent = ana.post(channel, "parent");
    ana.post(channel, "other");
    const replies = Array.from({ length: 260 }, (_, n) => cy.reply(parent, `reply ${n}`));
    const bare = (reply) => reply.permalink.split("?")[0];
    expect(stampsIn(await everyPage({ channel: bare(replies[1]) }))).toEqual(stampsOf([parent, ...replies]));
    const late = await read({ channel: replies[250].permalink });
    expect(stampsIn(late)).toEqual(stampsOf([parent, ...replies.slice(250)]));
    expect(late).toContain("replies before it are left out");
    cy.delete(replies[250]);
    for (const link of [replies[250].permalink, bare(replies[250])])
      expect(await read({ channel: link })).toContain("is gone");
  });
});

describe("search", () => {
  const search = async (args, agent = ben) => (await agent.call("slack_search", args)).text;

  test("needs only a channel or a person, and then cuts by time itself", async () => {
    const channel = newChannel();
    const dee = acme.team.addPerson({ name: "dee" });
    const [old, ...fresh] = [30, 2, 1].map((hours) => dee.post(channel, ago(hours * HOUR)));
    expect(stampsIn(await search({ in: channel.id }))).toEqual(stampsOf([old, ...fresh]).reverse());
    expect(stampsIn(await search({ from: dee.id, since: "3h" }))).toEqual(stampsOf(fresh).reverse());
    expect(belay.slack.calls.of("assistant.search.context").at(-1).args.after).toBeUndefined();
    expect(await search({ since: "3h" })).toContain('Give "query", "in" or "from"');
  });

  test("takes @name for a mention, and leaves other words as they are", async () => {
    const marco = acme.team.addPerson({ name: "marco" });
    const rossi = acme.team.addPerson({ name: "mrossi", realName: "Marco Rossi" });
    const texts = [`<@${marco.id}> sloe`, `<@${rossi.id}> sloe`, "@Override sloe"];
    const [one, two, three] = texts.map((text) => ana.post(acme.channels.eng, text));
    await belay.settle();
    expect(stampsIn(await search({ query: "@marco" }))).toEqual([one.ts]);
    expect(stampsIn(await search({ query: "@Marco Rossi sloe" }))).toEqual([two.ts]);
    expect(stampsIn(await search({ query: "@Override" }))).toEqual([three.ts]);
  });

  test("finds files, and says nothing of one that is only where a rule denies", async () => {
    const other = await belay.addWorkspace();
    const { people, channels } = other;
    const agent = await other.connect(people.ben);
    const share = (channel, name) => people.ana.shareFile(channel, { name, content: "x" });
    const open = share(channels.eng, "budget-open.csv");
    await addRule(belay.core, other, { access: "read", channels: channels.secret.id });
    const args = { query: "budget", files: true, limit: 1 };
    const before = await search(args, agent);
    expect(before).toMatch(
      new RegExp(`^file ${open.id} "budget-open.csv", from ana, in #eng.*\\n\\+ permalink https`, "m"),
    );
    share(channels.secret, "budget-budget.csv");
    expect(await search(args, agent)).toBe(before);

    people.ben.withdrawScopes(other.app, "search:read.files");
    expect(await search(args, agent)).toContain("search:read.files");
    expect(await search({ query: "budget" }, agent)).not.toContain("Not searched");
  });
});
