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

test("with the same words, it is one call too, and needs no allowance", async () => {
  const tickets = Array.from({ length: 6 }, (_, index) => people.cy.post(channels.eng, `Ticket ${index}`));
  const [threadTs, ...also] = tickets.map(({ ts }) => ts);
  await write("Approve", "slack_reply_thread", { channel: "#eng", threadTs, also, text: "Any news?" });
  expect(tickets.map(({ replies }) => replies.length)).toEqual(Array(6).fill(1));
  expect(ben.cards()).toHaveLength(1);
});

test("answering nine people, in DMs and in threads, takes one call and one card", async () => {
  const asked = Array.from({ length: 9 }, (_, index) => {
    const person = acme.team.addPerson({ name: `asker${index}` });
    const channel = index % 2 ? acme.team.dm(people.ben, person) : channels.eng;
    if (channel === channels.eng) channel.add(person);
    const question = person.post(channel, `Question ${index}: could you look at the rollout plan before Thursday?`);
    const text = `Answer ${index}: ${"I have read it, and left two comments on the second step. ".repeat(5).trim()}`;
    return { channel, question, message: { channel: channel.id, threadTs: index % 2 ? undefined : question.ts, text } };
  });
  const [first, ...more] = asked.map(({ message }) => message);
  const { shown, result } = await ben.answer("Approve", () =>
    agent.call("slack_reply_thread", { ...first, more, as: "me" }),
  );
  expect(result.text).toMatch(/^\[Sent 9 of 9 messages/);
  expect(ben.cards()).toHaveLength(1);
  for (const { channel, question, message } of asked) {
    expect(shown).toContain(message.text);
    const answers = message.threadTs ? question.replies : channel.messages.slice(1);
    expect(answers.map(({ text }) => text)).toEqual([message.text]);
  }
});

test.each([
  ["Allow here", 3],
  ["Always allow", 1],
])("with %s a day after a private read takes %i prompts, and a quotation is still stopped", async (label, prompts) => {
  const PRIVATE = "we will close the Lisbon office at the end of March";
  const [releases, deploys, support] = ["releases", "deploys", "support"].map((name) =>
    acme.team.addChannel({ name, members: [people.ben, people.cy] }),
  );
  people.ana.post(channels.secret, `Between us, ${PRIVATE}.`);
  expect((await agent.call("slack_read_messages", { channel: "#secret" })).text).toContain(PRIVATE);

  await write(label, "slack_post_message", { channel: "#eng", text: "Shall we meet on Monday?", draft: true });
  await write(label, "slack_post_message", { channel: "#general", also: ["#eng", "#releases"], text: "2.4 is out" });
  await keepProgress(label, deploys);
  await nudge(label, support, 5);
  await write(label, "slack_post_message", { channel: "me", text: "Book the room" });
  await write(label, "slack_post_message", { channel: "me", text: "Send the notes", at: "tomorrow 9am" });
  expect(ben.cards()).toHaveLength(prompts);
  for (const channel of [channels.general, channels.eng, releases])
    expect(channel.messages.map(({ text }) => text)).toEqual(["2.4 is out"]);

  const leak = { channel: "#eng", text: `I hear that ${PRIVATE}!`, as: "me" };
  const { shown, result } = await ben.answer("Reject", () => agent.call("slack_post_message", leak));
  expect(shown).toContain(`Repeated from #secret\n${PRIVATE}`);
  expect(shown).not.toMatch(/Allow here|Always allow/);
  expect([result.isError, channels.eng.messages.length]).toEqual([true, 1]);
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
