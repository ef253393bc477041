import { expect, it } from "vitest";
import { APPROVAL, history, QUESTION, timeOf } from "../testing/fixtures.ts";
import { describeOnScreen } from "../testing/suite.ts";

const poll = { sender: "Polly", time: timeOf(5), text: "Lunch?", buttons: ["Pizza", "Pasta"] };
const PATIENT = { timeout: 20_000 };
const BY_A_PERSON = "Only a person may answer Belay";

describeOnScreen("clicking and typing", ["--allow-write"], (desk) => {
  const showGeneral = (...messages) => desk.show([{ name: "general", messages }, { name: "random" }]);
  const done = () => desk.run("[...slack.pressed, ...slack.sent.map((each) => each.text)]");
  const pointOf = async (selector) => {
    const [, x, y] = /at (\d+),(\d+)$/.exec(await desk.call("desktop_find", { selector }));
    return { x: Number(x), y: Number(y) };
  };
  const expectRefused = async (reason, attempts) => {
    for (const [tool, input] of attempts) expect(await desk.refused(tool, input)).toContain(reason);
    expect(await done()).toEqual([]);
  };

  it("presses by selector, mouse, point, OCR and key", async () => {
    await showGeneral(poll);
    await desk.call("desktop_click", { selector: "name:Pizza" });
    await desk.call("desktop_click", { selector: "name:Pasta", mouse: true });
    await desk.call("desktop_click", await pointOf("name:Pizza"));
    await desk.call("desktop_click", { ocr: "start huddle" });
    await desk.call("desktop_press_key", { selector: "name:Pasta", key: "space" });
    await desk.call("desktop_type", { selector: "process:Slack >> role:Edit && name:Message", text: "了解\n👍" });
    await desk.call("desktop_press_key", { key: "?" });
    await desk.call("desktop_press_key", { key: "{Enter}" });
    await expect.poll(done, PATIENT).toEqual(["Pizza", "Pasta", "Pizza", "canvas", "Pasta", "了解\n👍?"]);
  });

  it("works the quick switcher", async () => {
    await showGeneral();
    await desk.call("desktop_press_key", { key: "cmd+k" });
    await desk.call("desktop_wait", { selector: "role:ComboBox" });
    await desk.call("desktop_type", { selector: "role:ComboBox", text: "rand" });
    await desk.call("desktop_press_key", { key: "Enter" });
    await expect.poll(() => desk.run("slack.current"), PATIENT).toBe("random");
  });

  it("does nothing that is ambiguous, or that would leave Slack's page", async () => {
    await showGeneral(poll);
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
    // The question is a follow-up, so no sender gives it away.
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
    await desk.change('slack.button("Crimson").focus()');
    await expectRefused(BY_A_PERSON, [["desktop_press_key", { key: "Space" }]]);
  });

  it("still sends and invokes beside a card, but keeps the mouse out of its list", async () => {
    await showGeneral(poll, APPROVAL);
    await expectRefused(BY_A_PERSON, [["desktop_click", { selector: "name:Pizza", mouse: true }]]);
    await desk.call("desktop_click", { selector: "name:Pizza" });
    await desk.call("slack_send_message", { conversation: "general", text: "unrelated" });
    expect(await done()).toEqual(["Pizza", "unrelated"]);
  });

  it("cannot tab on to a card and press it", async () => {
    await showGeneral(APPROVAL);
    await desk.call("desktop_press_key", { selector: "role:Edit", key: "Shift+Tab" });
    await desk.call("desktop_wait", { selector: "attr:focused && name:Open in Belay" });
    await expectRefused(BY_A_PERSON, [["desktop_press_key", { key: "Enter" }]]);
  });

  it.each([
    ["by its name", { name: "Belay", messages: [] }],
    ["renamed, by its cards", { name: "Gatekeeper", messages: [{ ...QUESTION, sender: "Gatekeeper", buttons: [] }] }],
  ])("never replies in the bot's direct message, known %s", async (_, conversation) => {
    await desk.show([{ ...conversation, kind: "direct message" }, { name: "random" }]);
    await expectRefused(BY_A_PERSON, [
      ["slack_send_message", { conversation: conversation.name, text: "yes" }],
      ["desktop_type", { selector: "role:Edit", text: "yes" }],
      ["desktop_press_key", { selector: "role:Tab && name:Home", key: "y" }],
    ]);
    await desk.change('slack.setDraft("yes")');
    await expectRefused(BY_A_PERSON, [
      ["desktop_press_key", { selector: "role:Edit", key: "Enter" }],
      ["desktop_click", { selector: "Button|Send now" }],
      ["desktop_click", await pointOf("Button|Send now")],
    ]);
    expect(await desk.call("desktop_click", { selector: "role:TreeItem && name:random" })).toMatch(/^Invoked/);
  });

  it("never replies in a card's thread", async () => {
    await showGeneral();
    await desk.change("slack.openThread(it)", { ...QUESTION, replies: history(1) });
    await expectRefused(BY_A_PERSON, [
      ["slack_send_message", { conversation: "general", thread: "colour", text: "Crimson" }],
      ["desktop_type", { selector: "role:Edit && name:Reply", text: "Crimson" }],
    ]);
    await desk.call("desktop_click", { selector: "name:Thread >> Button|Close >> nth:0" });
    await desk.call("desktop_wait", { selector: "role:Edit && name:Reply", gone: true });
  });

  it("never replies in a thread whose card is out of view", async () => {
    await showGeneral();
    await desk.change("slack.openThread(it)", { ...poll, replies: [QUESTION, ...history(32)] });
    await expectRefused("out of view", [["desktop_type", { selector: "role:Edit && name:Reply", text: "Crimson" }]]);
    const reply = { conversation: "general", thread: "Lunch", text: "Crimson" };
    expect(await desk.refused("slack_send_message", reply)).toMatch(/Only a person|out of view/);
    expect(await done()).toEqual([]);
  });

  it.each([
    ["a composer with no known reader", '<textarea aria-label="Add a message"></textarea>', "may be Belay"],
    ["a card outside any list", "<h3>Belay approval</h3>", BY_A_PERSON],
  ])("stops altogether at %s", async (_, html, reason) => {
    await showGeneral(poll);
    await desk.change("slack.add(it)", html);
    await expectRefused(reason, [["desktop_click", { selector: "name:Pizza" }]]);
  });

  it("does not run a slash command that was typed key by key", async () => {
    await showGeneral();
    await desk.change('slack.setDraft("/msg @Belay yes")');
    await expectRefused("as a command", [["desktop_press_key", { selector: "role:Edit", key: "Enter" }]]);
  });

  it("reaches a second window of Slack's, but not its developer tools", async () => {
    await showGeneral();
    await desk.change("slack.add(it)", '<button onclick="slack.huddle()">Join</button>');
    await desk.call("desktop_click", { selector: "Button|Join" });
    await expect.poll(() => desk.call("desktop_tree", { depth: 0 }), PATIENT).toContain('Another window: "Huddle"');
    await desk.call("desktop_wait", { selector: "Button|Mute", window: "huddle" });
    await desk.call("desktop_click", { selector: "Button|Mute", window: "huddle", mouse: true });
    await expect.poll(done, PATIENT).toEqual(["Mute"]);
    await desk.run('void (slack.popup.document.title = "DevTools - app.slack.com")');
    await expect.poll(() => desk.call("desktop_tree", { depth: 0 }), PATIENT).not.toContain("Another window");
    expect(await desk.refused("desktop_tree", { window: "DevTools" })).toContain("0 of Slack's windows");
    await desk.run("slack.popup.close()");
  });
});
