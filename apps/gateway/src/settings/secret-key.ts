import { randomBytes, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { link, mkdir, open, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Problem } from "@belay/core";
import { keyList, type Settings } from "./read.ts";

export const keyFile = (settings: Settings) => join(settings.dataDir, "secret-key");

/** `BELAY_SECRET_KEY`'s keys, or else those in the data folder. One is made only if nothing is encrypted yet. */
export async function secretKeys(settings: Settings, { mayMake }: { mayMake: boolean }): Promise<string[]> {
  if (settings.secretKeys) return settings.secretKeys;
  const path = keyFile(settings);
  if (!existsSync(path)) {
    if (!mayMake) {
      throw new Problem(
        "missing_key",
        `The data is encrypted with a key that is missing: BELAY_SECRET_KEY is unset, and there is no ${path}. ` +
          "Set the one, or restore the other. Nothing was changed.",
      );
    }
    await makeKey(settings.dataDir, path);
  }
  const keys = keyList(await readFile(path, "utf8"));
  if (!keys) throw new Problem("wrong_key", `${path} does not hold a key. Restore it, or set BELAY_SECRET_KEY.`);
  return keys;
}

/** A link appears whole and never replaces a file, so replicas that share the folder all end up with one key. */
async function makeKey(folder: string, path: string): Promise<void> {
  const draft = `${path}.${randomUUID()}`;
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeFile(draft, `${randomBytes(32).toString("base64url")}\n`, { mode: 0o600, flush: true });
  try {
    await link(draft, path);
  } catch (error) {
    if (!existsSync(path)) throw error;
  } finally {
    await rm(draft);
  }
  if (process.platform === "win32") return;
  const directory = await open(folder);
  await directory.sync().finally(() => directory.close());
}
