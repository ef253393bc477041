import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import {
  APPROVAL,
  AWAY,
  CHOICE,
  EDIT_MODAL,
  history,
  LAYOUTS,
  PERMISSION,
  POLL,
  QUESTION,
  WHICH,
} from "../testing/fixtures.ts";
import { describeWithWindow } from "../testing/suite.ts";

const renamed = (card) => (card.sender === "Belay" ? { ...card, sender: "Gatekeeper" } : card);
const SLOW = { timeout: 20_000 };
const BY_A_PERSON = "Only a person may answer Belay";

describeWithWindow("clicking and typing", ["--allow-write"], (desktop) => {
  const showGeneral = (...messages) => desktop.show([{ name: "general", messages }, { name: "random" }]);
  const done = () => desktop.run("[...slack.pressed, ...slack.sent.map((each) => each.text)]");
  const pointOf = async (selector) => {
    const [, x, y] = /at (\d+),(\d+)$/.exec(await desktop.call("desktop_find", { selector }));
    return { x: Number(x), y: Number(y) };
  };
  const expectRefused = async (reason, attempts) => {
    for (const [tool, input] of attempts) expect(await desktop.refused(tool, input)).toContain(reason);
    expect(await done()).toEqual([]);
  };

  it("presses by selector, mouse, point, OCR and key", async () => {
    await showGeneral(POLL);
    await desktop.call("desktop_click", { selector: "name:Pizza" });
    await desktop.call("desktop_click", { selector: "name:Pasta", mouse: true });
    await desktop.call("desktop_click", await pointOf("name:Pizza"));
    await desktop.call("desktop_click", { ocr: "start huddle" });
    await desktop.call("desktop_press_key", { selector: "name:Pasta", key: "space" });
    await desktop.call("desktop_type", { selector: "process:Slack >> role:Edit && name:Message", text: "了解\n👍" });
    await desktop.call("desktop_press_key", { key: "?" });
    await desktop.call("desktop_press_key", { key: "{Enter}" });
    await expect.poll(done, SLOW).toEqual(["Pizza", "Pasta", "Pizza", "canvas", "Pasta", "了解\n👍?"]);
  });

  it.each(["owned", "beside"])("clicks a row with the mouse after a scroll, in the %s layout", async (layout) => {
    await desktop.show([{ name: "general", messages: [...history(14), POLL, ...history(6)] }], { layout });
    await desktop.change("slack.scroll(0.4)");
    await desktop.call("desktop_click", { selector: "name:Pasta", mouse: true });
    await expect.poll(done, SLOW).toEqual(["Pasta"]);
  });

  it("works the quick switcher", async () => {
    await showGeneral();
    await desktop.call("desktop_press_key", { key: "cmd+k" });
    await desktop.call("desktop_wait", { selector: "role:ComboBox" });
    await desktop.call("desktop_type", { selector: "role:ComboBox", text: "rand" });
    await desktop.call("desktop_press_key", { key: "Enter" });
    await expect.poll(() => desktop.run("slack.current"), SLOW).toBe("random");
  });

  it("does nothing that is ambiguous, or that would leave Slack's page", async () => {
    await showGeneral(POLL);
    await expectRefused('nth:1 button "Pasta"', [["desktop_click", { selector: "Button|Pizza, Button|Pasta" }]]);
    await expectRefused("outside Slack's window", [["desktop_click", { x: 10, y: 5000 }]]);
    await expectRefused("Give one of", [["desktop_click", { x: 10 }]]);
    const keys = ["Ctrl+V", "Ctrl+Shift+I", "Alt+Tab", "Ctrl+Alt+T", "Ctrl+U", "F12", "Shift+Insert", "Super+R"];
    await expectRefused(
      "Ctrl+",
      keys.map((key) => ["desktop_press_key", { key }]),
    );
  });

  it("never acts on a card", async () => {
    // The question is a follow-up, so no sender identifies it.
    await showGeneral(APPROVAL, { ...QUESTION, followUp: true });
    await expectRefused(BY_A_PERSON, [
      ["desktop_click", { selector: "Button|Approve" }],
      ["desktop_click", { selector: "Button|Always allow", mouse: true }],
      ["desktop_click", { selector: "Button|Crimson" }],
      ["desktop_click", { selector: "Button|Close" }],
      ["desktop_click", { selector: "role:List" }],
      ["desktop_click", await pointOf("Button|Reject")],
      ["desktop_click", { ocr: "colour" }],
      ["desktop_press_key", { selector: "Button|Approve", key: "Enter" }],
    ]);
    await desktop.change('slack.button("Crimson").focus()');
    await expectRefused(BY_A_PERSON, [["desktop_press_key", { key: "Space" }]]);
  });

  it.each(LAYOUTS)("refuses a point on a card that has scrolled, in the %s layout", async (layout) => {
    await desktop.show([{ name: "general", messages: [...history(12), APPROVAL, ...history(8)] }], { layout });
    await desktop.change("slack.scroll(0.3)");
    const [point] = await desktop.run('slack.pointsOf(["Approve"])');
    await expectRefused(BY_A_PERSON, [["desktop_click", point]]);
    await desktop.call("desktop_click", { selector: "role:Edit", mouse: true });
  });

  it.each([
    ["a follow-up to the bot's message", [AWAY, { ...CHOICE, followUp: true }], "Postgres"],
    ["a follow-up whose sender is not in the tree", [{ ...WHICH, followUp: true }], "Second"],
    ["a renamed bot's message, by another card", [QUESTION, POLL, AWAY].map(renamed), "Switch Away on"],
    ["a renamed bot's permission prompt", [renamed(PERMISSION)], "Deny"],
  ])("treats as a card %s", async (_, messages, label) => {
    await showGeneral(...messages);
    await expectRefused(BY_A_PERSON, [["desktop_click", { selector: `Button|${label}` }]]);
  });

  it.each(["textarea", "input", null])("only closes a modal that may be Belay's, with field %s", async (field) => {
    await showGeneral(APPROVAL);
    await desktop.change("slack.openModal(it)", { ...EDIT_MODAL, field });
    const points = await desktop.run('slack.pointsOf(["Submit"])');
    await expectRefused(BY_A_PERSON, [
      ["desktop_click", { selector: "Button|Submit" }],
      ["desktop_click", points[0]],
      ["desktop_press_key", { key: "Enter" }],
      ...(field ? [["desktop_type", { selector: "role:Edit", text: "other words" }]] : []),
    ]);
    expect(await desktop.refused("slack_open_conversation", { conversation: "random" })).toContain("dialog");
    await desktop.call("desktop_click", { selector: "Button|Cancel" });
    await desktop.call("desktop_wait", { selector: "role:Dialog", gone: true });
  });

  it("leaves a modal that has a card's title by Escape alone", async () => {
    await showGeneral();
    await desktop.change("slack.openModal(it)", { ...EDIT_MODAL, title: "Belay approval" });
    await expectRefused(BY_A_PERSON, [
      ["desktop_click", { selector: "Button|Submit" }],
      ["desktop_click", { selector: "Button|Cancel" }],
    ]);
    await desktop.call("desktop_press_key", { key: "Escape" });
    await desktop.call("desktop_wait", { selector: "role:Dialog", gone: true });
  });

  it("uses a dialog that the profile names", async () => {
    const file = join(desktop.home, "profile.json");
    const plainDialog = "role:Menu || role:Dialog && (has:(ComboBox|Query) || attr:name=Preferences)";
    writeFileSync(file, JSON.stringify({ selectors: { plainDialog } }));
    const { call } = await desktop.start("--allow-write", "--profile", file);
    await showGeneral();
    await desktop.change("slack.openModal(it)", { title: "Preferences", buttons: ["Dark"] });
    await expectRefused("plainDialog", [["desktop_click", { selector: "Button|Dark" }]]);
    await call("desktop_click", { selector: "Button|Dark" });
    await expect.poll(done, SLOW).toEqual(["Dark"]);
  });

  it("refuses a point beside the quick switcher, which takes the cards out of the tree", async () => {
    await showGeneral(...history(8), APPROVAL);
    await desktop.change('document.querySelector("#search").click()');
    await expectRefused(BY_A_PERSON, [["desktop_click", (await desktop.run('slack.pointsOf(["Approve"])'))[0]]]);
  });

  it("presses nothing on the bot's own page", async () => {
    await desktop.show([{ name: "general", readOnly: true }]);
    await desktop.change('(document.title = "Belay - Acme - Slack", slack.add("<button>Away</button>"))');
    await expect.poll(() => desktop.call("desktop_tree", { depth: 0 }), SLOW).toContain("Belay - Acme");
    await expectRefused(BY_A_PERSON, [["desktop_click", { selector: "Button|Away" }]]);
  });

  it("still sends and invokes beside a card, but keeps the mouse out of its list", async () => {
    await showGeneral(POLL, APPROVAL);
    await expectRefused(BY_A_PERSON, [["desktop_click", { selector: "name:Pizza", mouse: true }]]);
    await desktop.call("desktop_click", { selector: "name:Pizza" });
    await desktop.call("slack_send_message", { conversation: "general", text: "unrelated" });
    expect(await done()).toEqual(["Pizza", "unrelated"]);
  });

  it("cannot tab to a card and press it", async () => {
    await showGeneral(APPROVAL);
    await desktop.call("desktop_press_key", { selector: "role:Edit", key: "Shift+Tab" });
    await desktop.call("desktop_wait", { selector: "attr:focused && name:Open in Belay" });
    await expectRefused(BY_A_PERSON, [["desktop_press_key", { key: "Enter" }]]);
  });

  it.each([
    ["by its name", { name: "Belay", messages: [] }],
    ["renamed, by its cards", { name: "Gatekeeper", messages: [{ ...QUESTION, sender: "Gatekeeper", buttons: [] }] }],
  ])("never replies in the bot's direct message, known %s", async (_, conversation) => {
    await desktop.show([{ ...conversation, kind: "direct message" }, { name: "random" }]);
    await expectRefused(BY_A_PERSON, [
      ["slack_send_message", { conversation: conversation.name, text: "yes" }],
      ["desktop_type", { selector: "role:Edit", text: "yes" }],
      ["desktop_press_key", { selector: "role:Tab && name:Home", key: "y" }],
    ]);
    await desktop.change('slack.setDraft("yes")');
    await expectRefused(BY_A_PERSON, [
      ["desktop_press_key", { selector: "role:Edit", key: "Enter" }],
      ["desktop_click", { selector: "Button|Send now" }],
      ["desktop_click", await pointOf("Button|Send now")],
    ]);
    expect(await desktop.call("desktop_click", { selector: "role:TreeItem && name:random" })).toMatch(/^Invoked/);
    await expect.poll(() => desktop.run("slack.current"), SLOW).toBe("random");
  });

  it("never replies in a card's thread", async () => {
    await showGeneral();
    await desktop.change("slack.openThread(it)", { ...QUESTION, replies: history(1) });
    await expectRefused(BY_A_PERSON, [
      ["slack_send_message", { conversation: "general", thread: "colour", text: "Crimson" }],
      ["desktop_type", { selector: "role:Edit && name:Reply", text: "Crimson" }],
    ]);
    await desktop.call("desktop_click", { selector: "name:Thread >> Button|Close >> nth:0" });
    await desktop.call("desktop_wait", { selector: "role:Edit && name:Reply", gone: true });
  });

  it("never replies in the bot's thread that stays open beside another conversation", async () => {
    await desktop.show([{ name: "Belay", kind: "direct message" }, { name: "general" }]);
    const thread = { ...AWAY, text: "All tests pass.", buttons: [], replies: history(1) };
    await desktop.change('(slack.openThread(it), slack.open("general", { keepThread: true }))', thread);
    await expectRefused(BY_A_PERSON, [["desktop_type", { selector: "role:Edit && name:Reply", text: "go on" }]]);
    await expectRefused("not one of", [
      ["slack_send_message", { conversation: "general", thread: "tests", text: "go" }],
    ]);
  });

  it("never replies in a renamed bot's thread in its direct message, though no word marks it", async () => {
    await desktop.show([{ name: "Gatekeeper", kind: "direct message" }]);
    const thread = { ...renamed(AWAY), text: "All tests pass.", buttons: [], replies: [] };
    await desktop.change("slack.openThread(it)", thread);
    await expectRefused(BY_A_PERSON, [
      ["slack_send_message", { conversation: "Gatekeeper", thread: "tests", text: "go on" }],
      ["desktop_type", { selector: "role:Edit && name:Reply", text: "go on" }],
    ]);
  });

  it("never mentions the bot", async () => {
    await showGeneral();
    await expectRefused("Leave out the @", [
      ["slack_send_message", { conversation: "general", text: "@belay deploy" }],
      ["desktop_type", { selector: "role:Edit", text: "go, @Belay" }],
    ]);
    await desktop.change('slack.setDraft("@Belay deploy")');
    await expectRefused("Leave out the @", [["desktop_press_key", { selector: "role:Edit", key: "Enter" }]]);
  });

  it("never replies in a thread whose card is out of view", async () => {
    await showGeneral();
    await desktop.change("slack.openThread(it)", { ...POLL, replies: [QUESTION, ...history(32)] });
    await expectRefused("out of view", [["desktop_type", { selector: "role:Edit && name:Reply", text: "Crimson" }]]);
    const reply = { conversation: "general", thread: "Lunch", text: "Crimson" };
    expect(await desktop.refused("slack_send_message", reply)).toMatch(/Only a person|out of view/);
    expect(await done()).toEqual([]);
  });

  it.each([
    ["a composer with no known reader", '<textarea aria-label="Add a message"></textarea>', "may be Belay"],
    ["a card outside any list", "<h3>Belay approval</h3>", BY_A_PERSON],
  ])("refuses every press at %s", async (_, html, reason) => {
    await showGeneral(POLL);
    await desktop.change("slack.add(it)", html);
    await expectRefused(reason, [["desktop_click", { selector: "name:Pizza" }]]);
  });

  it("does not run a slash command that was typed key by key", async () => {
    await showGeneral();
    await desktop.change('slack.setDraft("/msg @Belay yes")');
    await expectRefused("as a command", [["desktop_press_key", { selector: "role:Edit", key: "Enter" }]]);
  });

  it("reaches a second window of Slack's, but not its developer tools", async () => {
    await showGeneral();
    await desktop.change("slack.add(it)", '<button onclick="slack.huddle()">Join</button>');
    await desktop.call("desktop_click", { selector: "Button|Join" });
    await expect.poll(() => desktop.call("desktop_tree", { depth: 0 }), SLOW).toContain('Another window: "Huddle"');
    await desktop.call("desktop_wait", { selector: "Button|Mute", window: "huddle" });
    await desktop.call("desktop_click", { selector: "Button|Mute", window: "huddle", mouse: true });
    await expect.poll(done, SLOW).toEqual(["Mute"]);
    await desktop.run('void (slack.popup.document.title = "DevTools - app.slack.com")');
    await expect.poll(() => desktop.call("desktop_tree", { depth: 0 }), SLOW).not.toContain("Another window");
    expect(await desktop.refused("desktop_tree", { window: "DevTools" })).toContain("0 of Slack's windows");
    await desktop.run("slack.popup.close()");
  });
});
