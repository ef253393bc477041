import { changeSettings, revokeConnection } from "@belay/core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startBelay, startProgram } from "../../support/index.ts";
import { onPath } from "../../support/programs.ts";
import { addRule } from "../../support/records.ts";
import { signedIn } from "./browse.ts";

const ENTITIES = { "&quot;": '"', "&#39;": "'", "&lt;": "<", "&gt;": ">", "&amp;": "&" };

let belay;
beforeAll(async () => {
  belay = await startBelay({ waits: "skipped" });
});
afterAll(() => belay.close());

async function keyPage(terms = {}) {
  const acme = await belay.addWorkspace();
  const ana = await signedIn(belay, acme, acme.people.ana);
  const { text } = await ana.post("/keys", { name: "it's $(exit 7)", level: "send", channels: " #ENG,\n", ...terms });
  const shown = [...text.matchAll(/<code>([^<]*)<\/code>/g)].map(([, code]) =>
    code.replace(/&[^;]+;/g, (e) => ENTITIES[e]),
  );
  return { acme, ana, key: shown[0], line: shown[2] };
}

describe.each(["sh", "bash"].filter((shell) => onPath(shell)))("the line shown with a new key, in %s", (shell) => {
  const run = (line, env = {}) => startProgram([shell, "-c", line], { env }).ended;

  test("posts a message, and any text as it is", async () => {
    const { acme, ana, key, line } = await keyPage();
    const { eng } = acme.channels;
    expect(await run(line)).toMatchObject({ code: 0, stdout: expect.stringContaining("rcp_") });
    expect(eng.messages.at(-1).text).toBe("Hello from CI");
    expect((await ana.get("/keys")).text).not.toContain(key);

    const TEXT = `Fix "it's" \\d $(id) 100%s [a]? é😀\n\ttwo","channel":"#general","isError":true`;
    expect((await run(line.replace("'Hello from CI'", '"$TEXT"'), { TEXT, LC_ALL: "C.UTF-8" })).code).toBe(0);
    expect(JSON.stringify(belay.slack.calls.of("chat.postMessage").at(-1).args)).toContain("$(id) 100%s [a]? é😀");
    const agent = await acme.connect(acme.people.ben);
    const read = await agent.call("slack_read_messages", { channel: "#eng" });
    expect(read.text).toContain('two","channel":"#general","isError":true');
    expect(read.text).toContain(`Fix "it's" \\d`);
  });

  test("finds a channel for a key that has only a pattern", async () => {
    const { acme, line } = await keyPage({ channels: "#gen*" });
    expect((await run(line)).code).toBe(0);
    expect(acme.channels.general.messages.at(-1).text).toBe("Hello from CI");
  });

  test("exits non-zero when it is refused, held, unauthorized or unanswered", async () => {
    const { acme, ana, key, line } = await keyPage({ approver: "ben" });
    const fails = async (command, says) => {
      const { code, stdout, stderr } = await run(command);
      expect([code, stdout + stderr]).toEqual([1, expect.stringContaining(says)]);
    };
    await changeSettings(belay.core, ana, { loosestApproval: "always" });
    await fails(line, "tkt_");
    await addRule(belay.core, acme, { channels: "#eng" });
    await fails(line.replace("Hello from CI", "; receipt rcp_1"), "denies writing");
    const [, id] = /\/keys\/(con_\w+)\/revoke/.exec((await ana.get("/keys")).text);
    await revokeConnection(belay.core, ana, id);
    await fails(line, "401");
    await fails(line.replace(key, "bly_x").replace("/mcp", "/nothing"), "404");
    expect(acme.channels.eng.messages).toEqual([]);
  });
});
