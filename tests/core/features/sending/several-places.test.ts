import { HOUR } from "@belay/core";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { approver } from "../../../support/cards.ts";
import { startBelay } from "../../../support/index.ts";
import { addRule } from "../../../support/records.ts";

let belay, acme, ben;
beforeAll(async () => {
  belay = await startBelay();
});
afterAll(() => belay.close());
beforeEach(async () => {
  acme = await belay.addWorkspace();
  ben = await acme.connect(acme.people.ben);
});

const post = (more = {}) =>
  ben.call("slack_post_message", { channel: "general", also: ["eng", "random"], text: "hi", as: "bot", ...more });
const counts = () => ["general", "eng", "random"].map((name) => acme.channels[name].all.length);

test("a place that is refused or unknown stops the whole call, and is named", async () => {
  await addRule(belay.core, acme, { channels: "#random", access: "write" });
  for (const place of ["random", "partners", "nowhere"]) {
    const { text, isError } = await post({ also: ["eng", place] });
    expect([isError, text]).toEqual([
      true,
      expect.stringContaining(`Nothing was sent anywhere, because of "${place}"`),
    ]);
  }
  expect((await post({ also: Array(10).fill("eng") })).text).toContain("9 places at most");
  expect(counts()).toEqual([0, 0, 0]);
});

test("a place gets it once, however it is spelled and however many calls race", async () => {
  const also = ["#ENG", acme.channels.eng.id, "#general", "random"];
  await Promise.all([post({ also }), post({ also }), post({ also: ["random"] })]);
  expect(counts()).toEqual([1, 1, 1]);
});

test("a retry sends only where it certainly failed", async () => {
  const { eng, random } = acme.channels;
  belay.slack.faults.add({ kind: "error", error: "restricted_action", method: "chat.postMessage", channel: eng });
  belay.slack.faults.add({ kind: "drop", after: true, method: "chat.postMessage", channel: random });
  const first = await post();
  expect(first.isError).toBe(true);
  expect(first.text).toMatch(/Sent to 1 of 3 places.*In #eng:\] \[Failed.*In #random:\] \[Outcome unknown/s);
  expect(counts()).toEqual([1, 0, 1]);
  expect((await post()).text).toContain("Sent to 2 of 3 places");
  expect(counts()).toEqual([1, 1, 1]);
});

test("a retry that waits long for its approval still sends only where it failed", async () => {
  ben = await acme.connect(acme.people.ben, { approval: "always" });
  const cards = approver(acme, acme.people.ben);
  const channel = acme.channels.eng;
  belay.slack.faults.add({ kind: "error", error: "restricted_action", method: "chat.postMessage", channel });
  await cards.answer("Approve", post);
  expect(counts()).toEqual([1, 0, 1]);
  const { card, result } = await cards.watch(post);
  await belay.advance(HOUR / 2);
  await acme.people.ben.press(card, "Approve");
  await result;
  expect(counts()).toEqual([1, 1, 1]);
});

test("when every place fails, nothing was done", async () => {
  belay.slack.faults.add({ kind: "error", error: "is_archived", method: "chat.postMessage", times: 3 });
  expect((await post()).text).toMatch(/^\[Failed, as bot; nothing was done\]/);
});

test("one place can be undone alone and sent again, and a span of time takes each back once", async () => {
  const receipt = /#eng \((rcp_\w+)\)/.exec((await post()).text)[1];
  await ben.call("slack_undo", { receipt });
  expect(counts()).toEqual([1, 0, 1]);
  await post();
  expect(counts()).toEqual([1, 1, 1]);
  expect((await ben.call("slack_undo", { since: "10m" })).text).toMatch(/^\[Took back 3\. /);
  expect(counts()).toEqual([0, 0, 0]);
});

test("the same words go out again once something else was said there, unless they have a key", async () => {
  for (const more of [
    {},
    { text: "bye" },
    {},
    { text: "keyed", key: "k" },
    { text: "later" },
    { text: "keyed", key: "k" },
  ]) {
    await post(more);
    await belay.advance(1000);
  }
  expect(acme.channels.eng.all.map(({ text }) => text)).toEqual(["hi", "bye", "hi", "keyed", "later"]);
});

test("each place of a scheduled message is cancelled by the one undo", async () => {
  const { text } = await post({ at: "2h" });
  expect(acme.team.scheduled).toHaveLength(3);
  await ben.call("slack_undo", { receipt: /receipt (rcp_\w+)/.exec(text)[1] });
  expect(acme.team.scheduled).toEqual([]);
});
