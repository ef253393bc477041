import { changeSettings, cutOff, DAY, disconnect, HOUR, MINUTE, revokeConnection } from "@belay/core";
import { connections, ledger } from "@belay/db";
import { eq } from "drizzle-orm";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { hasChromium, launchChromium, startBelay, until } from "../../support/index.ts";
import { addRule, ticketIn } from "../../support/records.ts";
import { allowAtSlack } from "../../support/setup.ts";
import { openPage } from "./open-page.ts";

describe.skipIf(!hasChromium())("what the console says and keeps", { timeout: 120_000 }, () => {
  let belay;
  let browser;
  const opened = [];
  beforeAll(async () => {
    [belay, browser] = await Promise.all([startBelay({ waits: "skipped" }), launchChromium()]);
  });
  afterEach(async () => {
    const pages = opened.splice(0);
    await Promise.all(pages.map(({ page }) => page.close()));
    expect(pages.flatMap(({ errors }) => errors)).toEqual([]);
  });
  afterAll(() => Promise.all([browser.close(), belay.close()]));

  async function open(acme, person, options = {}) {
    const tab = await openPage(browser, (await acme.session(person)).cookie, options);
    opened.push(tab);
    const go = (path) => tab.page.goto(`${belay.url}/w/${acme.slug}${path}`);
    return { ...tab, go, text: () => tab.page.locator("main").innerText() };
  }

  /** A workspace, its admin's agent, and her browser. */
  async function start(terms = {}, options = {}) {
    const acme = await belay.addWorkspace();
    const agent = await acme.connect(acme.people.ana, terms);
    const post = (text, more = {}) => agent.call("slack_post_message", { channel: "#eng", text, as: "me", ...more });
    return { acme, agent, post, ...acme.people, ...(await open(acme, acme.people.ana, options)) };
  }

  test("a call counts once, whatever rows it has, and an answered question shows its answer", async () => {
    const { acme, agent, post, ana, page, go, sees, text } = await start();
    const ask = () => agent.call("ask_on_slack", { question: "Which colour?" });
    const ticket = ticketIn(await ask());
    ana.post(acme.team.dm(ana, acme.bot), "Teal, please");
    await belay.settle();
    expect((await ask()).text).toContain("Teal");
    await post("Hello", { also: ["#general"] });

    await go("/overview");
    expect(await page.locator(".stat dd").first().innerText()).toBe("3");
    await go("/activity");
    expect(await page.getByRole("row", { name: "ask_on_slack" }).count()).toBe(2);
    expect(await page.getByRole("row", { name: "ask_on_slack" }).getByText("Undo").count()).toBe(0);
    await go("/ledger");
    await sees("The answer, read in the same call");
    await go(`/inbox/${ticket}`);
    expect(await text()).toMatch(/ana.* answered\s+Teal, please/i);
  });

  test("health reports an uninstall", async () => {
    const { acme, go, sees } = await start();
    acme.team.uninstall(acme.app);
    await belay.settle();
    await go("/overview");
    await sees("every token has ended");
    await sees("Each member must then reconnect");
  });

  test("a file's reader is listed in each of its channels that the reader may read", async () => {
    const { acme, agent, ana, cy, go, text } = await start();
    const file = ana.shareFile(acme.channels.eng, { name: "plan.txt", content: "The plan" });
    file.sharedIn(ana.post(acme.channels.secret, { text: "Again", files: [file.toJSON()] }));
    const outside = await acme.connect(cy, { identities: ["bot"] });
    for (const reader of [agent, outside])
      expect((await reader.call("slack_read_file", { file: file.id })).text).toContain("The plan");
    await go("/ledger/readers?channel=eng");
    expect(await text()).toContain(outside.member.name);
    await go("/ledger/readers?channel=secret");
    expect(await text()).toContain(agent.member.name);
    expect(await text()).not.toContain(outside.member.name);
  });

  test("a connection shows what works now, and the fix", async () => {
    const { acme, agent, ben, go, text } = await start();
    const bens = await acme.connect(ben);
    await disconnect(belay.core, bens, "me");
    await acme.member(ben, "read");
    await changeSettings(belay.core, await acme.operator(), { maxLevel: "send" });
    await go(`/members/${bens.member.id}`);
    expect(await text()).toMatch(/As the member\s+Read only\s+As the bot\s+Read and send/);
    expect(await text()).toMatch(/above the workspace's highest level.*their account's own level is lower/s);
    await disconnect(belay.core, agent, "me");
    await go("/connections");
    expect(await text()).toMatch(/As you\s+Nothing.*You can connect it on the Connect page/s);
  });

  test("an approval that fails says why in a person's words, and a revoked write says so", async () => {
    const { acme, agent, post, ben, go, press, follow, sees, text } = await start({ approval: "always" });
    const parent = ben.post(acme.channels.eng, "Anyone?");
    await agent.call("slack_reply_thread", { channel: "#eng", threadTs: parent.ts, text: "Me", as: "me" });
    parent.delete();
    await go("/inbox");
    await press("Approve");
    await sees("Approved, but it did not go through.");
    expect(await text()).not.toMatch(/\bts\b|slack_read/);
    await follow("Inbox");
    await sees("Approved, but it did not go through.");

    const ticket = ticketIn(await post("Later"));
    await revokeConnection(belay.core, agent, agent.connection.id);
    await belay.settle();
    await go(`/inbox/${ticket}`);
    await sees("Cancelled, since its connection was ended.");
  });

  test("the inbox updates around a box in use, and a sign-in that ends loses no text", async () => {
    const { agent, post, ana, page, go, field, press, sees } = await start({ approval: "risky" });
    const ticket = ticketIn(await agent.call("ask_on_slack", { question: "Why?" }));
    await go("/inbox");
    await field("answer").fill("Because");
    await post("A new arrival");
    await sees("A new arrival");
    await page.locator("#waiting", { hasText: "2" }).waitFor();
    await page.keyboard.type(" I said so");
    expect(await field("answer").inputValue()).toBe("Because I said so");

    await page.context().clearCookies();
    await press("Send");
    await allowAtSlack(page, ana);
    await sees("That was not sent");
    await until(async () => (await field("answer").inputValue()) === "Because I said so");
    expect(page.url()).toMatch(/\/inbox$/);
    await press("Send");
    await sees("Your answer is on its way.");
    expect((await agent.call("slack_wait", { ticket })).text).toContain("Because I said so");
  });

  test("activity links each post, marks a scheduled one, and undoes only what it can, staying on its page", async () => {
    const { acme, agent, post, page, go, follow, confirm, sees } = await start();
    await post("Kept", { as: "bot" });
    await post("Deleted", { channel: "#general" });
    await agent.call("slack_delete_message", {
      channel: "#general",
      messageTs: acme.channels.general.messages.at(-1).ts,
    });
    await post("Soon", { at: "in 10m" });
    await post("Much later", { at: "in 5h" });
    await belay.advance(HOUR);
    const row = {
      workspaceId: acme.id,
      memberId: agent.member.id,
      kind: "read",
      client: "filler",
      tool: "slack_whoami",
    };
    const rest = { conversations: [], conversationKinds: [], reasons: [], outcome: "ok", at: belay.now() - MINUTE };
    await belay.core.db
      .insert(ledger)
      .values(Array.from({ length: 50 }, (_, n) => ({ ...row, ...rest, id: `led_${n}` })));

    await go("/activity");
    await follow("Next page");
    await sees("Was scheduled for");
    const second = page.url();
    const undo = { has: page.getByRole("button", { name: "Undo" }) };
    const rows = page.getByRole("row").filter(undo);
    expect(await rows.allInnerTexts()).toEqual([
      expect.stringMatching(/Scheduled\s+For /),
      expect.stringMatching(/as the bot/),
    ]);
    const [kept] = acme.channels.eng.messages;
    expect(await rows.last().getByRole("link", { name: "View" }).getAttribute("href")).toBe(kept.permalink);
    await rows.last().getByRole("button", { name: "Undo" }).click();
    await confirm("Undo");
    await sees("Taken back.");
    expect(page.url()).toBe(second);
    expect(acme.channels.eng.messages.map(({ text }) => text)).toEqual(["Soon"]);

    await disconnect(belay.core, agent, "me");
    await page.reload();
    expect(await rows.count()).toBe(0);
  });

  test("the ledger takes what it suggests, reads until from since, and shows changes in words", async () => {
    const { agent, page, go, field, press, sees, text } = await start();
    await changeSettings(belay.core, agent, { guests: true, maxLevel: "send" });
    await go("/ledger");
    expect(await text()).toMatch(/Settings changed\s+Guests admitted · Highest level: read and send/);
    expect(await text()).not.toMatch(/true|member\.sign-in/);
    await field("member").focus();
    const suggested = page.locator("[data-picker$=member] option");
    await field("member").fill(await suggested.first().getAttribute("value"));
    await field("tool").fill("signed in");
    await press("Filter");
    await page.waitForURL(/signed/);
    await page.getByRole("row", { name: "Signed in" }).first().waitFor();
    await go("/ledger?member=@ana");
    await sees("Settings changed");

    const weekday = (days) => new Date(belay.now() + days * DAY).toLocaleDateString("en", { weekday: "long" });
    await go(`/ledger?since=${weekday(-3)}&until=${weekday(2)}`);
    await sees("Settings changed");
    await go("/ledger?channel=CNOSUCH0001x");
    expect(await page.locator(".error").innerText()).not.toContain("slack_");
  });

  test("the playground names what is missing, keeps an option's comma and requires an identity", async () => {
    const { acme, agent, ana, go, field, press, sees } = await start();
    await go("/playground/slack_post_message");
    await sees("as (required)");
    await disconnect(belay.core, agent, "me");
    await go("/playground/ask_on_slack");
    await sees(/Connect your Slack account for .*slack_search, slack_catch_up/);
    await field("question").fill("Ship?");
    await field("options").fill("Yes, ship it\nNo");
    await press("Run");
    await sees("What the model sees");
    const { buttons } = acme.team.dm(ana, acme.bot).messages.at(-1);
    expect(buttons.map(({ label }) => label)).toEqual(["Yes, ship it", "No"]);
  });

  test("a stale form changes only what was edited, and asks before it replaces or deletes anything", async () => {
    const { acme, page, go, field, press, sees } = await start();
    const settings = async () => (await acme.row()).settings;
    await go("/settings");
    await changeSettings(belay.core, await acme.operator(), { maxLevel: "read", clients: "codex" });
    await field("clients").fill("cursor");
    await press("Save the limits");
    await sees("Clients admitted: codex");
    expect((await settings()).clients).toEqual(["codex"]);
    await page.getByLabel("Replace it with mine").check();
    await press("Save the limits");
    await sees("The limits are saved.");
    expect(await settings()).toMatchObject({ maxLevel: "read", clients: ["cursor"] });

    await belay.core.db
      .update(ledger)
      .set({ at: belay.now() - 20 * DAY })
      .where(eq(ledger.workspaceId, acme.id));
    await field("retentionDays").fill("9");
    await press("Save");
    await sees("This deletes the ledger from");
    expect((await settings()).retentionDays).toBe(90);
    await page.getByLabel("Delete that history").check();
    await press("Save");
    await sees("Saved.");
    expect((await settings()).retentionDays).toBe(9);
  });

  test("one form makes one key, and a key whose approver is cut off gets another", async () => {
    const { acme, agent, ben, page, go, field, press, confirm, sees } = await start();
    await go("/keys");
    await field("name").fill("nightly");
    await field("channels").fill("eng");
    await page.getByText("Approvals and questions").click();
    await field("approver").fill("@ben");
    const [sent] = await Promise.all([
      page.waitForRequest((request) => request.method() === "POST"),
      press("Create the key"),
    ]);
    await sees("Copy the key now");
    const headers = { origin: belay.url, "content-type": "application/x-www-form-urlencoded" };
    const again = await page.request.post(sent.url(), { headers, data: sent.postData() });
    expect(await again.text()).toContain("already made its key");
    await cutOff(belay.core, agent, (await acme.member(ben)).member.id);
    expect((await page.reload()).request().method()).toBe("GET");
    expect(await page.getByRole("row", { name: "nightly" }).count()).toBe(1);

    await sees("Cannot approve");
    await page.getByRole("button", { name: /^Name / }).click();
    await page.getByLabel("New approver").fill("@cy");
    await confirm("Save the approver");
    await sees("The key has its approver.");
    expect(await page.getByText("Cannot approve").count()).toBe(0);
  });

  test("undo says when it could not check the message", async () => {
    const { post, go, press, confirm, sees } = await start();
    await post("Unseen", { as: "bot", channel: "#random" });
    await go("/activity");
    await press("Undo");
    await confirm("Undo");
    await sees("Taken back. Belay could not check the message");
  });

  test("Undo is not offered where a rule would refuse it", async () => {
    const { acme, post, page, go } = await start();
    await post("Now", { as: "bot" });
    await post("Elsewhere", { as: "bot", channel: "#general" });
    await addRule(belay.core, acme, { channels: "#eng", access: "write" });
    await go("/activity");
    const rows = page.getByRole("row").filter({ has: page.getByRole("button", { name: "Undo" }) });
    expect(await rows.allInnerTexts()).toEqual([expect.stringContaining("#general")]);
  });

  test("a long client name stays on a phone's screen", async () => {
    const { acme, page, go } = await start({}, { viewport: { width: 360, height: 800 } });
    const name = "W".repeat(80);
    await belay.core.db.update(connections).set({ name }).where(eq(connections.workspaceId, acme.id));
    await (await acme.key({ name })).call("slack_read_messages", { channel: "#eng" });
    for (const path of ["/connections", "/overview", "/ledger", "/keys", "/ledger/readers?channel=eng"]) {
      await go(path);
      const overflowing =
        "[...document.querySelectorAll('html, .table, .card')].filter((box) => box.scrollWidth > box.clientWidth)";
      expect(await page.evaluate(`${overflowing}.map((box) => box.className)`), path).toEqual([]);
    }
  });
});
