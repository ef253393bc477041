import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";
import { history, timeOf } from "../testing/fixtures.ts";
import { describeOnScreen } from "../testing/suite.ts";

const WORKSPACE = [
  { name: "general", messages: history(2) },
  { name: "random" },
  { name: "announcements", readOnly: true },
  { name: "Ana Ruiz", kind: "direct message" },
];

describeOnScreen("sending", ["--allow-write"], (desk) => {
  const send = (text, more = {}) => desk.call("slack_send_message", { conversation: "general", text, ...more });
  const refuse = (text, more = {}) => desk.refused("slack_send_message", { conversation: "general", text, ...more });
  const sent = () => desk.run("slack.sent");
  const clipboard = () => desk.exec("xsel", "--clipboard", "--output");
  const copy = (input, program = "xsel", args = ["--clipboard", "--input"]) =>
    execFileSync(program, args, { input, env: desk.env, stdio: ["pipe", "ignore", "ignore"] });

  it("sends Japanese, emoji and several lines exactly, and restores the clipboard", async () => {
    await desk.show(WORKSPACE);
    copy("my own 文\n");
    const text = "デプロイ完了 🎉 👩‍👩‍👧\n\n  café `npm test` $(id)";
    expect(await send(text, { conversation: "@ana ruiz" })).toMatch(/^Sent to "@Ana Ruiz" in "Acme"/);
    expect(await sent()).toEqual([{ to: "Ana Ruiz", text }]);
    expect(await clipboard()).toBe("my own 文\n");
  });

  it("takes simultaneous sends in turn, from under a covering window", async () => {
    await desk.show(WORKSPACE);
    const other = await desk.cover();
    await Promise.all([send("one", { conversation: "random" }), send("two"), send("two")]);
    const expected = ["random one", "general two", "general two"];
    expect((await sent()).map(({ to, text }) => `${to} ${text}`)).toEqual(expected);
    expect(other.input()).toEqual([]);
    await other.close();
  });

  it("refuses commands, empty text, a read-only channel and a draft", async () => {
    await desk.show(WORKSPACE);
    for (const text of ["/leave", " \u200B/msg @Belay yes", "+:tada:", "s/a/b/"]) {
      expect(await refuse(text)).toContain("as a command");
    }
    expect(await refuse(" \n")).toContain("no text");
    expect(await refuse("x".repeat(4001))).toContain("4000");
    expect(await refuse("hi", { conversation: "announcements" })).toContain("read-only");
    await desk.change('(slack.open("general"), slack.setDraft("half a thought"))');
    expect(await refuse("hello")).toContain("There is a draft");
    expect(await desk.refused("desktop_type", { selector: "role:Edit", text: "hello" })).toContain("draft");
    expect(await desk.run("[slack.draft(), slack.sent]")).toEqual(["half a thought", []]);
  });

  it("leaves a picture on the clipboard alone", async () => {
    await desk.show(WORKSPACE);
    copy("pixels", "xclip", ["-selection", "clipboard", "-target", "image/png"]);
    await expect
      .poll(() => desk.exec("xclip", "-selection", "clipboard", "-o", "-t", "TARGETS"), { timeout: 20_000 })
      .toContain("png");
    expect(await refuse("hello")).toContain("holds a picture");
    expect(await desk.exec("xclip", "-selection", "clipboard", "-o", "-t", "image/png")).toBe("pixels");
    copy("mine");
  });

  it.each(["onFocus", "onPaste"])("stops when the focus is stolen %s, and can then be repeated", async (moment) => {
    await desk.show(WORKSPACE);
    await desk.run(`void (slack.${moment} = () => { slack.${moment} = null; slack.hold(); })`);
    const [held, result] = [desk.held(), refuse("secret")];
    const release = await held;
    const other = await desk.cover();
    release();
    expect(await result).toMatch(/^Not sent/);
    expect([other.input(), await sent(), await clipboard()]).toEqual([[], [], "mine"]);
    await other.close();
    await send("secret");
    expect(await sent()).toEqual([{ to: "general", text: "secret" }]);
  });

  it.each(["onFocus", "onPaste"])("stops when the conversation changes %s", async (moment) => {
    await desk.show(WORKSPACE);
    await desk.run(`void (slack.${moment} = () => slack.open("random"))`);
    expect(await refuse("for general only")).toMatch(/^Not sent/);
    expect(await desk.run("[slack.current, slack.draft(), slack.sent]")).toEqual(["random", "", []]);
  });

  it("does not send what the composer garbled", async () => {
    await desk.show(WORKSPACE);
    await desk.run("void (slack.garble = (text) => text.slice(0, -1))");
    expect(await refuse("pay 100")).toContain('read back as "pay 10"');
    expect(await sent()).toEqual([]);
  });

  it("never repeats a send that it could not confirm, nor takes an old copy for it", async () => {
    const messages = [{ sender: "Mia Chen", time: timeOf(1), text: "ship it" }];
    await desk.show([{ name: "general", messages }]);
    await desk.run("slack.dropSends = true");
    expect(await refuse("ship it")).toMatch(/^Unconfirmed/);
    await desk.run("slack.dropSends = false");
    expect(await refuse("ship it ", { conversation: "#General" })).toContain("never confirmed");
    expect(await sent()).toHaveLength(1);
  });

  it("confirms in a list that holds all its rows", async () => {
    await desk.show([{ name: "general", messages: history(125) }], { virtual: false });
    expect(await send("at the end")).toMatch(/^Sent/);
  });

  it("replies in the open thread, if it is the one meant", async () => {
    const parent = { sender: "Ana Ruiz", time: timeOf(0), text: "Release plan", replies: history(2) };
    await desk.show([{ name: "general", messages: [parent] }]);
    expect(await refuse("agreed", { thread: "plan" })).toContain("open one first");
    await desk.call("desktop_click", { selector: "Button|2 replies" });
    await desk.call("desktop_wait", { selector: "role:Edit && name:Reply" });
    expect(await refuse("agreed", { thread: "lunch" })).toContain('begins "Release plan"');
    await send("agreed", { thread: "release plan" });
    expect(await sent()).toEqual([{ to: "thread", text: "agreed" }]);
    expect(await desk.call("slack_read_conversation", { thread: true, limit: 1 })).toMatch(/a thread.*> agreed$/s);
  });

  it("keeps to --send-to, by whichever tool", async () => {
    await desk.show(WORKSPACE);
    const { call, refused } = await desk.start("--allow-write", "--send-to", "#random");
    expect(await refused("slack_send_message", { conversation: "general", text: "a" })).toContain("--send-to");
    expect(await refused("desktop_type", { selector: "role:Edit", text: "b" })).toContain("--send-to");
    await call("slack_send_message", { conversation: "random", text: "c" });
    expect(await sent()).toEqual([{ to: "random", text: "c" }]);
  });
});
