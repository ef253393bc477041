import { DAY, HOUR } from "@belay/core";
import { privateReads } from "@belay/db";
import { eq } from "drizzle-orm";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startBelay } from "../../../support/index.ts";
import { addRule } from "../../../support/records.ts";
import { cursorIn, follow, sectionIn, timesIn, unansweredIn } from "./follow.ts";

let belay;
beforeAll(async () => {
  belay = await startBelay({ waits: "skipped" });
});
afterAll(() => belay.close());

async function scene(options = {}) {
  const acme = await belay.addWorkspace(options);
  const agent = await acme.connect(acme.people.ben);
  const catchUp = async (args = {}) => (await agent.call("slack_catch_up", args)).text;
  return { ...acme, ...acme.people, ...acme.channels, acme, agent, catchUp, me: `<@${acme.people.ben.id}>` };
}
const ago = (ms, text) => ({ text, at: belay.now() - ms });
const many = (count, make) => Array.from({ length: count }, (_, n) => make(n));

test("finds what concerns the member, what they responded to apart, and nothing else", async () => {
  const { team, ana, ben, cy, eng, random, me, catchUp } = await scene();
  const [ours, theirs] = [[ben], [cy]].map((members, n) => team.addGroup({ handle: `g${n}`, members }));
  const started = ben.post(eng, ago(5 * DAY, "my plan"));
  const joined = cy.post(random, ago(3 * DAY, "their plan"));
  ben.reply(joined, ago(2 * DAY, "fine by me"));
  const [dm, group] = [team.dm(cy, ben), team.dm(ana, ben, cy)];
  const handled = [ana.post(eng, `${me} one\nsecond line`), ana.post(eng, `${me} two`), cy.post(dm, "three")];
  ben.reply(handled[0], "on it");
  ben.react(handled[1], "eyes");
  ben.post(dm, "sure");
  const open = [
    ana.post(eng, `<!subteam^${ours.id}> page`),
    ana.post(eng, "<!here> lunch"),
    ana.post(eng, { attachments: [{ text: `${me} alert` }] }),
    ana.reply(started, "I object"),
    ana.reply(joined, { text: "one more thing", broadcast: true }),
    ana.reply(cy.post(eng, "aside"), `${me} see this`),
    ana.post(team.addChannel({ name: "elsewhere", members: [ana] }), `${me} are you there`),
    cy.post(dm, "and another"),
    cy.post(group, "who is in?"),
  ];
  // Neither a much later message in the channel nor one in a group DM is shown as a response.
  await belay.advance(HOUR);
  for (const channel of [eng, group]) ben.post(channel, "unrelated");
  ana.post(eng, `<!subteam^${theirs.id}> not for him`);
  ana.post(eng, ago(2 * DAY, `${me} too old`));
  await belay.settle();

  const text = await catchUp();
  expect(open.map((message) => timesIn(unansweredIn(text), message))).toEqual(open.map(() => 1));
  expect(handled.map((message) => timesIn(sectionIn(text, "You responded"), message))).toEqual([1, 1, 1]);
  expect(text).not.toMatch(/unrelated|not for him|too old|More:/);
  expect(text).toMatch(/my plan\n(\[.*\n)?.*I object/);
  expect(text).toMatch(/Covered in full: 7 of 7 conversations.*\n\[Not covered, unless search found it/);
  expect(belay.slack.calls.count("assistant.search.context", team)).toBe(4);
});

test("leaves out Belay's cards, and keeps what an agent sent through the bot", async () => {
  const { acme, team, bot, ben, cy, me, catchUp } = await scene();
  const careful = await acme.connect(ben, { approval: "always" });
  const dm = team.dm(bot, ben);
  const held = careful.call("slack_post_message", { channel: "#eng", text: "held words", as: "me" });
  await expect.poll(() => dm.messages.length).toBe(1);
  await ben.press(dm.messages[0], "Reject");
  await held;
  const asked = careful.call("ask_on_slack", { question: "Ship it?", options: ["Yes", "No"] });
  await expect.poll(() => dm.messages.length).toBe(2);
  await (await acme.connect(cy)).call("slack_post_message", { channel: "#eng", text: `${me} build broke`, as: "bot" });
  await belay.settle();

  const text = await catchUp();
  expect(text).toContain("build broke");
  expect(dm.messages.map((card) => timesIn(text, card))).toEqual([0, 0]);
  await ben.press(dm.messages[1], "Yes");
  await asked;
});

test("folds a long conversation, and its cursor gives the rest of the same window, on any replica", async () => {
  const { acme, team, ana, ben, cy, eng, me, agent, catchUp } = await scene();
  const urgent = ana.post(eng, ago(9 * HOUR, `${me} urgent`));
  const chat = many(350, (n) => cy.post(team.dm(cy, ben), ago(HOUR - n * 1000, `chat ${n}`)));
  const first = await catchUp();
  expect(first).toMatch(/3 of 350.*chat 349/s);
  expect(timesIn(first, urgent)).toBe(1);

  ana.post(eng, `${me} after the window`);
  const cursor = cursorIn(first);
  const there = await acme.client(agent.bearer, { via: await belay.replica() });
  const pages = [first];
  while (cursorIn(pages.at(-1)))
    pages.push((await there.call("slack_catch_up", { since: "24h", cursor: cursorIn(pages.at(-1)) })).text);
  expect(chat.filter((message) => timesIn(pages.join("\n"), message) !== 1)).toEqual([]);
  expect(pages.join()).not.toContain("after the window");
  // A reply can be lost, so a cursor works again. It works for nobody else, and not for ever.
  expect((await catchUp({ cursor })).match(/chat \d+/g)).toEqual(pages[1].match(/chat \d+/g));
  expect((await (await acme.connect(cy)).call("slack_catch_up", { cursor })).text).toContain("not a cursor");
  await belay.advance(DAY);
  expect(await catchUp({ cursor })).toContain("not a cursor");
});

test("until ends the window, and channels must name something", async () => {
  const { ana, eng, me, catchUp } = await scene();
  for (const days of [6, 4.5, 1]) ana.post(eng, ago(days * DAY, `${me} day ${days}`));
  expect((await catchUp({ until: "4d" })).match(/day [\d.]+$/gm)).toEqual(["day 4.5"]);
  expect(await catchUp({ channels: "#zz*" })).toContain('No channel matches "#zz*"');
  expect(await catchUp({ channels: many(51, () => "#eng") })).toContain("up to 50");
});

test("without search it answers from history, and says so", async () => {
  const { acme, app, team, ana, ben, gus, eng, me, agent } = await scene({ settings: { guests: true } });
  const wanted = [ana.post(eng, `${me} <@${gus.id}> look`), ana.post(team.dm(ana, ben, gus), "psst")];
  ben.withdrawScopes(app, ...["public", "private", "im", "mpim"].map((kind) => `search:read.${kind}`));
  const cases = [
    [agent, /Not searched: .*lacks.*connect again/],
    [await acme.connect(gus), /Slack gives guests no search/],
  ];
  for (const [caller, advice] of cases) {
    const pages = await follow(belay, caller);
    expect(wanted.map((message) => timesIn(pages[0], message))).toEqual([1, 1]);
    expect(pages.at(-1)).toMatch(advice);
  }
});

test("a conversation that Slack fails to give is never called covered", async () => {
  const { team, ana, eng, random, agent } = await scene();
  const late = belay.withoutEvents(() => ana.post(eng, "<!channel> late"));
  const fault = { method: "conversations.history", workspace: team, kind: "error" };
  belay.slack.faults.add({ ...fault, channel: eng, times: 2 });
  belay.slack.faults.add({ ...fault, channel: random, error: "access_denied" });
  const pages = await follow(belay, agent);
  expect(pages[0]).toMatch(/3 of 5 conversations.*Not yet read: #eng/s);
  expect(timesIn(pages[1], late)).toBe(1);
  expect(pages[1]).toMatch(/4 of 5 conversations.*would not give all of: #random \(access_denied\)/s);
});

test("only a private conversation that is shown counts as read", async () => {
  const { team, ana, ben, cy, secret, agent, catchUp } = await scene();
  ana.post(secret, ago(2 * DAY, "old news"));
  ben.post(team.dm(ana, ben), "my own words");
  const shown = cy.post(team.dm(cy, ben), "hello");
  await catchUp({ channels: ["#secret"] });
  const rows = await belay.core.db
    .select()
    .from(privateReads)
    .where(eq(privateReads.connectionId, agent.connection.id));
  expect(rows.map(({ conversation }) => conversation)).toEqual([shown.channel.id]);
});

test("under a rule, no page, count or cursor depends on what is hidden", async () => {
  const { acme, team, ana, ben, cy, eng, secret, me, agent, catchUp } = await scene();
  const chat = many(12, (n) => cy.post(team.dm(cy, ben), ago(HOUR + n, `chat ${n}`)));
  ana.post(eng, ago(HOUR, `${me} open`));
  await addRule(belay.core, acme, { access: "read", channels: "#s*" });
  const args = { since: new Date(belay.now() - DAY).toISOString(), channels: ["*"] };
  async function observe() {
    await belay.advance(61_000);
    return (await follow(belay, agent, args)).map((page) => page.replace(/cursor \w+\]| until .*/g, ""));
  }
  const before = await observe();
  for (const channel of [secret, ...many(30, (n) => team.addChannel({ name: `s${n}`, members: [ana, ben] }))]) {
    for (let n = 0; n < 3; n++) ana.reply(ben.post(channel, "mine"), `${me} hidden`);
  }
  expect(await observe()).toEqual(before);
  expect(before.join().match(/chat \d+/g)).toHaveLength(12);
  expect(await catchUp({ channels: ["#secret"] })).toMatch(/Refused|Failed/);

  // A rule that comes between two pages holds for the second.
  await belay.advance(61_000);
  const cursor = cursorIn(await catchUp());
  await addRule(belay.core, acme, { access: "read", channels: chat[0].channel.id });
  expect(await catchUp({ cursor })).not.toContain("chat");
});
