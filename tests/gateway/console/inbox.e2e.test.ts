import { callTool, loadAgent, toolNamed } from "@belay/core";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { accessibilityFaults } from "../../support/accessibility.ts";
import { hasChromium, launchChromium, startBelay } from "../../support/index.ts";
import { ticketIn } from "../../support/records.ts";

describe.skipIf(!hasChromium())("the inbox in a browser", { timeout: 120_000 }, () => {
  let belay, browser, acme, ben, page, inbox;
  beforeAll(async () => {
    [belay, browser] = await Promise.all([startBelay(), launchChromium()]);
  });
  afterAll(() => Promise.all([browser.close(), belay.close()]));
  beforeEach(async () => {
    acme = await belay.addWorkspace({ settings: { guests: true } });
    ben = await acme.grant(acme.people.ben, { approval: "risky" });
    inbox = `${belay.url}/w/${acme.slug}/inbox`;
    page = await browser.newPage({ viewport: { width: 1100, height: 1000 } });
    await signIn(acme.people.ben);
  });
  afterEach(() => page.close());

  const signIn = async (person) => page.context().addCookies([(await acme.session(person)).cookie]);
  async function call(tool, args) {
    await belay.settle();
    const agent = await loadAgent(belay.core, acme.id, ben.connection.id);
    const { content } = await callTool(belay.core, agent, toolNamed(tool), args, { detach: true });
    return { text: content.map(({ text }) => text).join("\n") };
  }
  const hold = async (text) => ticketIn(await call("slack_post_message", { channel: "#eng", text, as: "me" }));
  const outcome = async (ticket) => (await call("slack_wait", { ticket })).text;
  const button = (name) => page.getByRole("button", { name, exact: true }).first();
  const sees = (text) => page.getByText(text).first().waitFor({ timeout: 15_000 });
  async function sent() {
    await belay.settle();
    return acme.channels.eng.messages.map(({ text }) => text);
  }
  async function type(section, name, text) {
    await page.locator("summary", { hasText: section }).click();
    await page.locator(`[name=${name}]`).fill(text);
  }

  test.each(["Approve", "Always allow"])("%s sends the text as it was edited", async (label) => {
    await page.goto(`${inbox}/${await hold("original")}`);
    await type("Edit the text", "text", "edited");
    await button(label).click();
    await sees("Approved");
    expect(await sent()).toEqual(["edited"]);
  });

  test("of several messages, one is edited and one left out, and a refresh of the page keeps the tick", async () => {
    const more = ["two", "three"].map((text) => ({ channel: "#eng", text }));
    const ticket = ticketIn(await call("slack_post_message", { channel: "#eng", text: "one", more, as: "me" }));
    await page.goto(inbox);
    await page.getByRole("link", { name: "Edit or leave out" }).click();
    await page.getByLabel("Leave out message 2").check();
    // The card's age changes. The page asks a second time only once it has applied the first answer.
    await belay.advance(5 * 60_000);
    for (let asked = 0; asked < 2; asked++) await page.waitForRequest((request) => request.url().includes(ticket));
    await type("Edit message 3", "text_3", "");
    await button("Approve").click();
    await sees("Write it, or leave it out");
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.locator("[name=text_3]").fill("drei");
    await button("Approve").click();
    await sees("Left out by the approver: 2 to #eng");
    expect(await sent()).toEqual(["one", "drei"]);
    expect(await outcome(ticket)).toMatch(/left out message 2.*changed message 3/s);
  });

  test("a typed note goes with Reject, and Approve neither drops it nor sends", async () => {
    const ticket = await hold("original");
    await page.goto(`${inbox}/${ticket}`);
    await type("note", "note", "Not today");
    await button("Approve").click();
    await sees("only with Reject");
    expect(await accessibilityFaults(page)).toEqual([]);
    await button("Reject").click();
    await sees("Rejected. Nothing was done.");
    expect(await outcome(ticket)).toContain("Not today");
    expect(await sent()).toEqual([]);
  });

  describe("a click does not land on a card that has just moved", () => {
    // The page's timers run only when the test says, so a slow machine cannot outlast the pause.
    beforeEach(async () => {
      await page.clock.install({ time: 0 });
      await page.clock.pauseAt(60_000);
    });
    async function pointAtApprove() {
      const { x, y } = await button("Approve").boundingBox();
      return () => page.mouse.click(x + 20, y + 10);
    }

    test("when the card above it leaves", async () => {
      const first = await hold("first");
      await hold("second");
      await page.goto(inbox);
      const click = await pointAtApprove();
      await call("slack_wait", { ticket: first, cancel: true });
      await page.clock.runFor(1000);
      await page.getByText("first", { exact: true }).waitFor({ state: "detached" });
      await click();
      expect(await button("Approve").isDisabled()).toBe(true);
      expect(await sent()).toEqual([]);
      await page.clock.runFor(2000);
      await click();
      await sees("Approved, and done.");
      expect(await sent()).toEqual(["second"]);
    });

    test("when the page comes back from a click on the card above it", async () => {
      await hold("first");
      await hold("second");
      await page.goto(inbox);
      const click = await pointAtApprove();
      await button("Reject").click();
      await sees("Rejected.");
      await page.waitForLoadState();
      await click();
      expect(await button("Approve").isDisabled()).toBe(true);
      expect(await sent()).toEqual([]);
    });

    test("but one that has kept its place stays ready", async () => {
      await hold("first");
      await page.goto(inbox);
      await hold("second");
      await page.clock.runFor(1000);
      await sees("second");
      const approves = await page.getByRole("button", { name: "Approve" }).all();
      expect(await Promise.all(approves.map((each) => each.isDisabled()))).toEqual([false, true]);
    });
  });

  test("a question says where its answer is shown, and keeps words typed beside an option", async () => {
    const ticket = ticketIn(await call("ask_on_slack", { question: "Ship?", channel: "#eng", options: ["Yes", "No"] }));
    await page.goto(inbox);
    await sees(/under the question in #eng.*everyone in it, and anyone in the workspace/);
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.locator("[name=answer]:is(textarea)").fill("one sec");
    await button("Send").click();
    await sees("still open");
    await page.locator("[name=answer]:is(textarea)").fill("after lunch");
    await button("Yes").click();
    await sees("Nothing waits");
    expect(await outcome(ticket)).toMatch(/answered.*Yes.*one sec.*after lunch/s);
    expect(JSON.stringify(acme.channels.eng.all[0].json)).not.toMatch(/one sec|after lunch/);
  });

  test("a guest cannot publish an answer in a channel that they have left", async () => {
    const { gus } = acme.people;
    const ticket = ticketIn(await call("ask_on_slack", { question: "Ship?", channel: "#eng", to: "@gus" }));
    await signIn(gus);
    await page.goto(`${inbox}/${ticket}`);
    await page.locator("[name=answer]").fill("my words");
    gus.leave(acme.channels.eng);
    await belay.settle();
    await page.getByRole("button", { name: "Send" }).click();
    await sees("You are not in");
    expect(await outcome(ticket)).toContain("No answer yet");
    expect(JSON.stringify(acme.channels.eng.all[0].json)).not.toContain("my words");
  });
});
