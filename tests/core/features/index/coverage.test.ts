import { DAY, HOUR, MINUTE, switchFeedOff } from "@belay/core";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { startBelay } from "../../../support/index.ts";
import { cursorIn, follow, unansweredIn } from "../catch-up/follow.ts";
import { feedScene } from "./scene.ts";

let belay;
beforeAll(async () => {
  belay = await startBelay({ waits: "skipped" });
});
afterEach(() => belay.slack.faults.clear());
afterAll(() => belay.close());

const all = async (agent, args) => (await follow(belay, agent, args)).join("\n");

test("without the feed, a channel of which the bot heard nothing is still read", async () => {
  const acme = await belay.addWorkspace();
  const { ana, cy } = acme.people;
  const { eng, general } = acme.channels;
  const agent = await acme.connect(cy);
  ana.post(eng, "chatter");
  await belay.advance(2 * DAY);
  belay.withoutEvents(() => ana.post(eng, "<!here> fire drill"));
  await belay.advance(2 * HOUR);
  ana.post(general, "chatter");
  await belay.settle();
  expect(await all(agent)).toContain("fire drill");
});

test("after a short stop, another member's feed does not vouch for a quiet channel", async () => {
  const { acme, ana, cy, random, catchUp } = await feedScene(belay);
  const agent = await acme.connect(cy);
  await belay.stop();
  ana.post(random, "<!here> fire drill");
  await belay.advance(1.5 * MINUTE);
  await belay.restart();
  expect(await catchUp({}, agent)).toMatch(/fire drill/);
});

test("a read that is erased from the queue is not taken for one that was made", async () => {
  const acme = await belay.addWorkspace({ feed: true });
  const { ana, cy } = acme.people;
  belay.withoutEvents(() => ana.post(acme.channels.random, "<!here> fire drill"));
  const agent = await acme.connect(cy);
  await belay.advance(MINUTE);
  const hold = belay.slack.faults.add({ kind: "hold", method: "conversations.history", channel: acme.channels.random });
  const asking = agent.call("slack_catch_up");
  await hold.reached;
  // What connecting another client with the box unticked does.
  await switchFeedOff(belay.core, { workspace: await acme.row(), member: agent.member });
  const { text } = await asking;
  hold.release();
  expect(text).toMatch(/fire drill|More: cursor/);
});

test("the reaction of a member without the feed is seen, though another's feed keeps the text", async () => {
  const { acme, ana, cy, random, catchUp } = await feedScene(belay);
  const agent = await acme.connect(cy);
  const asked = ana.post(random, "<!here> fire drill");
  await belay.advance(MINUTE);
  await catchUp({}, agent);
  cy.react(asked, "eyes");
  await belay.advance(HOUR);
  expect(unansweredIn(await catchUp({}, agent))).not.toContain("fire drill");
});

test("a cursor says so when a channel has had a new ID", async () => {
  const { ana, secret, me, agent, catchUp } = await feedScene(belay);
  for (let n = 0; n < 12; n++) ana.post(secret, `${me} item${n}.`);
  const first = await catchUp();
  secret.changeId();
  await belay.settle();
  expect(first + (await all(agent, { cursor: cursorIn(first) }))).toMatch(/Not covered to its end: .*new ID/);
});

test("a member who withdraws a scope from the feed is taken out of it, and misses nothing", async () => {
  const { feedApp, ana, ben, cy, dm, eng, agent } = await feedScene(belay);
  belay.slack.switches.withdrawnScopesListed = false;
  ben.withdrawScopes(feedApp, "im:history");
  cy.post(dm, "fire drill");
  for (let n = 0; n < 3; n++) {
    ana.post(eng, "chatter");
    await belay.advance(HOUR);
  }
  expect(await all(agent)).toContain("fire drill");
});

test("joining learns the member's old threads, even in a channel that has been quiet", async () => {
  const acme = await belay.addWorkspace({ feed: true });
  const { ana, ben, cy } = acme.people;
  const { random } = acme.channels;
  await acme.joinFeed(ana);
  await belay.settle();
  const root = cy.post(random, "question");
  ben.reply(root, "my answer");
  await belay.advance(15 * DAY);
  const agent = await acme.connect(ben);
  await acme.joinFeed(ben);
  await belay.settle();
  await belay.advance(2 * DAY);
  cy.reply(root, "fire drill");
  await belay.advance(MINUTE);
  expect(await all(agent)).toContain("fire drill");
});
