import { changeSettings, cutOff, HOUR, revokeConnection, SECOND } from "@belay/core";
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { accessibilityFaults } from "../../support/accessibility.ts";
import { hasChromium, launchChromium, startBelay, until } from "../../support/index.ts";
import { addRule, ticketIn } from "../../support/records.ts";
import { isAccepted } from "../../support/sign-in.ts";
import { openTab } from "../../support/tabs.ts";

describe.skipIf(!hasChromium())("the console agrees with the gateway", { timeout: 180_000 }, () => {
  let belay;
  let browser;
  let acme;
  let admin;
  beforeAll(async () => {
    [belay, browser] = await Promise.all([startBelay({ waits: "skipped" }), launchChromium()]);
  });
  afterAll(() => Promise.all([browser.close(), belay.close()]));
  beforeEach(async () => {
    acme = await belay.addWorkspace();
    admin = await acme.session(acme.people.ana);
  });

  const at = (path) => `${belay.url}/w/${acme.slug}${path}`;
  const open = (path) => openTab(browser, belay, at(path), admin.cookie);
  const row = (page, text) => page.getByRole("row").filter({ hasText: text }).innerText();
  const post = (agent, channel, more) => agent.call("slack_post_message", { channel, text: "hi", as: "bot", ...more });
  async function check(page, whoName, more) {
    const trial = { who: "member", whoName, identity: "me", access: "read", channel: "#eng", ...more };
    await page.goto(at(`/rules?${new URLSearchParams(trial)}`));
    return page.locator("#try .notice").innerText();
  }

  test("a private channel without the bot goes by name for an admin in it, and as an unverified ID otherwise", async () => {
    const { ana, ben } = acme.people;
    acme.team.addChannel({ name: "hr", private: true, members: [ana, ben] });
    const theirs = acme.team.addChannel({ name: "theirs", private: true, members: [ben] });
    await acme.member(ana, "read");
    const agent = await acme.connect(ben);
    const { page, field, press, sees } = await open("/rules");
    await until(async () => (await (await page.request.get(at("/suggest/channel?typed=hr"))).json()).includes("#hr"));
    expect(await check(page, "@ben", { channel: "#hr" })).toContain("Allowed");
    expect(await check(page, "@ben", { channel: "#hr", identity: "bot" })).toContain("invite the bot");
    await field("channels").fill(`#hr, ${theirs.id}`);
    await press("Add the rule");
    await sees("Added 2 rules.");
    expect(await row(page, "#hr")).not.toContain("Unverified");
    expect(await row(page, theirs.id)).toContain("Unverified");
    expect(await check(page, "@ben", { channel: "#hr" })).toMatch(/Refused.*This rule answered.*#hr/s);
    expect(await check(page, "@ben", { channel: theirs.id })).toMatch(/Refused.*This rule answered.*unverified/s);
    expect(await page.content()).not.toContain("#theirs");
    for (const channel of ["#hr", "#theirs"])
      expect((await agent.call("slack_read_messages", { channel })).isError).toBe(true);
  });

  test("the checker refuses whom the gateway turns away", async () => {
    const [cy, key] = [await acme.grant(acme.people.cy), await acme.key({ expires: "1h" })];
    const { page } = await open("/rules");
    const asKey = (more) => check(page, "ci", { who: "key", identity: "bot", ...more });
    expect([await check(page, "@cy"), await asKey()].join()).toMatch(/^Allowed.*,Allowed/s);
    expect(await asKey({ channel: "#random" })).toMatch(/Refused.*not in that channel/s);
    expect((await key.call("slack_read_messages", { channel: "#random" })).text).toContain("not in that channel");
    await cutOff(belay.core, admin, cy.member.id);
    await belay.advance(HOUR);
    expect(await isAccepted(acme.mcpUrl, key.bearer)).toBe(false);
    expect(await asKey()).toMatch(/Refused.*expired/s);
    expect(await check(page, "@cy")).toMatch(/Refused.*cut off/s);
    expect(await check(page, "@gus")).toMatch(/Refused.*does not admit guests/s);
    await changeSettings(belay.core, admin, { guests: true });
    expect(await check(page, "@gus")).toContain("Allowed");
  });

  test("while Slack answers 503, the forms say so and keep what was typed", async () => {
    const { page, field, press, sees } = await open("/rules");
    const fault = belay.slack.faults.add({ kind: "http", status: 503, workspace: acme.team, times: 9999 });
    onTestFinished(fault.remove);
    await field("channels").fill("#eng");
    await press("Add the rule");
    await sees("Slack is not answering just now");
    expect(await field("channels").inputValue()).toBe("#eng");
    expect(await check(page, "@ben")).toContain("Slack is not answering just now");
    fault.remove();
    await press("Check");
    await sees("No rule applies.");
  });

  test("a rule for a disabled group refuses only what it could cover, and is marked, as is one for a revoked key", async () => {
    const group = acme.team.addGroup({ handle: "interns", members: [acme.people.cy] });
    const [ben, key] = [await acme.connect(acme.people.ben), await acme.key()];
    await addRule(belay.core, acme, { channels: "#general", access: "write", who: "group", whoName: "@interns" });
    await addRule(belay.core, acme, { channels: "#random", who: "key", whoName: "ci" });
    expect((await post(ben, "#general")).isError).toBe(false);
    group.disable();
    await revokeConnection(belay.core, admin, key.connection.id);
    await belay.settle();
    expect((await ben.call("slack_read_messages", { channel: "#general" })).isError).toBe(false);
    expect((await post(ben, "#eng")).isError).toBe(false);
    expect((await post(ben, "#general", { text: "again" })).text).toContain("Slack no longer shows");

    const { page, sees } = await open("/rules");
    expect(await row(page, "#general")).toContain("Group is gone");
    expect(await row(page, "#random")).toContain("Key is revoked");
    expect(await check(page, "@ben", { channel: "#general", access: "write" })).toMatch(/Refused.*group is gone/s);
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.goto(at("/overview"));
    await sees("a user group that Slack no longer shows");
  });

  test("a cap on approval names the keys that it stops, and refuses their writes until they have an approver", async () => {
    const key = await acme.key({ name: "deploys", level: "everything" });
    await acme.key({ name: "watched", approver: "@ben" });
    await acme.key({ name: "reader", level: "read" });
    const scheduled = await post(key, "#general", { at: "2h" });
    expect(scheduled.isError).toBe(false);
    const { page, field, press, confirm, sees } = await open("/settings");
    await page.locator("[name=maxLevel][value=send]").check();
    await page.locator("[name=loosestApproval][value=always]").check();
    await press("Save the limits");
    await sees("This stops every write of 1 key with nobody to approve: deploys.");
    expect((await acme.row()).settings.loosestApproval).toBe("never");
    await field("stopKeys").check();
    await press("Save the limits");
    await sees("The limits are saved.");
    expect((await post(key, "#eng")).text).toContain("the key has no approver");
    await expect(acme.key({ name: "another" })).rejects.toMatchObject({ field: "approver" });
    await belay.settle();
    expect((await key.call("slack_wait")).text).toContain("#general");

    await page.goto(at("/keys"));
    expect(await row(page, "deploys")).toMatch(/Read and send\s+By Limits.*Always, by Limits\s+Writes are refused/s);
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.getByRole("row").filter({ hasText: "deploys" }).getByRole("button", { name: "Name one" }).click();
    const approver = page.getByRole("dialog").getByLabel("New approver");
    await approver.fill("@gus");
    await confirm("Save the approver");
    await sees("not someone who can sign in");
    await approver.fill("@ben");
    await confirm("Save the approver");
    await sees("The key has its approver.");
    expect(ticketIn(await post(key, "#eng"))).toBeDefined();
    expect(acme.channels.eng.messages).toEqual([]);
  });

  test("under a cap of risky, a key with no approver loses only its risky writes", async () => {
    const key = await acme.key();
    await changeSettings(belay.core, admin, { loosestApproval: "risky" });
    expect((await post(key, "#eng")).isError).toBe(false);
    expect((await post(key, "#general", { text: "@channel hi" })).text).toContain("the key has no approver");
  });

  test("with replies switched off, slack_act neither sends, schedules nor drafts one", async () => {
    const ben = await acme.connect(acme.people.ben);
    const { eng } = acme.channels;
    const root = acme.people.ana.post(eng, "root");
    await changeSettings(belay.core, admin, { disabledTools: ["slack_reply_thread"] });
    const act = (tool, more) =>
      ben.call("slack_act", { tool, arguments: { channel_id: eng.id, message: "hi", ...more } });
    for (const [tool, more] of [
      ["slack_send_message"],
      ["slack_schedule_message", { post_at: "2h" }],
      ["slack_send_message_draft"],
    ])
      expect((await act(tool, { thread_ts: root.ts, ...more })).text).toContain("switched off slack_reply_thread");
    expect(eng.all).toHaveLength(1);
    expect((await act("slack_send_message")).isError).toBe(false);
  });

  test("a write approved while agents are paused says that it waits, and is sent when they resume", async () => {
    const ticket = ticketIn(await post(await acme.connect(acme.people.ana, { approval: "always" }), "#eng"));
    await changeSettings(belay.core, admin, { paused: true });
    const { page, press, sees } = await open(`/inbox/${ticket}`);
    await press("Approve");
    await sees("waits until they resume");
    expect(acme.channels.eng.messages).toEqual([]);
    await page.goto(at("/settings"));
    await press("Resume all agents");
    await sees("Agents can work again.");
    await belay.advance(10 * SECOND);
    expect(acme.channels.eng.messages.map(({ text }) => text)).toEqual(["hi"]);
  });
});
