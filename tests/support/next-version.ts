import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { MIGRATIONS } from "./database.ts";

/** A folder of today's migrations and one more, for the length of a test. */
export async function nextVersion(statements) {
  const folder = await mkdtemp(join(tmpdir(), "belay-migrations-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await cp(MIGRATIONS, folder, { recursive: true });
  const journal = JSON.parse(await readFile(join(folder, "meta/_journal.json"), "utf8"));
  journal.entries.push({ tag: "next", when: 0 });
  await writeFile(join(folder, "meta/_journal.json"), JSON.stringify(journal));
  await writeFile(join(folder, "next.sql"), statements.join("--> statement-breakpoint"));
  return folder;
}
