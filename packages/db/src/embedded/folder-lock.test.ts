import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { FolderHeld, holdFolder } from "./folder-lock.ts";

async function scratch() {
  const folder = await mkdtemp(join(tmpdir(), "belay-embedded-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  return folder;
}

test.each([
  ["short", "data"],
  ["longer than a socket's address", "long-".repeat(30)],
])("of many that start together no two hold a folder whose path is %s", async (_, name) => {
  const folder = join(await scratch(), name);
  const hold = () => holdFolder(folder, (socket) => socket.destroy());
  const tries = await Promise.allSettled(Array.from({ length: 6 }, hold));
  const winners = tries.filter(({ status }) => status === "fulfilled");
  expect(winners.length).toBeLessThanOrEqual(1);
  await winners[0]?.value();
  const release = await hold();
  await expect(hold()).rejects.toThrow(FolderHeld);
  await release();
});
