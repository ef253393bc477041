import { changeSettings, decideWrite, HOUR, MINUTE } from "@belay/core";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { approver, wordsOn } from "../../../support/cards.ts";
import { startBelay } from "../../../support/index.ts";
import { ledgerOf, receiptIn, ticketIn } from "../../../support/records.ts";

const DEAL = "the board agreed on Monday to close the Leeds office before spring";
const PAY = "salaries in the design team will be frozen for the whole of next year";

let belay, acme, ben, people, channels, cards;
beforeAll(async () => {
  belay = await startBelay({ waits: "skipped" });
});
beforeEach(async () => {
  acme = await belay.addWorkspace();
  ({ people, channels } = acme);
  ben = await acme.connect(people.ben, { approval: "risky" });
  ({ cards } = approver(acme, people.ben));
  people.ana.post(channels.secret, DEAL);
  people.ana.post(channels.secret, PAY);
});
afterAll(() => belay.close());

const post = (args) => ben.call("slack_post_message", { channel: "general", text: "hello", as: "me", ...args });
const readSecret = () => ben.call("slack_read_messages", { channel: "secret" });
const lastCard = () => wordsOn(cards().at(-1));
const labels = (card) => card.buttons.map(({ label }) => label);
const texts = (channel = channels.general) => channel.all.filter(({ json }) => !json.subtype).map(({ text }) => text);
const isHeld = async (result) => (await result).text.includes("Held for approval");
async function press(label, card = cards().at(-1)) {
  await people.ben.press(card, label);
  await belay.settle();
}
async function approveAs(ticket, text) {
  await decideWrite(belay.core, await acme.row(), people.ben.id, ticket, { choice: "approve", text });
  await belay.settle();
}

