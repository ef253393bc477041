import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { approver } from "../support/cards.ts";
import { startBelay, until } from "../support/index.ts";

let belay, acme, agent, ben, people, channels;
beforeAll(async () => {
  belay = await startBelay();
});
beforeEach(async () => {
  acme = await belay.addWorkspace();
  ({ people, channels } = acme);
  agent = await acme.connect(people.ben, { level: "send", approval: "risky" });
  ben = approver(acme, people.ben);
});
afterAll(() => belay.close());

/** Does one write, and presses `label` if a card comes. */
async function write(label, tool, args) {
  const { result } = await ben.answer(label, () => agent.call(tool, { as: "me", ...args }));
  expect(result.isError, result.text).toBe(false);
}

async function keepProgress(label, channel) {
  await write(label, "slack_post_message", { channel: channel.id, text: "Migrating: 0 of 5" });
  const message = channel.messages.at(-1);
  for (let step = 1; step <= 5; step++)
    await write(label, "slack_edit_message", { channel: message.permalink, text: `Migrating: ${step} of 5` });
  expect(message.text).toBe("Migrating: 5 of 5");
}

async function nudge(label, channel, count) {
  const tickets = Array.from({ length: count }, (_, index) => people.cy.post(channel, `Ticket ${index}`));
  for (const { permalink } of tickets)
    await write(label, "slack_reply_thread", { channel: permalink, text: "Any news?" });
  expect(tickets.map(({ replies }) => replies.length)).toEqual(Array(count).fill(1));
}

test("keeping one progress message up to date takes one prompt", async () => {
  await keepProgress("Allow here", channels.eng);
  expect(ben.cards()).toHaveLength(1);
});

test("nudging six tickets, each in its thread, takes one prompt", async () => {
  await nudge("Allow here", channels.eng, 6);
  expect(ben.cards()).toHaveLength(1);
});

test.each([
  ["Yes", /^\[All 2 answered, and chose the same option\.\].*Yes.*Yes/s],
  ["No", /^\[Not agreed: the answers differ.*Yes.*No/s],
])("one call tells CI whether two people agree, when the second says %s", async (second, told) => {
  const question = { question: "Deploy?", options: ["Yes", "No"], to: ["@ana", "@cy"], channel: "#eng", need: "all" };
  const result = (await acme.key()).call("ask_on_slack", question);
  const message = await until(() => channels.eng.messages[0]);
  await people.ana.press(message, "Yes");
  await belay.settle();
  await people.cy.press(message, second);
  expect((await result).text).toMatch(told);
});
