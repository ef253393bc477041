import { callTool, DAY, HOUR, loadAgent, MINUTE, toolNamed, updateWorkspace } from "@belay/core";
import { tickets } from "@belay/db";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { startBelay, until } from "../../../support/index.ts";
import { addRule, ledgerOf, ticketIn } from "../../../support/records.ts";
import { relayed } from "../relay/relay.ts";

let belay, acme, ben, people, channels;
beforeAll(async () => {
  belay = await startBelay();
});
afterAll(() => belay.close());
beforeEach(async () => {
  belay.slack.switches.pages = "full";
  acme = await belay.addWorkspace();
  ({ people, channels } = acme);
  ben = await acme.connect(people.ben);
});

const QUESTION = { question: "Run the next migration?" };
const YES_NO = { options: ["Yes", "No"] };

/** A call that returns an open ticket at once. */
async function atOnce(tool, args, caller = ben) {
  const agent = await loadAgent(belay.core, acme.id, caller.connection.id);
  const { content } = await callTool(belay.core, agent, toolNamed(tool), args, { detach: true });
  return { text: content.map(({ text }) => text).join("\n") };
}
const ask = async (args = {}) => ticketIn(await atOnce("ask_on_slack", { ...QUESTION, ...args }));
async function report(ticket) {
  await belay.settle();
  return (await atOnce("slack_wait", { ticket })).text;
}
const dm = (...others) => acme.team.dm(acme.bot, people.ben, ...others);
const prompt = (where = dm()) => until(() => where.all.findLast(({ text }) => /your reply answer/.test(text)));
const told = (where, person) => where.ephemerals.filter(({ user }) => user === person).map(({ json }) => json.text);

/** Loses every message event while `act` runs. */
async function unheard(act) {
  await belay.settle();
  const lost = belay.slack.events.drop({ type: "message", times: 100 });
  await act();
  await belay.slack.events.idle();
  lost.remove();
}

describe("the same words again", () => {
  async function answered(args) {
    const ticket = await ask(args);
    people.ben.post(dm(), "Yes");
    await belay.settle();
    return ticket;
  }

  test("are a new question once the answer has reached the agent", async () => {
    const first = await answered();
    expect((await ben.call("slack_wait", { ticket: first })).text).toMatch(/answered.*Yes/s);
    const again = await atOnce("ask_on_slack", QUESTION);
    expect(again.text).toContain("No answer yet");
    expect(ticketIn(again)).not.toBe(first);
  });

  test("get an answer that never reached the agent, and only once", async () => {
    const first = await answered();
    const agent = await loadAgent(belay.core, acme.id, ben.connection.id);
    await callTool(belay.core, agent, toolNamed("slack_wait"), { ticket: first }, { onDelivered() {} });
    expect((await ben.call("ask_on_slack", QUESTION)).text).toMatch(new RegExp(`repeat.*answered ${first}.*Yes`, "s"));
    expect(await ask()).not.toBe(first);
  });

  test("do not get a Yes that was left unread hours ago", async () => {
    const first = await answered();
    await belay.advance(3 * HOUR);
    expect(await ask()).not.toBe(first);
  });

  test("with a key are a retry", async () => {
    const first = await answered({ key: "0042" });
    await ben.call("slack_wait", { ticket: first });
    await belay.advance(HOUR);
    expect((await ben.call("ask_on_slack", { ...QUESTION, key: "0042" })).text).toContain(`answered ${first}`);
    expect(await ask({ key: "0043" })).not.toBe(first);
  });
});

