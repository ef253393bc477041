import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";
import { history, timeOf } from "../testing/fixtures.ts";
import { describeWithWindow } from "../testing/suite.ts";

const WORKSPACE = [
  { name: "general", messages: history(2) },
  { name: "random" },
  { name: "announcements", readOnly: true },
  { name: "Ana Ruiz", kind: "direct message" },
];

describeWithWindow("sending", ["--allow-write"], (desktop) => {
  const send = (text, more = {}) => desktop.call("slack_send_message", { conversation: "general", text, ...more });
  const refuse = (text, more = {}) => desktop.refused("slack_send_message", { conversation: "general", text, ...more });
  const sent = () => desktop.run("slack.sent");
  const clipboard = () => desktop.exec("xsel", "--clipboard", "--output");
  const clipboardTypes = () => desktop.exec("xclip", "-selection", "clipboard", "-o", "-t", "TARGETS");
  const copy = (input, program = "xsel", args = ["--clipboard", "--input"]) =>
    execFileSync(program, args, { input, env: desktop.env, stdio: ["pipe", "ignore", "ignore"] });

  it("sends Japanese, emoji and several lines exactly, and restores the clipboard", async () => {
    await desktop.show(WORKSPACE);
    copy("my own 文\n");
    const text = "デプロイ完了 🎉 👩‍👩‍👧\n\n  café `npm test` $(id)";
    expect(await send(text, { conversation: "@ana ruiz" })).toMatch(/^Sent to "@Ana Ruiz" in "Acme"/);
    expect(await sent()).toEqual([{ to: "Ana Ruiz", text }]);
    expect(await clipboard()).toBe("my own 文\n");
  });

  it("takes simultaneous sends in turn, from under a covering window", async () => {
    await desktop.show(WORKSPACE);
    const other = await desktop.cover();
    await Promise.all([send("one", { conversation: "random" }), send("two"), send("two")]);
    const expected = ["random one", "general two", "general two"];
    expect((await sent()).map(({ to, text }) => `${to} ${text}`)).toEqual(expected);
    expect(other.input()).toEqual([]);
    await other.close();
  });

  it("refuses commands, empty text, a read-only channel and a draft", async () => {
    await desktop.show(WORKSPACE);
    for (const text of ["/leave", " \u200B/msg @Belay yes", "+:tada:", "s/a/b/"]) {
      expect(await refuse(text)).toContain("as a command");
    }
    expect(await refuse(" \n")).toContain("no text");
    expect(await refuse("x".repeat(4001))).toContain("4000");
    expect(await refuse("hi", { conversation: "announcements" })).toContain("read-only");
    await desktop.change('(slack.open("general"), slack.setDraft("half a thought"))');
    expect(await refuse("hello")).toContain("There is a draft");
    expect(await desktop.refused("desktop_type", { selector: "role:Edit", text: "hello" })).toContain("draft");
    expect(await desktop.run("[slack.draft(), slack.sent]")).toEqual(["half a thought", []]);
  });

  it("sends text whose quotes Slack curls", async () => {
    await desktop.show(WORKSPACE, { layout: "beside" });
    await send(`it's "done"`);
    expect(await desktop.run("[slack.draft(), slack.sent]")).toEqual(["", [{ to: "general", text: "it’s “done”" }]]);
  });

  it("sends while the clipboard holds GTK's formatted text", async () => {
    await desktop.show(WORKSPACE, { layout: "wrapped" });
    copy("bold", "xclip", ["-selection", "clipboard", "-target", "application/x-gtk-text-buffer-rich-text"]);
    await expect.poll(clipboardTypes, { timeout: 20_000 }).toContain("gtk");
    expect(await send("hello")).toMatch(/^Sent/);
  });

  it("leaves a picture on the clipboard alone", async () => {
    await desktop.show(WORKSPACE);
    copy("pixels", "xclip", ["-selection", "clipboard", "-target", "image/png"]);
    await expect.poll(clipboardTypes, { timeout: 20_000 }).toContain("png");
    expect(await refuse("hello")).toContain("holds a picture");
    expect(await desktop.exec("xclip", "-selection", "clipboard", "-o", "-t", "image/png")).toBe("pixels");
    copy("mine");
  });

  it.each(["onFocus", "onPaste"])("stops when the focus is stolen %s, and can then be repeated", async (moment) => {
    await desktop.show(WORKSPACE);
    await desktop.run(`void (slack.${moment} = () => { slack.${moment} = null; slack.freeze(); })`);
    const [frozen, result] = [desktop.frozen(), refuse("secret")];
    const release = await frozen;
    const other = await desktop.cover();
    release();
    expect(await result).toMatch(/^Not sent/);
    expect([other.input(), await sent(), await clipboard()]).toEqual([[], [], "mine"]);
    await other.close();
    await send("secret");
    expect(await sent()).toEqual([{ to: "general", text: "secret" }]);
  });

  it.each(["onFocus", "onPaste"])("stops when the conversation changes %s", async (moment) => {
    await desktop.show(WORKSPACE);
    await desktop.run(`void (slack.${moment} = () => slack.open("random"))`);
    expect(await refuse("for general only")).toMatch(/^Not sent/);
    expect(await desktop.run("[slack.current, slack.draft(), slack.sent]")).toEqual(["random", "", []]);
  });

  it("does not send what the composer garbled", async () => {
    await desktop.show(WORKSPACE);
    await desktop.run("void (slack.garble = (text) => text.slice(0, -1))");
    expect(await refuse("pay 100")).toContain('read back as "pay 10"');
    expect(await sent()).toEqual([]);
  });

  it("never repeats a send that it could not confirm, nor takes an old copy for it", async () => {
    const messages = [{ sender: "Mia Chen", time: timeOf(1), text: "ship it" }];
    await desktop.show([{ name: "general", messages }]);
    await desktop.run("slack.dropSends = true");
    expect(await refuse("ship it")).toMatch(/^Unconfirmed/);
    await desktop.run("slack.dropSends = false");
    expect(await refuse("ship it ", { conversation: "#General" })).toContain("never confirmed");
    expect(await sent()).toHaveLength(1);
  });

  it.each(["owned", "beside"])("confirms in a list that holds all its rows, in the %s layout", async (layout) => {
    await desktop.show([{ name: "general", messages: history(125) }], { virtual: false, layout });
    expect(await send("at the end")).toMatch(/^Sent/);
  });

  it("replies in the open thread, if it is the one meant", async () => {
    const parent = { sender: "Ana Ruiz", time: timeOf(0), text: "Release plan", replies: history(2) };
    await desktop.show([{ name: "general", messages: [parent] }]);
    expect(await refuse("agreed", { thread: "plan" })).toContain("open one first");
    await desktop.call("desktop_click", { selector: "Button|2 replies" });
    await desktop.call("desktop_wait", { selector: "role:Edit && name:Reply" });
    expect(await refuse("agreed", { thread: "lunch" })).toContain('begins "Release plan"');
    await send("agreed", { thread: "release plan" });
    expect(await sent()).toEqual([{ to: "thread", text: "agreed" }]);
    expect(await desktop.call("slack_read_conversation", { thread: true, limit: 1 })).toMatch(/a thread.*> agreed$/s);
  });

  it("works beside a DM's thread, and replies there only while it is that person's", async () => {
    const parent = { sender: "Ana Ruiz", time: timeOf(0), text: "Friday’s plan", replies: history(1) };
    await desktop.show([WORKSPACE[3], { name: "Ben Okafor", kind: "direct message" }]);
    await desktop.change("slack.openThread(it)", parent);
    await send("beside", { conversation: "Ana Ruiz" });
    await send("inside", { conversation: "Ana Ruiz", thread: "friday's plan" });
    await desktop.call("desktop_type", { selector: "role:Edit && name:Reply", text: "a draft" });
    const read = await desktop.call("slack_read_conversation", { thread: true });
    expect(read).toMatch(/^3 messages from a thread of "@Ana Ruiz".*> inside$/s);
    await desktop.change('slack.open("Ben Okafor", { keepThread: true })');
    expect(await refuse("wrong", { conversation: "Ben Okafor", thread: "plan" })).toContain("not one of");
    expect((await sent()).map(({ to, text }) => `${to} ${text}`)).toEqual(["Ana Ruiz beside", "thread inside"]);
  });

  it('never sends a reply with "Also send to" ticked', async () => {
    await desktop.show(WORKSPACE);
    const parent = { sender: "Ana Ruiz", time: timeOf(0), text: "Release plan", replies: history(1) };
    await desktop.change("(slack.openThread(it), slack.alsoSend().click())", parent);
    expect(await send("quietly", { thread: "plan" })).toContain('Unticked "Also send to #general"');

    await desktop.change('(slack.alsoSend().click(), slack.setDraft("by key", "#thread"))');
    const enter = { selector: "role:Edit && name:Reply", key: "Enter" };
    expect(await desktop.refused("desktop_press_key", enter)).toContain("is ticked");
    await desktop.call("desktop_click", { selector: "role:CheckBox" });
    await desktop.call("desktop_wait", { selector: "attr:checked=off" });
    await desktop.call("desktop_press_key", enter);
    await expect.poll(sent, { timeout: 20_000 }).toHaveLength(2);

    await desktop.change("(slack.alsoSend().click(), slack.alsoSend().onclick = () => false)");
    expect(await refuse("stuck", { thread: "plan" })).toMatch(/^Not sent.*is ticked/);
    expect(await sent()).toEqual(["quietly", "by key"].map((text) => ({ to: "thread", text })));
  });

  it("keeps to --send-to, by whichever tool", async () => {
    await desktop.show(WORKSPACE);
    const { call, refused } = await desktop.start("--allow-write", "--send-to", "#random");
    expect(await refused("slack_send_message", { conversation: "general", text: "a" })).toContain("--send-to");
    expect(await refused("desktop_type", { selector: "role:Edit", text: "b" })).toContain("--send-to");
    await call("slack_send_message", { conversation: "random", text: "c" });
    expect(await sent()).toEqual([{ to: "random", text: "c" }]);
  });
});
