import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MINUTE, userScopes } from "@belay/core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startBelay } from "../../../support/index.ts";

let belay, acme, ben, people, channels;
const folder = mkdtempSync(join(tmpdir(), "belay-files-"));
beforeAll(async () => {
  belay = await startBelay({ waitMs: 200 });
  acme = await belay.addWorkspace();
  ({ people, channels } = acme);
  ben = await acme.connect(people.ben);
});
afterAll(async () => {
  rmSync(folder, { recursive: true });
  await belay.close();
});

const SLACK_TOKEN = ["xoxb", "1234567890", "abcdefghijkl"].join("-");

describe("slack_upload_file", () => {
  const upload = (args, caller = ben) =>
    caller.call("slack_upload_file", { channel: "eng", filename: "a.txt", as: "bot", ...args });
  const contentOfLast = async () =>
    (await ben.call("slack_read_file", { file: channels.eng.all.at(-1).json.files[0].id })).text;
  const run = (line) =>
    new Promise((resolve) =>
      execFile("sh", ["-c", line], { cwd: folder }, (error, out) => resolve({ failed: Boolean(error), out })),
    );
  async function curlLine(filename, content, args = {}, caller = ben) {
    writeFileSync(join(folder, filename), content);
    return (await upload({ filename, ...args }, caller)).text.split("\n")[1];
  }

  test("shares inline text and base64, with a comment, in a thread", async () => {
    const parent = people.ana.post(channels.eng, "send it here");
    expect((await upload({ content: "one", comment: "**See**", threadTs: parent.ts })).text).toMatch(
      /Shared file F\w+ in #eng/,
    );
    expect(JSON.stringify(parent.replies[0].json)).toContain("See");
    await upload({ content: Buffer.from("twö").toString("base64"), encoding: "base64", as: "me" });
    expect(await contentOfLast()).toContain("twö");
  });

  test.each([
    [{ filename: ".env", content: "A=1" }, "hidden"],
    [{ filename: "/home/me/.ssh/config" }, "hidden"],
    [{ content: `token: ${SLACK_TOKEN}` }, "Slack token or a private key"],
    [{ content: "-----BEGIN OPENSSH PRIVATE KEY-----" }, "Slack token or a private key"],
    [{ content: "====", encoding: "base64" }, "empty"],
    [{ content: "not base64!", encoding: "base64" }, "not base64"],
    [{ content: "x".repeat(1024 * 1024 + 1) }, "curl"],
    [{ channel: "partners" }, "outside this workspace"],
  ])("refuses %# before Slack gets a byte", async (args, fix) => {
    belay.slack.calls.reset();
    expect(await upload(args)).toEqual({ isError: true, text: expect.stringContaining(fix) });
    expect(belay.slack.calls.count("files.getUploadURLExternal")).toBe(0);
  });

  test("its curl line streams a local file once, and prints the receipt", async () => {
    const line = await curlLine("it's [a] $file.txt", "streamed ".repeat(100));
    expect(await run(line)).toEqual({ failed: false, out: expect.stringMatching(/Shared file.*receipt rcp_/) });
    expect(await contentOfLast()).toContain("streamed streamed");
    expect(await run(line)).toEqual({ failed: true, out: expect.stringContaining("used up") });
    expect(JSON.stringify(belay.logs)).not.toContain(/\.(up_[\w-]+)/.exec(line)[1]);
  });

  test("its URL expires, and cannot be guessed from its ticket", async () => {
    const line = await curlLine("late.txt", "late");
    expect((await run(line.replace(/\.up_./, ".up_zz"))).failed).toBe(true);
    await belay.advance(11 * MINUTE);
    expect((await run(line)).out).toContain("expired");
  });

  test("a streamed file is screened too, and nothing is shared", async () => {
    const before = channels.eng.all.length;
    writeFileSync(join(folder, ".env"), "A=1");
    const lines = {
      hidden: (await curlLine("plain.txt", "x")).replace("'plain.txt'", ".env"),
      empty: await curlLine("empty.txt", ""),
      "25 MB": await curlLine("huge.bin", Buffer.alloc(25 * 1024 * 1024 + 1)),
      "Slack token": await curlLine("leak.txt", `${"x ".repeat(32_760)}${SLACK_TOKEN}`),
    };
    for (const [fix, line] of Object.entries(lines))
      expect(await run(line)).toEqual({ failed: true, out: expect.stringContaining(fix) });
    expect(channels.eng.all.length).toBe(before);
  });

  test("sharing a streamed file is the write that is held", async () => {
    const careful = await acme.connect(people.ben, { approval: "always" });
    const before = channels.eng.all.length;
    expect((await run(await curlLine("held.txt", "held content", {}, careful))).out).toMatch(/Held for approval.*tkt_/);
    expect(channels.eng.all.length).toBe(before);
    await people.ben.press(acme.team.dm(acme.bot, people.ben).messages.at(-1), "Approve");
    await belay.settle();
    expect(await contentOfLast()).toContain("held content");
  });

  test("a missing files:write scope is named", async () => {
    const team = await belay.addWorkspace({
      app: { botScopes: userScopes("send").filter((scope) => !/files:write|search|canvas|lists/.test(scope)) },
    });
    expect((await upload({ content: "x" }, await team.key())).text).toMatch(/files:write.*\/settings/);
  });
});
