import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { isSlack } from "./system.ts";

it.runIf(process.platform === "linux").each([
  ["slack", true],
  ["slack-helper", false],
])("knows a process by its executable, %s, whatever it calls itself", async (name, expected) => {
  const folder = mkdtempSync(join(tmpdir(), "belay-desktop-"));
  copyFileSync("/bin/sh", join(folder, name));
  const child = spawn(join(folder, name), { argv0: "slack" });
  onTestFinished(() => {
    child.stdin.end();
    rmSync(folder, { recursive: true });
  });
  await once(child, "spawn");
  expect(await isSlack(child.pid)).toBe(expected);
});
