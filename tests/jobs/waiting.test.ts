import { afterAll, beforeAll, expect, test } from "vitest";
import { startBelay, until } from "../support/index.ts";
import { startWait } from "../support/start-wait.ts";

let belay;
beforeAll(async () => {
  belay = await startBelay();
});
afterAll(() => belay.close());

test("wait until the deploy bot posts: 1 wait, on another replica", async () => {
  const acme = await belay.addWorkspace();
  const { eng } = acme.channels;
  const deployer = acme.team.install(acme.team.addApp({ name: "deploybot" }));
  eng.add(deployer);
  deployer.post(eng, "Deployed build 41");
  await belay.settle();
  const ci = await acme.key({ level: "read", channels: "#eng", via: await belay.replica() });

  const { result } = await startWait(ci, { channel: "#eng", from: "deploybot", contains: "deployed" });
  acme.people.ana.post(eng, "Is it deployed yet?");
  deployer.post(eng, "Building 42");
  const post = deployer.post(eng, "Deployed build 42");
  const { text } = await result;
  expect(text).toContain(post.permalink);
  expect(text).toMatch(/\(bot\): Deployed build 42/);
  expect(text).not.toMatch(/build 41|yet\?|Building/);
});

test("handle a mention of the bot: 1 wait, which brings its thread and where to reply", async () => {
  const acme = await belay.addWorkspace();
  const { ana, cy } = acme.people;
  const agent = await acme.key({ channels: "#eng" });
  const alert = ana.post(acme.channels.eng, "Checkout is returning 500s");

  const { result } = await startWait(agent, { mentions: true });
  const mention = cy.reply(alert, `<@${acme.bot.id}> can you look?`);
  const { text } = await result;
  expect(text).toMatch(/can you look\?.*only context.*Checkout is returning 500s/s);
  await until(() => mention.json.reactions?.some(({ name }) => name === "eyes"));

  const [, channel, threadTs] = /Mention in (#\S+) \w+, threadTs ([\d.]+)/.exec(text);
  await agent.call("slack_reply_thread", { channel, threadTs, text: "On it" });
  expect(alert.replies.at(-1).text).toContain("On it");
});