describe("when the bot has said something else since the question", () => {
  async function coffee(args = {}) {
    const cy = await acme.connect(people.cy);
    const tool = args.channel ? "slack_reply_thread" : "slack_post_message";
    const sent = await cy.call(tool, { channel: "@ben", text: "Coffee at ten?", as: "bot", ...args });
    expect(sent.isError, sent.text).toBe(false);
  }

  test("a plain yes settles nothing until its author says that it was for the question", async () => {
    const ticket = await ask();
    await coffee();
    people.ben.post(dm(), "yes");
    expect(await report(ticket)).toContain("No answer yet");
    await people.ben.press(await prompt(), QUESTION.question);
    expect(await report(ticket)).toMatch(/answered.*yes/s);
  });

  test.each(["full", "sparse"])("so too when every event is lost, with %s pages", async (pages) => {
    belay.slack.switches.pages = pages;
    const ticket = await ask();
    await unheard(async () => {
      await coffee();
      people.ben.post(dm(), "yes");
    });
    await belay.advance(6 * MINUTE);
    expect(await report(ticket)).toContain("No answer yet");
    const which = await prompt();
    await people.ben.press(which, "Something else");
    await until(() => which.buttons.length === 0);
    await belay.advance(DAY);
    expect(await report(ticket)).toContain("expired");
    expect(dm().messages).toHaveLength(4);
  });

  test("an approval card counts", async () => {
    const ticket = await ask();
    const careful = await acme.connect(people.ben, { approval: "always" });
    await atOnce("slack_post_message", { channel: "#eng", text: "hi", as: "me" }, careful);
    people.ben.post(dm(), "yes");
    expect(await report(ticket)).toContain("No answer yet");
    await prompt();
  });

  test("so does the bot's reply in an older thread of the DM", async () => {
    const older = people.ben.post(dm(), "hello");
    const ticket = await ask();
    await ben.call("slack_reply_thread", { channel: older.permalink, text: "Coffee at ten?", as: "bot" });
    people.ben.post(dm(), "yes");
    expect(await report(ticket)).toContain("No answer yet");
    await prompt();
  });

  test("and, for a reply in the question's thread, only what it said in that thread", async () => {
    const [inDm, inChannel] = [await ask(), await ask({ channel: "#eng" })];
    const [question] = channels.eng.all;
    await coffee();
    await coffee({ channel: question.permalink });
    people.ben.reply(dm().all[0], "yes");
    people.ben.reply(question, "yes");
    expect(await report(inDm)).toContain("answered");
    expect(await report(inChannel)).toContain("No answer yet");
    await prompt(channels.eng);
  });

  test("the question's reminder and the bot's prompts do not count", async () => {
    const [first, second] = [await ask({ question: "Tea?" }), await ask()];
    const question = dm().messages[1];
    await unheard(() => belay.advance(13 * HOUR));
    expect(question.replies).toHaveLength(1);
    people.ben.post(dm(), "green");
    const which = await prompt();
    await people.ben.press(which, "Tea?");
    await until(() => which.buttons.length === 0);
    people.ben.post(dm(), "go ahead");
    expect(await report(first)).toContain("green");
    expect(await report(second)).toMatch(/^(?!.*green).*answered.*go ahead/s);
  });

  test("while Slack will not say what the bot said, nothing is settled, and nothing is lost", async () => {
    const ticket = await ask();
    await belay.settle();
    const down = belay.slack.faults.add({ method: "conversations.history", kind: "error", probability: 1 });
    people.ben.post(dm(), "yes");
    expect(await report(ticket)).toContain("No answer yet");
    down.remove();
    await belay.advance(MINUTE);
    expect(await report(ticket)).toContain("answered");
  });
});

