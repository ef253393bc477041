import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MINUTE } from "@belay/core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startBelay } from "../../../support/index.ts";

type RunLine = (line: string, folder: string) => Promise<{ failed: boolean; out: string }>;

/** The tests of the curl line that `slack_upload_file` gives for a local file, with one way to run that line. */
export function describeStreamedUploads(title: string, runIn: RunLine) {
  describe(title, () => {
    let belay, acme, ben, people, channels, folder;
    beforeAll(async () => {
      folder = mkdtempSync(join(tmpdir(), "belay-files-"));
      belay = await startBelay({ waits: "skipped" });
      acme = await belay.addWorkspace();
      ({ people, channels } = acme);
      ben = await acme.connect(people.ben);
    });
    afterAll(async () => {
      rmSync(folder, { recursive: true });
      await belay.close();
    });

    const SLACK_TOKEN = ["xoxb", "1234567890", "abcdefghijkl"].join("-");
    const run = (line) => runIn(line, folder);
    const upload = (args, caller = ben) =>
      caller.call("slack_upload_file", { channel: "eng", filename: "a.txt", as: "bot", ...args });
    const contentOfLast = async () =>
      (await ben.call("slack_read_file", { file: channels.eng.all.at(-1).json.files[0].id })).text;
    async function curlLine(filename, content, args = {}, caller = ben) {
      writeFileSync(join(folder, filename), content);
      return (await upload({ filename, ...args }, caller)).text.split("\n")[1];
    }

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
      expect((await run(await curlLine("held.txt", "held content", {}, careful))).out).toMatch(
        /Held for approval.*tkt_/,
      );
      expect(channels.eng.all.length).toBe(before);
      await people.ben.press(acme.team.dm(acme.bot, people.ben).messages.at(-1), "Approve");
      await belay.settle();
      expect(await contentOfLast()).toContain("held content");
    });
  });
}
