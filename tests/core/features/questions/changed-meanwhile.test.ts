import { DAY, MINUTE } from "@belay/core";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { approver, wordsOn } from "../../../support/cards.ts";
import { startBelay } from "../../../support/index.ts";
import { ledgerOf, ticketIn } from "../../../support/records.ts";

let belay, acme, agent, ana, ben, cy, eng;
beforeAll(async () => {
  belay = await startBelay({ waits: "skipped" });
});
beforeEach(async () => {
  acme = await belay.addWorkspace();
  ({ ana, ben, cy } = acme.people);
  ({ eng } = acme.channels);
  agent = await acme.connect(ben, { approval: "risky" });
});
afterAll(() => belay.close());

const ask = async (args) =>
  ticketIn(await agent.call("ask_on_slack", { question: "Deploy?", options: ["Yes", "No"], ...args }));
async function reportOf(ticket) {
  await belay.settle();
  return (await agent.call("slack_wait", { ticket })).text;
}

describe.for(["presses", "types"])("when the last person %s Yes, an earlier Yes", (how) => {
  let ticket, question, yes;
  beforeEach(async () => {
    ticket = await ask({ channel: "eng", to: ["@ana", "@cy"], need: "all" });
    question = eng.messages.at(-1);
    yes = ana.reply(question, "Yes");
    await belay.settle();
  });
  const cyAgrees = () => (how === "presses" ? cy.press(question, "Yes") : cy.reply(question, "Yes"));

  test("that was edited to No is a No", async () => {
    ana.edit(yes, "No");
    await cyAgrees();
    expect(await reportOf(ticket)).toMatch(/Not agreed.*ana answered.*\n {2}No\n/s);
  });

  test("that was deleted is no answer, and can be given again", async () => {
    ana.delete(yes);
    await cyAgrees();
    expect(await reportOf(ticket)).toContain("Only 1 of 2 have answered. No answer from ana.");
    await ana.press(question, "Yes");
    expect(await reportOf(ticket)).toContain("All 2 answered, and chose the same option");
  });
});

test.for([true, false])("an agent's edit of its member's reply is not their word: heard before %s", async (heard) => {
  const ticket = await ask({ channel: "eng", to: ["@ana", "@cy"], need: "all" });
  const question = eng.messages.at(-1);
  const anas = await acme.connect(ana, { approval: "never" });
  const lost = heard ? undefined : belay.slack.events.drop({ type: "message" });
  const no = ana.reply(question, "No");
  await belay.settle();
  lost?.remove();
  await anas.call("slack_edit_message", { channel: no.permalink, text: "Yes" });
  cy.reply(question, "Yes");
  const report = await reportOf(ticket);
  expect(report).toContain("No answer from ana");
  expect(report).not.toMatch(/ana \(.*: Yes/);
});

test("in a group DM, a yes after something that another person said is not taken for the answer", async () => {
  const ticket = await ask({ to: ["@cy"] });
  const group = acme.team.dm(acme.bot, ben, cy);
  ben.post(group, "Cy, lunch at one?");
  cy.post(group, "yes");
  expect(await reportOf(ticket)).not.toContain("cy answered");
  expect(group.messages.at(-1).buttons.length).toBeGreaterThan(0);
});

test("a private message that a member forwards as their answer is private text", async () => {
  const text = "the board has agreed to buy the Leeds office for nine million next quarter";
  const ticket = await ask({ options: undefined });
  const { ts, permalink } = ana.post(acme.channels.secret, text);
  const forward = { is_share: true, channel_id: acme.channels.secret.id, ts, from_url: permalink, text };
  ben.reply(acme.team.dm(acme.bot, ben).messages.at(-1), { text: "see this", attachments: [forward] });
  expect(await reportOf(ticket)).toContain("Leeds");
  await agent.call("slack_post_message", { channel: "eng", text, as: "bot" });
  expect(eng.messages).toEqual([]);
  expect(wordsOn(approver(acme, ben).cards()[0])).toContain("repeats words from a private conversation");
});

test.for([
  [true, "ok"],
  [false, "failed"],
])(
  "a question whose post lost its answer is unknown in the ledger, until it is found: %s",
  async ([after, outcome]) => {
    const outcomeNow = async () => (await ledgerOf(belay.core, acme.id)).find(({ kind }) => kind === "write").outcome;
    belay.slack.faults.add({ method: "chat.postMessage", kind: "drop", after });
    await ask({ channel: "eng", to: ["@ana"] });
    expect(await outcomeNow()).toBe("unknown");
    await belay.advance(2 * MINUTE);
    expect(await outcomeNow()).toBe(outcome);
  },
);

test("no reminder goes to a channel that has since been shared with outsiders", async () => {
  await ask({ channel: "eng", to: ["@ana"] });
  eng.share();
  await belay.advance(DAY / 2 + MINUTE);
  expect(eng.messages.at(-1).replies).toEqual([]);
});
