import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startBelay } from "../../../support/index.ts";

let belay, acme, ben, people;
beforeAll(async () => {
  belay = await startBelay({ waits: "skipped" });
  acme = await belay.addWorkspace();
  ({ people } = acme);
  ben = await acme.connect(people.ben);
});
afterAll(() => belay.close());

/** Text that costs about a token a character. */
const dense = (length) => "窯の温度が上がったので、来週の焼成は延期します。".repeat(length).slice(0, length);

async function withinBudget(tool, args) {
  const { text, isError } = await ben.call(tool, args);
  expect(isError, text).toBe(false);
  expect(encode(text).length).toBeLessThan(10_500);
  return text;
}

test("a list of channels with long topics stays within the budget, and names them all", async () => {
  for (let n = 0; n < 200; n++) {
    acme.team.addChannel({ name: `wide-${n}`, members: [people.ben], topic: dense(200) });
  }
  await belay.settle();
  expect((await withinBudget("slack_list_channels", { query: "wide-", limit: 200 })).match(/^#wide-/gm)).toHaveLength(
    200,
  );
});

test("long messages stay within it wherever they are found, and the cut is said", async () => {
  const channel = acme.team.addChannel({ name: "long", members: [people.ana, people.ben] });
  for (let n = 0; n < 45; n++) people.ana.post(channel, `<@${people.ben.id}> sorrel ${n} ${dense(2000)}`);
  await belay.settle();
  expect(await withinBudget("slack_search", { query: "sorrel" })).toContain("[Cut");
  const folded = await withinBudget("slack_catch_up", {});
  expect(await withinBudget("slack_catch_up", { cursor: /cursor (\w+)\]/.exec(folded)[1] })).toContain("sorrel");
  expect(folded).toMatch(/10 of 45.*\[Cut/s);
  expect(await withinBudget("slack_read_messages", { channel: channel.id })).toContain("[More: cursor");
  const forwarded = { tool: "slack_read_channel", arguments: { channel_id: channel.id } };
  expect(await withinBudget("slack_read", forwarded)).toContain("[Cut, with");
});

test("a read since a time names both ends, so that Slack starts from the newest", async () => {
  people.ana.post(acme.channels.eng, "just now");
  expect((await ben.call("slack_read_messages", { channel: "eng", since: "2h" })).text).toContain("just now");
  expect(belay.slack.calls.of("conversations.history").at(-1).args.latest).toMatch(/^\d{10}/);
});
