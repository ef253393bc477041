import { changeSettings, decideWrite } from "@belay/core";
import { tickets } from "@belay/db";
import { eq } from "drizzle-orm";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { contentOf, getTicket } from "../../../../packages/core/src/calls/tickets/store.ts";
import { startBelay } from "../../../support/index.ts";
import { receiptIn, ticketIn } from "../../../support/records.ts";

let belay, quick, acme, ben, careful, people, channels;
beforeAll(async () => {
  belay = await startBelay();
  quick = await belay.replica({ waits: "skipped" });
});
beforeEach(async () => {
  acme = await belay.addWorkspace();
  ({ people, channels } = acme);
  ben = await acme.connect(people.ben);
  careful = await acme.connect(people.ben, { approval: "risky", via: quick });
});
afterAll(() => belay.close());

const texts = (channel = channels.eng) => channel.all.map(({ text }) => text);
async function post(args = {}, channel = channels.eng) {
  const result = await ben.call("slack_post_message", { channel: channel.id, text: "hello", as: "me", ...args });
  return { receipt: receiptIn(result), message: channel.all.at(-1) };
}
async function approve(ticket, text) {
  await decideWrite(belay.core, await acme.row(), people.ben.id, ticket, { choice: "approve", text });
  await belay.settle();
  return careful.call("slack_wait", { ticket });
}
const CHANGES = {
  edited: (message) => people.ben.edit(message, message.text === "by hand" ? "by hand again" : "by hand"),
  replies: (message) => people.cy.reply(message, "good point"),
};

