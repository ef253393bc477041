import { readFileSync } from "node:fs";
import { join } from "node:path";
import { userScopes } from "@belay/core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startBelay } from "../../../support/index.ts";
import { describeStreamedUploads } from "./streamed-uploads.ts";

let belay, acme, ben, people, channels;
beforeAll(async () => {
  belay = await startBelay({ waits: "skipped" });
  acme = await belay.addWorkspace();
  ({ people, channels } = acme);
  ben = await acme.connect(people.ben);
});
afterAll(() => belay.close());

const SLACK_TOKEN = ["xoxb", "1234567890", "abcdefghijkl"].join("-");

describe("slack_upload_file", () => {
  const upload = (args, caller = ben) =>
    caller.call("slack_upload_file", { channel: "eng", filename: "a.txt", as: "bot", ...args });
  const contentOfLast = async () =>
    (await ben.call("slack_read_file", { file: channels.eng.all.at(-1).json.files[0].id })).text;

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

  test("a missing files:write scope is named", async () => {
    const team = await belay.addWorkspace({
      app: { botScopes: userScopes("send").filter((scope) => !/files:write|search|canvas|lists/.test(scope)) },
    });
    expect((await upload({ content: "x" }, await team.key())).text).toMatch(/files:write.*\/settings/);
  });
});

/** Sends what curl would: the file, to the URL with the file's name after it. */
describeStreamedUploads("a local file, sent over HTTP", async (line, folder) => {
  const words = /-T (.+) ('[^']+')$/.exec(line).slice(1);
  const [name, url] = words.map((word) => word.replace(/^'|'$/g, "").replaceAll("'\\''", "'"));
  const body = readFileSync(join(folder, name));
  const response = await fetch(url + encodeURIComponent(name), { method: "PUT", body });
  return { failed: !response.ok, out: await response.text() };
});