describe("a question with options", () => {
  test("stays open at a remark, which wakes the agent once", async () => {
    const args = { ...QUESTION, ...YES_NO };
    const asking = ben.call("ask_on_slack", args);
    const question = await until(() => dm().all[0]);
    people.ben.post(dm(), "one sec");
    const woken = await asking;
    expect(woken.text).toMatch(/No answer yet.*remark.*one sec/s);
    await belay.advance(6 * MINUTE);
    expect(question.buttons).toHaveLength(2);
    expect(JSON.stringify(await belay.core.db.select().from(tickets))).not.toContain("one sec");

    const repeat = ben.call("ask_on_slack", args);
    await until(async () => (await ledgerOf(belay.core, acme.id)).some(({ outcome }) => outcome === "repeat"));
    await people.ben.press(question, "No");
    expect((await repeat).text).toMatch(new RegExp(`answered ${ticketIn(woken)}[^\\n]*\\n {2}No\\n`));
    expect(dm().messages).toHaveLength(2);
  });

  test("takes an option as people type it", async () => {
    const options = ["Yes", "Ship & tag", "C", "C++", "example.com"];
    for (const [typed, option] of [
      [" yes. ", "Yes"],
      ["*YES!!*", "Yes"],
      [`<@${acme.bot.id}> yes`, "Yes"],
      ["ship  &amp; tag", "Ship & tag"],
      ["c++", "C++"],
      ["<http://example.com|example.com>", "example.com"],
      ["C#"],
      ["yes?"],
      ["~yes~"],
      ["yes, but not today"],
    ]) {
      const ticket = await ask({ options, question: typed.length + String(option) + dm().all.length });
      people.ben.reply(dm().messages.at(-1), typed);
      const text = await report(ticket);
      if (option) expect(text.split("\n").slice(1), typed).toEqual([`  ${option}`]);
      else expect(text, typed).toMatch(/No answer yet.*remark/s);
    }
  });

  test("a remark is recorded as a read, and hidden by a rule", async () => {
    const ticket = await ask({ ...YES_NO, channel: "#secret" });
    people.ben.reply(channels.secret.all[0], "one sec");
    expect(await report(ticket)).toContain("one sec");
    expect((await ledgerOf(belay.core, acme.id)).at(-1)).toMatchObject({
      kind: "read",
      conversations: [channels.secret.id],
    });
    await addRule(belay.core, acme, { channels: channels.secret.id, access: "read" });
    expect(await report(ticket)).toMatch(/^(?!.*one sec).*No answer yet.*rule/s);
  });
});

describe("after someone else has answered", () => {
  test("a typed No and a press reach the agent, and their authors are told", async () => {
    const ticket = await ask({ ...YES_NO, channel: "#eng", to: "@ana, @ben, @cy" });
    const [question] = channels.eng.all;
    const slow = belay.slack.faults.add({ method: "chat.update", kind: "error", probability: 1 });
    await people.ana.press(question, "Yes");
    await people.ana.press(question, "Yes");
    await people.ben.press(question, "No");
    slow.remove();
    belay.slack.events.repeat({ type: "message" });
    people.cy.reply(question, "No, the backup failed");
    people.gus.reply(question, "bystander");
    const text = await report(ticket);
    expect(text).toMatch(/Ana.* answered.*Yes.*Ben.*after.*No.*Cy.*after.*the backup failed/is);
    expect(text.match(/Yes|backup|bystander/g)).toEqual(["Yes", "backup"]);
    for (const person of [people.ben, people.cy]) {
      await until(() => told(channels.eng, person.id).length > 0);
      expect(told(channels.eng, person.id)).toEqual([expect.stringContaining(`settled by <@${people.ana.id}>`)]);
    }
  });

  test("so does a plain No in a group DM, even when the Yes's event was lost", async () => {
    const ticket = await ask({ to: "@ana, @cy" });
    const group = dm(people.ana, people.cy);
    await unheard(() => people.ana.post(group, "Yes"));
    people.cy.post(group, "No");
    expect(await report(ticket)).toMatch(/Ana.* answered.*Yes.*Cy.*after.*No/is);
    await until(() => told(group, people.cy.id).length === 1);
    await belay.advance(HOUR);
    people.cy.post(group, "lunch?");
    expect(await report(ticket)).not.toContain("lunch");
  });

  test("a No that may be for the settled question does not settle another", async () => {
    const to = "@ana, @cy";
    const [, other] = [await ask({ ...YES_NO, to }), await ask({ to, question: "Keep the logs?" })];
    const group = dm(people.ana, people.cy);
    await people.ana.press(group.all[0], "Yes");
    people.cy.post(group, "No");
    expect(await report(other)).toContain("No answer yet");
    await prompt(group);
  });
});

