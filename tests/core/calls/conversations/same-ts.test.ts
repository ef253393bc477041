import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { wordsOn } from "../../../support/cards.ts";
import { startBelay } from "../../../support/index.ts";

// A ts is unique only within its conversation.
let belay, acme, ben, twins;
beforeAll(async () => {
  belay = await startBelay({ waits: "skipped" });
});
afterAll(() => belay.close());
beforeEach(async () => {
  acme = await belay.addWorkspace();
  ben = await acme.connect(acme.people.ben);
  const at = belay.now() - 5000;
  const texts = {
    eng: "walnut prices are on the agenda for the whole of next week",
    secret: "walnut supplier is being sued by the board and nobody may know",
  };
  twins = Object.entries(texts).map(([name, text]) =>
    acme.people.cy.post(acme.channels[name], { text: `<@${acme.people.ben.id}> ${text}`, at }),
  );
  expect(twins[0].ts).toBe(twins[1].ts);
});

test.each([
  ["slack_search", { query: "walnut" }],
  ["slack_catch_up", {}],
])("%s shows both", async (tool, args) => {
  expect((await ben.call(tool, args)).text).toMatch(/(prices.*supplier)|(supplier.*prices)/s);
});

test("each of the two threads gets its reply", async () => {
  const [{ ts: threadTs }, { permalink }] = twins;
  await ben.call("slack_reply_thread", { channel: "#eng", threadTs, also: [permalink], text: "Seen", as: "bot" });
  expect(twins.map(({ replies }) => replies.length)).toEqual([1, 1]);
});

test("the private one is known as private when both come in one result", async () => {
  const careful = await acme.connect(acme.people.ben, { approval: "risky" });
  await careful.call("slack_catch_up", {});
  const text = "the walnut supplier is being sued by the board and nobody may know";
  await careful.call("slack_post_message", { channel: "#general", text, as: "bot" });
  expect(wordsOn(acme.team.dm(acme.bot, acme.people.ben).messages.at(-1))).toContain("Repeated from #secret");
});

test("a follow-up question by a ts that fits two threads asks which is meant", async () => {
  for (const { permalink } of twins) await ben.call("ask_on_slack", { question: "Sure?", channel: permalink });
  const { text, isError } = await ben.call("ask_on_slack", { question: "Really?", threadTs: twins[0].ts });
  expect([isError, text]).toEqual([true, expect.stringContaining('Give "channel" too')]);
  expect(twins.map(({ replies }) => replies.length)).toEqual([1, 1]);
});

test("a follow-up question by a link goes to that link's thread", async () => {
  for (const { permalink } of twins) await ben.call("ask_on_slack", { question: "Sure?", channel: permalink });
  await ben.call("ask_on_slack", { question: "Really?", threadTs: twins[0].permalink });
  expect(twins.map(({ replies }) => replies.length)).toEqual([2, 1]);
});