describe("an undo", () => {
  test.each(["edited", "replies"])("is refused in mode never, and otherwise held: %s", async (change) => {
    const { receipt, message } = await post();
    CHANGES[change](message);
    const before = texts();
    expect((await ben.call("slack_undo", { receipt })).text).toMatch(new RegExp(`Refused.*${change}.*/activity`));
    const held = await careful.call("slack_undo", { receipt });
    expect(held.text).toMatch(/Held for approval \(.*delete/);
    expect(JSON.stringify(acme.team.dm(acme.bot, people.ben).messages.at(-1).json)).toContain(change);
    expect(texts()).toEqual(before);
    expect((await approve(ticketIn(held))).text).toContain("deleted the message");
    expect(texts()).not.toContain(before[0]);
  });

  test("goes ahead over Belay's own edits and replies, and leaves only what was changed", async () => {
    for (const as of ["me", "bot"]) {
      const channel = (await post({ as })).message.permalink;
      await ben.call("slack_edit_message", { channel, text: "by Belay" });
      await ben.call("slack_reply_thread", { channel, text: "more", as: "bot" });
    }
    const { message } = await post({ text: "kept" });
    await ben.call("slack_edit_message", { channel: message.permalink, text: "by Belay" });
    CHANGES.edited(message);
    expect((await ben.call("slack_undo", { since: "10m" })).text).toContain("Took back 6");
    expect(texts()).toEqual(["by hand"]);
  });

  test.each(["edited", "replies"])("counts a change made while it was held: %s", async (change) => {
    const { receipt, message } = await post();
    CHANGES[change](message);
    const held = await careful.call("slack_undo", { receipt });
    CHANGES[change](message);
    expect((await approve(ticketIn(held))).text).toContain("changed while");
    expect(message.json.subtype).toBeUndefined();
    expect(channels.eng.all).toContain(message);
  });

  test("says that it did not check a message that the bot cannot read, but not when Slack is down", async () => {
    const { receipt } = await post({ as: "bot" }, channels.random);
    expect((await ben.call("slack_undo", { receipt })).text).toMatch(/deleted the message.*not checked/);
    const other = await post();
    belay.slack.faults.add({ method: "conversations.replies", kind: "error", error: "internal_error", times: 20 });
    expect((await ben.call("slack_undo", { receipt: other.receipt })).isError).toBe(true);
    belay.slack.faults.clear();
    expect([texts(), texts(channels.random)]).toEqual([["hello"], []]);
  });

  test("of an upload removes its comment, unless someone has replied", async () => {
    const upload = async (filename) => {
      const args = { channel: "eng", filename, content: "x", comment: "See this", as: "bot" };
      return { receipt: receiptIn(await ben.call("slack_upload_file", args)) };
    };
    expect((await ben.call("slack_undo", await upload("a.txt"))).text).toContain("deleted the file and its message");
    expect(channels.eng.all).toEqual([]);
    const second = await upload("b.txt");
    CHANGES.replies(channels.eng.all[0]);
    expect((await ben.call("slack_undo", second)).text).toMatch(/Refused.*replies/);
  });

  test("from the console asks the person to confirm only when the message has changed", async () => {
    const { header } = await acme.session(people.ben);
    const press = ({ receipt }, form = {}) =>
      fetch(`${belay.url}/w/${acme.slug}/activity/${receipt}/undo`, {
        method: "POST",
        headers: { cookie: header, origin: belay.url },
        body: new URLSearchParams(form),
        redirect: "manual",
      }).then((response) => response.headers.get("location") ?? response.text());
    const tokenIn = (page) => ({ confirmed: /name="confirmed" value="([^"]+)"/.exec(page)[1] });
    const [first, second] = [await post(), await post({ text: "second" })];
    await changeSettings(belay.core, await acme.operator(), { loosestApproval: "always" });
    expect(await press(first)).toMatch(/\/activity$/);
    CHANGES.edited(second.message);
    const asked = await press(second);
    expect([asked, texts()]).toEqual([expect.stringContaining("was edited in Slack"), ["by hand"]]);
    people.ben.edit(second.message, "by hand again");
    const askedAgain = await press(second, tokenIn(asked));
    expect(texts()).toEqual(["by hand again"]);
    await press(second, tokenIn(askedAgain));
    expect(acme.team.dm(acme.bot, people.ben).messages).toEqual([]);
    expect(texts()).toEqual([]);
  });
});

describe("an approved edit", () => {
  const edit = async (message) =>
    ticketIn(await careful.call("slack_edit_message", { channel: message.permalink, text: "by the agent" }));

  /** Release 0.1.0 did not note the message's last edit in the plan. */
  async function asReleased(id) {
    const held = await contentOf(belay.core, await getTicket(belay.core, acme.id, id));
    const plan = { ...held.plan, editedTs: undefined };
    const content = await belay.core.vault.seal(tickets.content, id, JSON.stringify({ ...held, plan }));
    await belay.core.db.update(tickets).set({ content }).where(eq(tickets.id, id));
  }

  test.each([false, true])("replaces an older edit by hand, and not a newer one (0.1.0 plan: %s)", async (old) => {
    const { message } = await post();
    people.ben.edit(message, "older");
    await belay.advance(2000);
    const first = await edit(message);
    if (old) await asReleased(first);
    await approve(first);
    expect(texts()).toEqual(["by the agent"]);

    const typed = people.ben.post(channels.eng, "typed");
    const second = await edit(typed);
    if (old) await asReleased(second);
    people.ben.edit(typed, "newer");
    expect(await approve(second)).toEqual({ isError: true, text: expect.stringContaining("edited in Slack while") });
    expect(typed.text).toBe("newer");
  });
});

test.each([false, true])("an approver's text is told on a repeat too (outcome unknown: %s)", async (unknown) => {
  const args = { channel: "eng", text: "hello", as: "me" };
  const ticket = ticketIn(await careful.call("slack_post_message", args));
  await belay.settle();
  if (unknown) belay.slack.faults.add({ method: "chat.postMessage", kind: "drop", after: true });
  for (const result of [await approve(ticket, "good morning"), await careful.call("slack_post_message", args)]) {
    expect(result).toEqual({ isError: unknown, text: expect.stringMatching(/changed the text to.*good morning/s) });
  }
  expect(texts()).toEqual(["good morning"]);
});