describe("a write is put to its approver again", () => {
  test("when its invitation's channel has turned private, though no event said so", async () => {
    const args = { channel: "random", invite: ["@dee"], as: "me" };
    const dee = acme.team.addPerson({ name: "dee" });
    const ticket = ticketIn(await ben.call("slack_manage_channel", args));
    const [first] = cards();
    const approve = first.buttons[0];
    channels.random.makePrivate();
    await press("Approve");
    expect(channels.random.members.has(dee)).toBe(false);
    expect([cards().length, labels(first)]).toEqual([2, []]);
    expect(wordsOn(first)).toContain("asked again");
    expect(lastCard()).toMatch(/#random was a public channel.*now a private channel.*into a private channel/s);

    // A second press on the first card approves nothing, and the agent is led to the new ticket.
    await expect(approveAs(approve.value)).rejects.toMatchObject({ code: "settled" });
    const waiting = await ben.call("slack_wait", { ticket });
    expect(waiting.text).toContain("Held for approval");
    expect(ticketIn(await ben.call("slack_manage_channel", args))).toBe(ticketIn(waiting));

    await press("Approve");
    expect(channels.random.members.has(dee)).toBe(true);
    const receipt = receiptIn(await ben.call("slack_wait", { ticket }));
    expect((await ledgerOf(belay.core, acme.id)).find(({ id }) => id === receipt)).toMatchObject({
      outcome: "ok",
      conversationKinds: ["private"],
      reasons: expect.arrayContaining(["opens_private"]),
    });
  });

  test("when a guest has joined, but not a full member", async () => {
    await readSecret();
    await post({ channel: "random", text: DEAL });
    expect(lastCard()).toContain("3 people");
    channels.random.add(people.gus);
    await press("Approve");
    expect(texts(channels.random)).toEqual([]);
    expect(lastCard()).toMatch(/4 people.*A guest has joined #random: gus/s);
    channels.random.add(acme.team.addPerson({ name: "dee" }));
    await press("Approve");
    expect([cards().length, texts(channels.random)]).toEqual([2, [DEAL]]);
  });

  test("when outsiders have joined the channel of a draft, and a post there is refused", async () => {
    await readSecret();
    await post({ channel: "random", text: DEAL, draft: true });
    const ticket = ticketIn(await post({ channel: "random" }));
    channels.random.share();
    for (const card of cards()) await press("Approve", card);
    expect([channels.random.drafts.size, texts(channels.random)]).toEqual([0, []]);
    expect(lastCard()).toContain("now a public channel shared with outsiders");
    expect((await ben.call("slack_wait", { ticket })).text).toContain("outside this workspace");
  });

  test.each([
    ["as it was", `${DEAL}.`, undefined],
    ["with a letter corrected beside it", `Fyi: ${DEAL}`, `FYI: ${DEAL}`],
    ["with a letter corrected within it", DEAL.replace("close", "clse"), DEAL],
  ])("when it quotes what the agent has read since: %s", async (_, text, edited) => {
    const ticket = ticketIn(await post({ text }));
    await readSecret();
    await approveAs(ticket, edited);
    expect(texts()).toEqual([]);
    expect(lastCard()).toContain("Repeated from #secret");
    await press("Approve");
    expect(texts()).toEqual([edited ?? text]);
    expect((await ben.call("slack_wait", { ticket })).text.includes("changed the text")).toBe(Boolean(edited));
  });

  test("but not for what the approver added, nor for a private read after the words were written", async () => {
    const ticket = ticketIn(await post({ text: "Two things for the design team" }));
    await readSecret();
    await approveAs(ticket, `@here Two things for the design team: ${DEAL}`);
    const quoting = ticketIn(await post({ text: DEAL }));
    await approveAs(quoting, `${DEAL.replace("Monday", "Monday,")}. Also, ${PAY}`);
    expect([cards().length, texts().length]).toEqual([2, 2]);
  });
});

describe("a write that is approved during a pause", () => {
  const pause = async (paused) => changeSettings(belay.core, await acme.operator(), { paused });
  let ticket;
  beforeEach(async () => {
    ticket = ticketIn(await post({ text: "All clear, deploy" }));
    await pause(true);
    await press("Approve");
  });
  async function resume(after = 0) {
    await belay.advance(after);
    await pause(false);
    await belay.advance(MINUTE);
  }

  test.each([
    ["its card", () => press("Withdraw")],
    ["the agent", async () => expect((await ben.call("slack_wait", { ticket, cancel: true })).isError).toBe(false)],
    [
      "the console",
      async () => {
        const headers = { cookie: (await acme.session(people.ben)).header, origin: belay.url };
        const page = `${belay.url}/w/${acme.slug}/inbox/${ticket}`;
        expect(await (await fetch(page, { headers })).text()).toContain('value="withdraw"');
        await fetch(`${page}/decide`, { method: "POST", headers, body: new URLSearchParams({ choice: "withdraw" }) });
      },
    ],
  ])("can be withdrawn by %s", async (_, withdraw) => {
    await withdraw();
    await resume();
    expect([texts(), labels(cards()[0])]).toEqual([[], []]);
    expect((await ben.call("slack_wait", { ticket })).text).toMatch(/cancelled|withdrawn/);
    expect((await ledgerOf(belay.core, acme.id)).find(({ decision }) => decision === "hold").outcome).toBe("cancelled");
  });

  test("is not withdrawn by a bystander, and the pause still stops all else in slack_wait", async () => {
    const refused = decideWrite(belay.core, await acme.row(), people.ana.id, ticket, { choice: "withdraw" });
    await expect(refused).rejects.toMatchObject({ code: "forbidden" });
    expect((await ben.call("slack_wait", { ticket })).text).toContain("paused");
    await resume(50 * MINUTE);
    expect(texts()).toEqual(["All clear, deploy"]);
    await pause(true);
    expect((await ben.call("slack_wait", { ticket, cancel: true })).text).toContain("paused");
  });

  test("is asked about again once it has waited an hour", async () => {
    await resume(20 * HOUR);
    expect(texts()).toEqual([]);
    expect(lastCard()).toContain("approved over an hour ago");
    await press("Approve");
    expect(texts()).toEqual(["All clear, deploy"]);
  });
});

test("an approved write that has gone to Slack cannot be withdrawn", async () => {
  const ticket = ticketIn(await post());
  const held = belay.slack.faults.add({ method: "chat.postMessage", channel: channels.general, kind: "hold" });
  await people.ben.press(cards()[0], "Approve");
  await held.reached;
  const withdrawal = decideWrite(belay.core, await acme.row(), people.ben.id, ticket, { choice: "withdraw" });
  await expect(withdrawal.finally(held.release)).rejects.toMatchObject({ code: "too_late" });
  await belay.settle();
  expect((await ben.call("slack_wait", { ticket })).text).toContain("Sent to #general");
});

describe("a streamed upload", () => {
  async function stream(name, body) {
    const link = await ben.call("slack_upload_file", { channel: "general", filename: "agenda.txt", as: "me" });
    await fetch(`${/http[^']+/.exec(link.text)[0]}${name}`, { method: "PUT", body });
  }

  test("shows its local name and first lines, and says how much is unseen", async () => {
    await stream("payroll.csv", Array.from({ length: 500 }, (_, row) => `row ${row},1000`).join("\n"));
    expect(lastCard()).toMatch(/agenda\.txt.*payroll\.csv.*rest of it is not shown.*row 0,1000\nrow 1,1000/s);
    expect(lastCard()).not.toMatch(/row 400|\{\}/);
    await stream("photo.png", new Uint8Array([0x89, 0xff, 0xfe, 0]));
    expect(lastCard()).toMatch(/photo\.png.*not text, so you cannot see its content here/s);
  });

  test.each([
    ["is searched again at approval", "", "Repeated from #secret"],
    ["is asked about again if it is too large for that", "filler text\n".repeat(100_000), "cannot compare"],
  ])("%s", async (_, filler, shown) => {
    await stream("notes.txt", `${filler}${DEAL}`);
    await readSecret();
    await press("Approve");
    expect([channels.general.all.length, lastCard()]).toEqual([0, expect.stringContaining(shown)]);
    await press("Approve");
    expect(channels.general.all).toHaveLength(1);
  });
});

test("a card tells apart two people with one display name", async () => {
  const sams = ["sam.lee", "sam.ray"].map((name) => acme.team.addPerson({ name, displayName: "Sam", realName: "Sam" }));
  const shown = [];
  for (const { id } of sams) {
    await post({ channel: id });
    await post({ channel: `${id}, @cy` });
    await ben.call("slack_manage_channel", { channel: "random", invite: [id], as: "me" });
    shown.push(cards().slice(-3).map(wordsOn));
  }
  for (const [index, { name }] of sams.entries())
    for (const card of shown[index]) expect(/(Where: the|Where: group|Invites) .*/.exec(card)[0]).toContain(`@${name}`);
});

describe("what cannot succeed fails before any card", () => {
  const archived = () => acme.team.addChannel({ name: "old", members: [people.ben, acme.bot], archived: true }).id;
  const unjoined = () => acme.team.addChannel({ name: "other", members: [people.ana] }).id;
  const upload = { filename: "a.txt", content: "x", comment: "@here" };
  function readOnly() {
    channels.random.readOnly = true;
    return "random";
  }

  test.each([
    ["slack_post_message", archived, { text: "hi", as: "me" }, "#old is archived"],
    ["slack_post_message", archived, { text: "@here", as: "bot" }, "#old is archived"],
    ["slack_post_message", unjoined, { text: "hi", as: "me" }, "You are not in #other"],
    ["slack_post_message", readOnly, { text: "hi", as: "me" }, "#random is read-only"],
    ["slack_upload_file", unjoined, { ...upload, as: "bot" }, "The bot is not in #other"],
    ["slack_manage_channel", unjoined, { topic: "New", as: "me" }, "You are not in #other"],
  ])("%s in %o, with %j", async (tool, channel, args, reason) => {
    const result = await ben.call(tool, { channel: channel(), ...args });
    expect([result, cards()]).toEqual([{ isError: true, text: expect.stringContaining(reason) }, []]);
  });

  test("a delete of a message that is gone", async () => {
    await post({ as: "bot" });
    const [message] = channels.general.all;
    message.delete();
    const { text } = await ben.call("slack_delete_message", { channel: message.permalink });
    expect([text, cards()]).toEqual([expect.stringContaining("no message with that ts"), []]);
  });

  test("but the bot posts where it is not, and a member where they have just joined", async () => {
    const channel = unjoined();
    expect(await isHeld(post({ channel, text: "@here", as: "bot" }))).toBe(true);
    await post({ channel });
    people.ben.join(acme.team.channel("other"));
    expect(await isHeld(post({ channel }))).toBe(true);
  });
});

describe("an allowance", () => {
  beforeEach(async () => {
    await readSecret();
    await post();
    await press("Always allow");
  });

  test("covers no write that is due after it ends", async () => {
    expect([await isHeld(post({ text: "soon", at: "7h" })), await isHeld(post({ text: "later", at: "9h" }))]).toEqual([
      false,
      true,
    ]);
  });

  test("covers a member's invitation, and never a guest's", async () => {
    acme.team.addPerson({ name: "dee" });
    const invite = (name) => ben.call("slack_manage_channel", { channel: "random", invite: [name], as: "me" });
    expect([await isHeld(invite("@dee")), await isHeld(invite("@gus"))]).toEqual([false, true]);
    expect(lastCard()).toContain("brings a guest");
    expect(labels(cards().at(-1))).not.toContain("Always allow");
  });

  test("covers a status, which outsiders see, only with no private read in the last hour", async () => {
    expect(await isHeld(ben.call("slack_set_status", { text: "In Leeds" }))).toBe(true);
    expect(labels(cards().at(-1))).not.toContain("Always allow");
    await belay.advance(HOUR);
    expect(await isHeld(ben.call("slack_set_status", { text: "At lunch" }))).toBe(false);
  });
});

test("an error is masked, and counts as a private read, like any other result", async () => {
  const externalUrl = "https://ann:hunter2hunter2@docs.example/plan";
  const title = `${DEAL} password=hunter22`;
  const file = people.ana.shareFile(acme.team.dm(people.ana, people.ben), { name: "plan", title, externalUrl });
  const { text, isError } = await ben.call("slack_read_file", { file: file.id });
  expect([isError, text]).toEqual([true, expect.stringContaining("secret masked")]);
  expect(text).not.toContain("hunter2");
  await post({ text: DEAL, as: "bot" });
  expect(lastCard()).toContain("Repeated from the DM with ana");
});

test("the ledger names the conversations of an undo, whichever identity wrote and whenever it was due", async () => {
  const free = await acme.connect(people.ben);
  await free.call("slack_post_message", { channel: "secret", text: "later", at: "2h", as: "me" });
  await free.call("slack_post_message", { channel: "eng", text: "now", as: "me" });
  await free.call("slack_post_message", { channel: "general", text: "now", as: "bot" });
  await free.call("slack_undo", { since: "10m" });
  const { conversations, conversationKinds } = (await ledgerOf(belay.core, acme.id)).at(-1);
  expect(Object.fromEntries(conversations.map((id, index) => [id, conversationKinds[index]]))).toEqual({
    [channels.secret.id]: "private",
    [channels.eng.id]: "public",
    [channels.general.id]: "public",
  });
});
