import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { startBelay } from "../../../support/index.ts";
import { cursorIn, follow, timesIn } from "./follow.ts";

const [SEARCH, HISTORY] = ["assistant.search.context", "conversations.history"];

let belay;
beforeAll(async () => {
  belay = await startBelay({ switches: { rateLimits: true } });
});
afterEach(() => {
  belay.slack.switches.fiveHistoryCalls = false;
  belay.slack.faults.clear();
});
afterAll(() => belay.close());

/** Ana, Ben and Cy are all in so many more public channels. */
async function wide(count) {
  const acme = await belay.addWorkspace();
  const { ana, ben, cy } = acme.people;
  const members = [ana, ben, cy, acme.bot];
  const more = Array.from({ length: count }, (_, n) => acme.team.addChannel({ name: `wide-${n}`, members }));
  await belay.settle();
  const calls = (method) => belay.slack.calls.of(method).filter(({ workspace }) => workspace === acme.team.id);
  return { ...acme, ...acme.people, more, calls };
}

test("catch-ups on all replicas take half of each limit, and an ordinary read goes straight through", async () => {
  const { ben, cy, connect, calls } = await wide(60);
  const agent = await connect(ben);
  const other = await connect(cy, { via: await belay.replica() });
  const { text } = await agent.call("slack_catch_up");
  expect(text).toMatch(/Covered in full: 25 of 65.*Not yet read: #.*28 more channels.*room again in \d+ s.*More:/s);
  await belay.settle();
  expect((await other.call("slack_catch_up")).text).toMatch(/so far.*Covered in full: 0 of 63/s);
  expect([calls(SEARCH).length, calls(HISTORY).length]).toEqual([5, 25]);

  expect((await agent.call("slack_read_messages", { channel: "#eng" })).isError).toBe(false);
  expect(calls(HISTORY).filter(({ error }) => error)).toEqual([]);
});

test("events move a channel up, and one whose event was lost is still read", async () => {
  const { ana, ben, more, connect } = await wide(40);
  const heard = ana.post(more[39], "<!here> heard of");
  await belay.settle();
  belay.slack.events.drop();
  const lost = ana.post(more[38], "<!here> never heard of");
  const pages = await follow(belay, await connect(ben));
  expect(pages.map((page) => [timesIn(page, heard), timesIn(page, lost)])).toEqual([
    [1, 0],
    [0, 1],
  ]);
});

test("a DM that is too new for search is found", async () => {
  const { team, ana, ben, connect } = await wide(0);
  const message = ana.post(team.dm(ana, ben), "just now");
  expect(timesIn((await follow(belay, await connect(ben)))[0], message)).toBe(1);
});

test("those that wait together report progress, search once each, and share a public channel's read", async () => {
  const { ana, ben, cy, more, connect, calls } = await wide(22);
  const agents = [await connect(ben), await connect(cy)];
  await (await connect(ana)).call("slack_catch_up");
  await agents[0].call("slack_catch_up");
  await belay.advance(40_000);
  const notice = ana.post(more[0], "<!channel> news");
  belay.slack.calls.reset();

  const reported = [[], []];
  const results = agents.map(({ client }, n) =>
    client.callTool(
      { name: "slack_catch_up", arguments: {} },
      { onprogress: ({ message }) => reported[n].push(message) },
    ),
  );
  await expect
    .poll(() => reported.map((messages) => messages[0]))
    .toEqual(agents.map(() => expect.stringMatching(/to go/)));
  await belay.advance(21_000);
  for (const { content } of await Promise.all(results)) expect(timesIn(content[0].text, notice)).toBe(1);
  const channels = calls(HISTORY).map(({ args }) => args.channel);
  expect(new Set(channels).size).toBe(channels.length);
  expect(
    calls(SEARCH)
      .slice(0, 2)
      .map(({ user }) => user)
      .sort(),
  ).toEqual([ben.id, cy.id].sort());
});

test("with no room, a recent read's items are shown, and cover nothing", async () => {
  const { ana, ben, cy, channels, connect } = await wide(30);
  const notice = ana.post(channels.eng, "<!channel> news");
  const hidden = ana.post(channels.secret, "<!channel> not for Cy");
  await (await connect(ben)).call("slack_catch_up");
  const pages = await follow(belay, await connect(cy));
  expect(pages[0]).toMatch(/news.*Covered in full: 0 of/s);
  expect([timesIn(pages.join("\n"), notice), timesIn(pages.join("\n"), hidden)]).toEqual([1, 0]);
});

test("once Slack has refused at five history calls a minute, catch-up leaves most of them free", async () => {
  belay.slack.switches.fiveHistoryCalls = true;
  const { ben, connect, calls } = await wide(10);
  const agent = await connect(ben);
  await belay.advance(1);
  const first = (await agent.call("slack_catch_up")).text;
  expect(first).toContain("Covered in full: 5 of 15");
  await belay.advance(61_000);
  belay.slack.calls.reset();
  expect((await agent.call("slack_catch_up", { cursor: cursorIn(first) })).text).toContain("7 of 15");
  expect(calls(HISTORY).map(({ error }) => error)).toEqual([undefined, undefined]);
});

test("when Slack hangs, it returns what it has before the deadline", async () => {
  const { team, ana, ben, channels, connect } = await wide(0);
  const found = ana.post(team.dm(ana, ben), "in time");
  belay.slack.faults.add({ method: HISTORY, channel: channels.eng, kind: "hang" });
  const agent = await connect(ben, { via: await belay.replica({ callMs: 4_000 }) });
  const { text } = await agent.call("slack_catch_up");
  expect(timesIn(text, found)).toBe(1);
  expect(text).toMatch(/Not yet read: #eng.*More:/s);
});
