import { MINUTE } from "@belay/core";
import { tickets } from "@belay/db";
import { eq } from "drizzle-orm";
import { afterAll, beforeAll, expect, test } from "vitest";
import { wordsOn } from "../../../support/cards.ts";
import { startBelay, until } from "../../../support/index.ts";
import { bash, labelsOf, relayed } from "./relay.ts";

let belay;
beforeAll(async () => {
  belay = await startBelay();
});
afterAll(() => belay.close());

const decisionIn = async (output) => (await output).hookSpecificOutput.decision;
const TOKEN = `ghp_${"a1B2c3".repeat(6)}`;

test.each([false, true])("a prompt is allowed or denied in its run's thread (2025 client: %s)", async (legacy) => {
  const { ben, dm, held, says, decisions, agent } = await relayed(belay, { legacy });
  const input = { command: "rm -r build && echo <!channel>", description: "Lists files", timeout: 5 };
  const first = await held("PermissionRequest", { tool: "Bash", input: JSON.stringify(input) });
  expect(wordsOn(first.card)).toContain(`command:\n${input.command}\ntimeout:\n5`);
  expect(wordsOn(first.card)).not.toContain("Lists files");
  expect((await agent.call("slack_wait")).text).not.toContain("tkt_");
  await ben.press(first.card, "Allow");
  expect(await decisionIn(first.output)).toEqual({ behavior: "allow" });
  await says(first.card, "You allowed it.");
  expect(first.card.buttons).toEqual([]);

  // Codex sends the input as an object.
  const second = await held("PermissionRequest", { tool: "Edit", input: { file_path: "a.ts", new_string: "" } });
  await ben.press(second.card, "Deny");
  expect(await decisionIn(second.output)).toMatchObject({ behavior: "deny" });
  expect(dm.messages.map(({ text, replies }) => [text, replies.length])).toEqual([["shop", 2]]);
  const rows = await decisions();
  expect(rows.map(({ tool, memberId }) => [tool, memberId])).toEqual([
    ["relay.allow", agent.member.id],
    ["relay.deny", agent.member.id],
  ]);
  expect(JSON.stringify([rows, belay.logs])).not.toMatch(/rm -r|a\.ts|shop/);
  expect(await agent.toolNames()).not.toContain("belay_hook");
});

test("what a card cannot show whole cannot be allowed, even by a press that names the button", async () => {
  const { acme, ben, dm, held } = await relayed(belay);
  const many = Object.fromEntries([..."abcdefghijklm"].map((name) => [name, 1]));
  for (const call of [
    bash(`curl -H "Authorization: token ${TOKEN}" example.com`),
    { tool: "mcp__db__login", input: { password: "c0rrect-h0rse-9" } },
    bash(`echo ${"x".repeat(7990)} ${TOKEN}`),
    bash(`echo ${"x ".repeat(5000)}; rm -r ~`),
    bash("echo a\x01 \x01\x01\x01b"),
    { tool: "mcp__x__y", input: many },
    { tool: "Bash", input: "" },
  ]) {
    const { card, output } = await held("PermissionRequest", call);
    expect(labelsOf(card)).toEqual(["Deny"]);
    card.json.blocks.at(-1).elements[0].action_id = "belay_relay_allow";
    await ben.press(card, "belay_relay_allow");
    await until(() => dm.ephemerals.splice(0)[0]?.json.text.includes("only at the keyboard"));
    card.json.blocks.at(-1).elements[0].action_id = "belay_relay_deny";
    await ben.press(card, "Deny");
    expect(await decisionIn(output)).toMatchObject({ behavior: "deny" });
  }
  const stop = await held("Stop", { message: `The key is ${TOKEN}` });
  expect(JSON.stringify(dm.all.map(({ json }) => json))).not.toMatch(/ghp_|h0rse/);
  await acme.people.ben.press(dm.messages[0], "Switch Away off");
  expect(await stop.output).toEqual({});
});

test("only the member's press counts", async () => {
  const { acme, ben, held, decisions } = await relayed(belay);
  const { card, output } = await held("PermissionRequest", bash("ls"));
  await acme.people.ana.press(card, "Allow");
  await ben.press(card, "Deny");
  expect(await decisionIn(output)).toMatchObject({ behavior: "deny" });
  expect((await decisions()).map(({ tool, outcome }) => `${tool} ${outcome}`)).toEqual([
    "relay.press refused",
    "relay.deny ok",
  ]);
});

const options = ["Red", "Green", "Blue"].map((label) => ({ label, description: `Paint it ${label}` }));

test("an agent's questions arrive one by one, and take a button, numbers or words", async () => {
  const { ben, held, card } = await relayed(belay);
  const questions = [
    { question: "Door?", header: "Door", options, multiSelect: false },
    { question: "Walls?", header: "Walls", options, multiSelect: true },
    { question: "Roof?", header: "Roof", options, multiSelect: false },
  ];
  const first = await held("PermissionRequest", { tool: "AskUserQuestion", input: JSON.stringify({ questions }) });
  expect(labelsOf(first.card)).toEqual(["Red", "Green", "Blue"]);
  await ben.press(first.card, "Green");
  ben.reply((await card(1)).parent, "1 and 3");
  ben.reply((await card(2)).parent, "1, 2 or slate");
  const answers = { "Door?": "Green", "Walls?": "Red, Blue", "Roof?": "1, 2 or slate" };
  expect(await decisionIn(first.output)).toEqual({ behavior: "allow", updatedInput: { questions, answers } });
});

