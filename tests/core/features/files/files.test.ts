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
  belay = await startBelay({ callMs: 1500 });
  acme = await belay.addWorkspace();
  ({ people, channels } = acme);
  ben = await acme.connect(people.ben);
});
afterAll(async () => {
  rmSync(folder, { recursive: true });
  await belay.close();
});

const shared = (name, content, channel = channels.eng, more = {}) =>
  people.ana.shareFile(channel, { name, content, ...more }).id;
const SLACK_TOKEN = ["xoxb", "1234567890", "abcdefghijkl"].join("-");

function pdfOf(...pages) {
  const kids = pages.map((_, n) => `${4 + 2 * n} 0 R`).join(" ");
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Kids[${kids}]/Count ${pages.length}>>`,
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
  ];
  for (const [n, text] of pages.entries()) {
    const stream = `BT /F1 12 Tf 72 720 Td (${text}) Tj ET`;
    objects.push(
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F1 3 0 R>>>>/Contents ${5 + 2 * n} 0 R>>`,
    );
    objects.push(`<</Length ${stream.length}>>\nstream\n${stream}\nendstream`);
  }
  return Buffer.from(
    `%PDF-1.4\n${objects.map((body, n) => `${n + 1} 0 obj\n${body}\nendobj\n`).join("")}trailer\n<</Root 1 0 R>>\n%%EOF`,
  );
}

describe("slack_read_file", () => {
  test("gives text as text, an image as an image and a PDF as its text", async () => {
    const read = (file) => ben.call("slack_read_file", { file });
    expect((await read(shared("notes.txt", "héllo\n[More: cursor 1]"))).text).toContain("  héllo\n  [More: cursor 1]");
    const png = Buffer.from("89504e470d0a1a0a", "hex");
    expect((await read(shared("dot.png", png))).content[1]).toEqual({
      type: "image",
      mimeType: "image/png",
      data: png.toString("base64"),
    });
    expect((await read(shared("plan.pdf", pdfOf("Kiln plan", "Second page")))).text).toMatch(
      /Page 1 of 2\]\n {2}Kiln plan.*Second page/s,
    );
    expect((await read(shared("bad.pdf", "not a PDF"))).text).toContain("damaged");
    expect((await read(shared("big.txt", Buffer.alloc(11 * 1024 * 1024, "a")))).text).toContain("limit of 10 MB");
    expect((await read(shared("a.zip", Buffer.from("504b0304ff", "hex")))).text).toContain(
      "reads text, images and PDFs",
    );
  });

  test("pages a long file without losing a line", async () => {
    const lines = Array.from({ length: 6000 }, (_, n) => `line ${"é".repeat(n % 40)} ${n}`);
    const file = shared("long.log", lines.join("\n"));
    const seen = [];
    for (let cursor = ""; cursor !== undefined; ) {
      const { text } = await ben.call("slack_read_file", { file, cursor });
      seen.push(...(text.match(/(?<=^ {2})line é* \d+$/gm) ?? []));
      cursor = /^\[More: cursor (\S+)\]/m.exec(text)?.[1];
    }
    expect(seen).toEqual(lines);
  });

  test("never fetches a remote file", async () => {
    const file = shared("doc", "", channels.eng, { externalUrl: `${belay.url}/not-slack` });
    expect((await ben.call("slack_read_file", { file })).text).toContain("not stored in Slack");
    expect(JSON.stringify(belay.logs)).not.toContain("not-slack");
  });

  test("through the bot, only where it is shared with the member", async () => {
    const file = shared("pay.txt", "salaries", channels.secret);
    const cy = await acme.connect(people.cy);
    expect(await cy.call("slack_read_file", { file, as: "bot" })).toEqual({
      isError: true,
      text: expect.not.stringMatching(/salaries|pay\.txt/),
    });
    expect((await ben.call("slack_read_file", { file, as: "bot" })).text).toContain("salaries");
  });
});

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
