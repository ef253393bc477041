import { callTool, DAY, HOUR, loadAgent, MINUTE, toolNamed } from "@belay/core";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { approver, wordsOn } from "../../../support/cards.ts";
import { startBelay, until } from "../../../support/index.ts";
import { addRule, ticketIn } from "../../../support/records.ts";

let belay, patient, acme, ben, people, channels;
beforeAll(async () => {
  belay = await startBelay({ waits: "skipped" });
});
afterAll(() => belay.close());

async function setUp(options) {
  acme = await belay.addWorkspace(options);
  ({ people, channels } = acme);
  ben = await acme.connect(people.ben);
}
const ask = (args, caller = ben) => caller.call("ask_on_slack", { question: "Red or blue?", ...args });
const wait = (ticket) => ben.call("slack_wait", { ticket });
const dm = (...others) => acme.team.dm(acme.bot, people.ben, ...others);
const shown = (message) => JSON.stringify(message.json);

/** Asks through a second replica that waits as long as it takes. */
async function askPatiently(args, where = dm) {
  patient = await belay.replica({ waits: "real" });
  const asking = ask(args, await acme.client(ben.bearer, { via: patient }));
  return { question: await until(() => where().all.at(-1)), answer: asking.finally(() => patient.stop()) };
}

describe.each(["http", "socket"])("over %s", (events) => {
  beforeEach(() => setUp({ events }));

  test("the call returns when the member answers in their DM, with who and a link, and the question is settled", async () => {
    const { question, answer } = await askPatiently({});
    expect(shown(question)).toMatch(/Belay question from .*'s agent \(Test client\)/);
    const reply = people.ben.post(dm(), "Blue");
    const { text } = await answer;
    expect(text).toMatch(/ben.* answered tkt_.*Blue/is);
    expect(text).toContain(reply.permalink);
    await belay.settle();
    expect(shown(question)).toContain(`Settled: answered by <@${people.ben.id}>`);
  });

  test("an answer that comes while the gateway is down is found at start; the question is asked once", async () => {
    const ticket = ticketIn(await ask());
    expect(ticketIn(await ask())).toBe(ticket);
    await belay.stop();
    const lost = belay.slack.events.drop({ type: "message" });
    people.ben.reply(dm().all[0], "Red");
    await belay.restart();
    lost.remove();
    await belay.settle();
    expect((await wait(ticket)).text).toContain("Red");
    expect(dm().messages).toHaveLength(1);
  });

  test("a reply that arrives before the question's own post has returned counts", async () => {
    const held = belay.slack.faults.add({ method: "chat.postMessage", kind: "hold" });
    const { question, answer } = await askPatiently({});
    people.ben.reply(question, "Quick");
    await belay.slack.events.idle();
    held.release();
    expect((await answer).text).toContain("Quick");
  });

  test("of two people who answer at once, one wins, and all agree who", async () => {
    const where = () => dm(people.ana, people.cy);
    const { question, answer } = await askPatiently({ to: "@ana, @cy", options: ["Red", "Blue"] }, where);
    await Promise.all([people.ana.press(question, "Red"), people.cy.press(question, "Blue")]);
    const { text } = await answer;
    await belay.settle();
    const [winner, choice] = /ana/i.test(text.split("answered")[0]) ? [people.ana, "Red"] : [people.cy, "Blue"];
    // The other press may follow, as a late reply.
    expect(text.split("\n")[1]).toBe(`  ${choice}`);
    expect(shown(question)).toContain(`answered by <@${winner.id}>`);
    expect(question.buttons).toEqual([]);
  });
});

describe("who can answer", () => {
  beforeEach(() => setUp());

  test("not a bystander, not an app, not the agent as me; a file in the answer is named", async () => {
    const ticket = ticketIn(await ask({ channel: "eng", to: ["@ben"], options: ["Red"] }));
    const [question] = channels.eng.all;
    expect(question.text).toContain(`<@${people.ben.id}>`);
    people.cy.reply(question, "bystander");
    await people.cy.press(question, "Red");
    people.ben.post(channels.eng, "not in the thread");
    await ben.call("slack_reply_thread", { channel: question.permalink, text: "myself", as: "me" });
    await belay.advance(6 * MINUTE);
    expect((await wait(ticket)).text).toContain("No answer yet");
    const file = people.ben.shareFile(channels.eng, { name: "plan.txt", content: "x", thread: question }).id;
    await belay.settle();
    expect((await wait(ticket)).text).toContain(file);
  });

  test("anyone in a user group that was asked; a follow-up goes to the same thread and people", async () => {
    const group = acme.team.addGroup({ handle: "oncall", members: [people.ana, people.cy] });
    const first = ticketIn(await ask({ channel: "eng", to: "@oncall" }));
    const [question] = channels.eng.all;
    expect(question.text).toContain(`<!subteam^${group.id}`);
    people.cy.reply(question, "Red");
    await belay.settle();
    expect((await wait(first)).text).toContain(`threadTs ${question.ts}`);
    const second = ticketIn(await ask({ question: "Why?", threadTs: question.ts }));
    expect(question.replies).toHaveLength(2);
    people.ana.reply(question, "Because");
    await belay.settle();
    expect((await wait(second)).text).toMatch(/^(?!.*Red).*Because/s);
  });

  test("with two questions open in a DM, the bot asks once which a plain reply is for", async () => {
    const [one, two] = [ticketIn(await ask()), ticketIn(await ask({ question: "Tea or coffee?" }))];
    belay.slack.events.repeat({ type: "message" });
    people.ben.post(dm(), "Tea");
    await until(() => dm().messages.length === 4);
    await people.ben.press(dm().messages.at(-1), "Tea or coffee?");
    await belay.advance(6 * MINUTE);
    expect((await wait(two)).text).toContain("Tea");
    expect((await wait(one)).text).toContain("No answer yet");
    expect(dm().messages).toHaveLength(4);
  });

  test("a key asks its default person, in its default channel if it has one", async () => {
    expect((await ask({}, await acme.key({ name: "dm", ask: "@ben" }))).text).toContain("No answer yet");
    expect(shown(dm().all[0])).toContain("service key");
    await ask({}, await acme.key({ name: "room", ask: "@ana", askIn: "#eng" }));
    expect(channels.eng.all[0].text).toContain(`<@${people.ana.id}>`);
    const bare = await acme.key({ name: "bare" });
    expect((await ask({}, bare)).text).toContain("no default person");
    expect((await ask({ to: "@cy" }, bare)).text).toContain('Give "channel"');
  });

  test("a held question is asked once approved, and the same ticket leads to its answer", async () => {
    const careful = await acme.connect(people.ben, { approval: "always" });
    const ticket = ticketIn(await ask({ to: "@cy" }, careful));
    await people.ben.press(dm().all[0], "Approve");
    await belay.settle();
    people.cy.post(dm(people.cy), "Green");
    await belay.settle();
    expect((await wait(ticket)).text).toContain("Green");
  });

  test("an answer in a channel is hidden by a rule made since", async () => {
    const ticket = ticketIn(await ask({ channel: "eng" }));
    people.ben.reply(channels.eng.all[0], "Mauve");
    await addRule(belay.core, acme, { channels: "#eng", access: "read" });
    await belay.settle();
    expect(await wait(ticket)).toEqual({ isError: true, text: expect.not.stringContaining("Mauve") });
  });
});

describe("a question's life", () => {
  beforeEach(() => setUp());

  test("it has one reminder, and expires in Slack and for the agent", async () => {
    const ticket = ticketIn(await ask());
    const [question] = dm().all;
    for (let hours = 0; hours < 24; hours += 6) await belay.advance(6 * HOUR);
    expect(question.replies.map(({ text }) => text)).toEqual([expect.stringContaining("Reminder")]);
    expect(shown(question)).toContain("Expired");
    expect(await wait(ticket)).toEqual({ isError: true, text: expect.stringContaining("expired") });
  });

  test.each([
    ["the sweep", "1d", 6 * MINUTE],
    ["the last read", "2m", 2 * MINUTE],
  ])("a lost event is made up for by %s", async (_, expires, later) => {
    const ticket = ticketIn(await ask({ expires }));
    await belay.settle();
    belay.slack.events.drop({ type: "message" });
    people.ben.post(dm(), "Late");
    await belay.advance(later);
    expect((await wait(ticket)).text).toContain("Late");
  });

  test("the sweep waits longer for Slack than a tool call does", async () => {
    const ticket = ticketIn(await ask());
    await belay.settle();
    belay.slack.events.drop({ type: "message" });
    people.ben.post(dm(), "Late");
    const slow = belay.slack.faults.add({ method: "conversations.history", kind: "delay", ms: 1200, probability: 1 });
    await belay.advance(6 * MINUTE);
    slow.remove();
    expect((await wait(ticket)).text).toContain("Late");
  });

  test("a post whose answer was lost is found again, not asked twice", async () => {
    belay.slack.faults.add({ method: "chat.postMessage", kind: "drop", after: true });
    const ticket = ticketIn(await ask());
    people.ben.reply(dm().all[0], "Found");
    await belay.settle();
    expect((await wait(ticket)).text).toContain("Found");
    expect(dm().messages).toHaveLength(1);
  });

  test("it can be cancelled, and then asked again", async () => {
    const ticket = ticketIn(await ask());
    expect((await ben.call("slack_wait", { ticket, cancel: true })).text).toContain("cancelled");
    await belay.settle();
    expect(shown(dm().all[0])).toContain("Withdrawn");
    expect(ticketIn(await ask())).not.toBe(ticket);
  });

  test("open questions are capped for a connection and for a person", async () => {
    const flood = async (count) => {
      const agent = await loadAgent(belay.core, acme.id, (await acme.grant(people.ben)).connection.id);
      // They take turns at a lock, which on a busy machine outlasts this file's short deadline.
      const unhurried = { detach: true, ms: 30_000 };
      const askOne = (_, n) =>
        callTool(belay.core, agent, toolNamed("ask_on_slack"), { question: `Q${n}?` }, unhurried);
      const results = await Promise.all(Array.from({ length: count }, askOne));
      return results.filter(({ isError }) => isError).map(({ content }) => content[0].text);
    };
    expect(await flood(11)).toEqual([expect.stringContaining("already has 10 open questions")]);
    expect(await flood(10)).toEqual([]);
    expect(await flood(1)).toEqual([expect.stringContaining("already has 20 open questions")]);
    expect(dm().all).toHaveLength(20);
    await belay.advance(2 * DAY);
  });

  test.each([
    [{ question: " " }, "empty"],
    [{ question: "x".repeat(3001) }, "limit is 3000"],
    [{ to: "@nobody" }, "nobody"],
    [{ to: "@oli" }, "outside this workspace"],
    [{ expires: "8d" }, "a week"],
    [{ channel: "random" }, "/invite"],
    [{ channel: "partners" }, "outside this workspace"],
  ])("bad question %# names the fix and posts nothing", async (args, fix) => {
    belay.slack.calls.reset();
    const given = args.to === "@oli" ? { to: people.oli.id } : args;
    expect(await ask(given)).toEqual({ isError: true, text: expect.stringContaining(fix) });
    expect(belay.slack.calls.count("chat.postMessage", acme.team)).toBe(0);
  });

  test("with no bot, it says who can add one", async () => {
    await acme.bot.revoke(acme.app);
    await belay.settle();
    expect((await ask()).text).toMatch(/bot.*\/settings/);
  });
});

describe("waiting on a thread", () => {
  beforeEach(() => setUp());
  const watch = (message) => ben.call("slack_wait", { channel: message.permalink });

  test("counts people's replies since the connection last posted there", async () => {
    const parent = people.ana.post(channels.eng, "parent");
    people.ana.reply(parent, "before");
    await ben.call("slack_reply_thread", { channel: parent.permalink, text: "mine", as: "me" });
    people.cy.reply(parent, "after one");
    people.ana.reply(parent, "after two");
    await belay.settle();
    expect((await watch(parent)).text).toMatch(/^(?!.*(before|mine)).*after one.*after two/s);
  });

  test("where it has not posted, waits for the next reply on one ticket", async () => {
    const parent = people.ana.post(channels.eng, "parent");
    people.ana.reply(parent, "old");
    const ticket = ticketIn(await watch(parent));
    expect(ticketIn(await watch(parent))).toBe(ticket);
    people.cy.reply(parent, "new");
    await belay.settle();
    expect((await wait(ticket)).text).toMatch(/^(?!.*: old).*: new/s);
    expect((await watch(people.ana.post(channels.random, "no bot"))).text).toContain("/invite");
  });
});

test("no edit of a question or of its approval card holds a link that the agent wrote", async () => {
  await setUp();
  const question =
    "See [the **plan**](https://a.test/?q=1), <https://b.test>, c.com/private or ![](https://d.test/x.png)";
  const options = ["https://e.test", "No"];
  const cancelled = ticketIn(await ask({ question, options }));
  const [own] = dm().messages;
  expect(shown(own)).toContain('"type":"link"');
  await ben.call("slack_wait", { ticket: cancelled, cancel: true });

  // This one is edited while it is still open.
  const careful = await acme.connect(people.ben, { approval: "always" });
  const both = { question, options, to: ["@ana", "@cy"], need: "all" };
  await approver(acme, people.ben).answer("Approve", () => ask(both, careful));
  const group = await until(() => dm(people.ana, people.cy).messages[0]);
  await belay.settle();
  for (const person of [people.ana, people.cy]) {
    await person.press(group, "https://e.test");
    await belay.settle();
  }

  const edits = belay.slack.calls.of("chat.update").filter(({ workspace }) => workspace === acme.team.id);
  expect(new Set(edits.map(({ args }) => args.ts)).size).toBe(3);
  for (const { args } of edits) {
    // Slack makes links in the fallback text, in Markdown and in mrkdwn, even of a bare domain.
    const live = [args.text];
    JSON.parse(typeof args.blocks === "string" ? args.blocks : JSON.stringify(args.blocks), (_, node) => {
      if (["markdown", "mrkdwn"].includes(node?.type)) live.push(node.text);
      if (node?.url) live.push(node.url);
      return node;
    });
    expect(live.join()).not.toMatch(/[a-e]\.(test|com)\b(?<!slack\.com)/);
  }
  expect(wordsOn(own)).toMatch(/the plan \(https:..a\.test.\?q=1\).*c\.com.private.*Withdrawn/s);
});