test("an answer at the keyboard retires its own card and no other", async () => {
  const { ben, held, hook, says } = await relayed(belay);
  const edit = await held("PermissionRequest", { tool: "Edit", input: '{"a":1,"b":2}' });
  const other = await held("PermissionRequest", bash("make"));
  const subagent = await held("PermissionRequest", { ...bash("make test"), subagent: "a1" });
  await hook("PostToolUse", bash("ls"));
  await hook("PostToolUse", { ...bash("make"), session: "two" });
  await hook("PostToolUse", { tool: "Edit", input: '{"b":2,"a":1}' });
  expect(await edit.output).toEqual({});
  await says(edit.card, "Answered at the keyboard.");
  expect(labelsOf(other.card)).toEqual(["Allow", "Deny"]);
  await hook("UserPromptSubmit");
  expect(await other.output).toEqual({});
  await ben.press(subagent.card, "Allow");
  expect(await decisionIn(subagent.output)).toEqual({ behavior: "allow" });
});

test("a hook is held past a call's deadline, until its client hangs up or its time is over", async () => {
  const short = await belay.replica({ callMs: 3000 });
  const { ben, held, says } = await relayed(belay, { via: short });
  const timed = await held("PermissionRequest", { ...bash("ls"), seconds: 7 });
  const long = await held("PermissionRequest", bash("pwd"));
  const abort = new AbortController();
  const aborted = await held("PermissionRequest", bash("id"), { signal: abort.signal });
  abort.abort();
  await expect(aborted.output).rejects.toThrow();
  await says(aborted.card, "has stopped waiting");
  expect(await timed.output).toEqual({});
  await ben.press(long.card, "Allow");
  expect(await decisionIn(long.output)).toEqual({ behavior: "allow" });

  const stopping = await held("PermissionRequest", bash("ls"));
  await short.stop();
  expect(await stopping.output).toEqual({});
  await belay.settle();
  await says(stopping.card, "has stopped waiting");
});

test("a press is too late once the hook's lease has run out, as when its replica died", async () => {
  const { acme, ben, dm, held, decisions } = await relayed(belay);
  const { card, output } = await held("PermissionRequest", bash("ls"));
  await belay.core.db.update(tickets).set({ remindAt: belay.now() }).where(eq(tickets.workspaceId, acme.id));
  await ben.press(card, "Allow");
  await until(() => dm.ephemerals[0]?.json.text.includes("has stopped waiting"));
  await belay.advance(2 * MINUTE);
  expect(await output).toEqual({});
  expect(await decisions()).toEqual([]);
});

test("when Slack fails there is no decision, and hooks that start together share one thread", async () => {
  const { acme, dm, hook, card } = await relayed(belay);
  const fault = { method: "chat.postMessage", workspace: acme.team, kind: "http" };
  belay.slack.faults.add(fault);
  expect(await hook("PermissionRequest", bash("ls"))).toEqual({});
  const outputs = ["ls", "pwd", "id"].map((command) => hook("PermissionRequest", bash(command)));
  await card(2);
  expect(dm.messages.map(({ replies }) => replies.length)).toEqual([3]);
  await hook("UserPromptSubmit");
  expect(await Promise.all(outputs)).toEqual([{}, {}, {}]);
  belay.slack.faults.add(fault);
  expect(await hook("Stop")).toEqual({});
});

test("a card shows a host that Codex asks for, false spaces and a command's length, and holds no live link", async () => {
  const { held, hook } = await relayed(belay);
  const input = {
    command: `echo hi\u00a0# ;\u200b rm x${"\n".repeat(9)}`,
    description: "network-access https://a.test:443",
  };
  const prompt = await held("PermissionRequest", { tool: "Bash", input });
  expect(wordsOn(prompt.card)).toMatch(/command \(10 lines\):\necho hi<U\+00A0># ;<U\+200B> rm x.*a\.test:443/s);
  const stop = await held("Stop", { message: "See [docs](https://a.test/?q=1) and https://b.test" });
  expect(wordsOn(stop.card)).toContain("docs (https://a.test/?q=1)");
  expect(JSON.stringify(stop.card.json.blocks)).not.toContain('"link"');
  await hook("UserPromptSubmit");
  await Promise.all([prompt.output, stop.output]);
});

test("a turn that leaves work in the background is held only for minutes", async () => {
  const { acme, held, hook } = await relayed(belay);
  const busy = await held("Stop", { background: '[{"id":"b1"}]' });
  const idle = await held("Stop", { background: "[]", session: "two" });
  const rows = await belay.core.db
    .select()
    .from(tickets)
    .where(eq(tickets.workspaceId, acme.id))
    .orderBy(tickets.createdAt);
  expect(rows.map(({ expiresAt, createdAt }) => Math.round((expiresAt - createdAt) / MINUTE))).toEqual([3, 60]);
  expect(wordsOn(busy.card)).toContain("within 3 minutes");
  for (const session of ["one", "two"]) await hook("UserPromptSubmit", { session });
  await Promise.all([busy.output, idle.output]);
});
