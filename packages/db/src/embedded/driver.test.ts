import fs from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { syncBuiltinESMExports } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { MIGRATIONS } from "../../../../tests/support/database.ts";
import { FolderHeld, jobs, openEmbedded, reachHolder } from "../index.ts";
import { holdFolder } from "./folder-lock.ts";

async function scratch() {
  const folder = await mkdtemp(join(tmpdir(), "belay-embedded-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  return folder;
}

test("each commit is synced, and the folder has one holder at a time", async () => {
  const synced = vi.spyOn(fs, "fsyncSync");
  syncBuiltinESMExports();
  const options = { folder: await scratch(), migrations: MIGRATIONS };
  const database = await openEmbedded(options);
  for (const id of ["a", "b", "c"]) {
    synced.mockClear();
    await database.db.insert(jobs).values({ id, kind: "k", subject: "", dueAt: 0 });
    expect(synced).toHaveBeenCalled();
  }
  for (const name of ["database", "lock"]) expect(fs.statSync(join(options.folder, name)).mode & 0o777).toBe(0o700);
  await expect(openEmbedded(options)).rejects.toThrow(FolderHeld);
  await database.close();
  expect(await reachHolder(options.folder)).toBeUndefined();
});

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