test("the system user's notice is no reply", async () => {
  const parent = people.ana.post(channels.eng, "parent");
  const ticket = ticketIn(await atOnce("slack_wait", { channel: parent.permalink }));
  people.ana.reply(parent, { text: "A reminder was set", user: "USLACK" });
  expect(await report(ticket)).toContain("No answer yet");
});

test("a sweep that Slack fails is soon made again", async () => {
  const ticket = await ask();
  await belay.advance(2 * MINUTE);
  await unheard(() => people.ben.post(dm(), "Late"));
  const down = belay.slack.faults.add({ method: "conversations.history", kind: "error", probability: 1 });
  await belay.advance(4 * MINUTE);
  down.remove();
  await belay.advance(MINUTE);
  expect(await report(ticket)).toContain("Late");
});

describe("a task", () => {
  async function taskClient() {
    const tasks = new TasksClientExtension();
    const options = { versionNegotiation: { mode: "auto" }, extensions: [tasks] };
    const authProvider = { token: async () => ben.bearer };
    await new Client({ name: "t", version: "1" }, options).connect(
      new StreamableHTTPClientTransport(new URL(acme.mcpUrl), { authProvider }),
    );
    return {
      start: async (args) => (await tasks.callTool({ name: "ask_on_slack", arguments: args })).task.taskId,
      async result(id) {
        await belay.settle();
        return (await tasks.waitFor(id)).result.content.map(({ text }) => text).join("\n");
      },
    };
  }

  test("gives its answer though slack_wait is switched off, after which the words are new", async () => {
    const { settings } = await acme.row();
    await updateWorkspace(belay.core, acme.id, { settings: { ...settings, disabledTools: ["slack_wait"] } });
    const { start, result } = await taskClient();
    const task = await start(QUESTION);
    people.ben.post(dm(), "Yes");
    expect(await result(task)).toMatch(/answered.*Yes/s);
    expect(await start(QUESTION)).not.toBe(task);
  });

  test("ends at a remark, and the next one waits for the answer", async () => {
    const { start, result } = await taskClient();
    const first = await start({ ...QUESTION, ...YES_NO });
    people.ben.post(dm(), "one sec");
    expect(await result(first)).toMatch(/No answer yet.*one sec/s);
    const second = await start({ ...QUESTION, ...YES_NO });
    expect(second).not.toBe(first);
    await people.ben.press(dm().all[0], "No");
    expect(await result(second)).toContain("answered");
  });
});

describe("a guest", () => {
  test("is not asked in a public channel that they are not in", async () => {
    const { text } = await atOnce("ask_on_slack", { ...QUESTION, to: "@gus", channel: "#general" });
    expect(text).toMatch(/Failed.*not in that/);
    expect(channels.general.all).toEqual([]);
    expect(await ask({ to: "@gus", channel: "#eng" })).toBeDefined();
  });

  test("is called one on the card for their DM", async () => {
    const careful = await acme.connect(people.ben, { approval: "always" });
    for (const channel of ["@gus", "@cy"])
      await atOnce("slack_post_message", { channel, text: "hi", as: "me" }, careful);
    expect(dm().all.map(({ json }) => /Where: [^"]*, guest\)/.test(JSON.stringify(json)))).toEqual([true, false]);
  });
});

test('"away on" is for the relay, and answers no question that is open in the DM', async () => {
  const { ben, dm, agent } = await relayed(belay, { away: false });
  const asked = agent.call("ask_on_slack", { question: "Which region?" });
  const question = await until(() => dm.messages[0]);
  ben.post(dm, "away on");
  await belay.settle();
  ben.reply(question, "Frankfurt");
  const { text } = await asked;
  expect([text.includes("Frankfurt"), text.includes("away on")]).toEqual([true, false]);
});
