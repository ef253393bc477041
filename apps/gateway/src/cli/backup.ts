import { randomUUID } from "node:crypto";
import { createReadStream, createWriteStream, existsSync, rmSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { Problem } from "@belay/core";
import type { Command } from "commander";
import { operate } from "../assemble/operate.ts";
import { spoolFolder, spoolPath } from "../assemble/operations.ts";
import { markOf } from "../assemble/replicas.ts";
import { readSettings, type Settings } from "../settings/read.ts";
import { JSON_OPTION, type Output, print } from "./output.ts";

const PRIVATE = { flags: "wx", mode: 0o600 };

/** A backup passes through a file, so that a slow pipe never holds up the embedded database's one connection. */
function newSpool(settings: Settings) {
  const spool = randomUUID();
  const path = spoolPath(settings, spool);
  process.on("exit", () => rmSync(path, { force: true }));
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
  return { spool, path };
}

const keyMark = (settings: Settings) => settings.secretKeys && markOf(settings.secretKeys);

async function exportAll(file: string, options: Output) {
  const settings = readSettings(process.env);
  if (file !== "-" && existsSync(file)) throw new Problem("exists", `${file} already exists. Choose another name.`);
  const { spool, path } = newSpool(settings);
  const { rows } = await operate(settings, "export", { spool });
  if (file === "-") return pipeline(createReadStream(path), process.stdout, { end: false });
  await pipeline(createReadStream(path), createWriteStream(file, { ...PRIVATE, flush: true }));
  print(options, { file, rows }, `Wrote ${rows} rows to ${file}. To restore it you will need the secret key too.`);
}

async function importAll(file: string, options: Output) {
  const settings = readSettings(process.env);
  if (file === "-" && process.stdin.isTTY) throw new Problem("no_input", "Name the backup's file, or pipe it in.");
  const { spool, path } = newSpool(settings);
  await mkdir(spoolFolder(settings), { recursive: true, mode: 0o700 });
  await pipeline(file === "-" ? process.stdin : createReadStream(file), createWriteStream(path, PRIVATE));
  const result = await operate(settings, "import", { spool, keyMark: keyMark(settings) });
  print(options, result, `Restored ${result.rows} rows.`);
}

async function rotate(options: Output) {
  const settings = readSettings(process.env);
  const result = await operate(settings, "rotateKey", { keyMark: keyMark(settings) });
  const done = `Re-encrypted ${result.resealed} of ${result.total} values. All are now under the newest key.`;
  print(
    options,
    result,
    `${done}\nDrop the older keys in an hour, when the access tokens that they signed have expired.`,
  );
}

export function addBackupCommands(program: Command): void {
  program
    .command("rotate-key")
    .description("re-encrypt everything under the first key of BELAY_SECRET_KEY=new,old; safe to interrupt")
    .option(...JSON_OPTION)
    .action(rotate);
  program
    .command("export")
    .description("back up everything; secrets stay encrypted")
    .argument("[file]", "a new file, or - for standard output", "-")
    .option(...JSON_OPTION)
    .action(exportAll);
  program
    .command("import")
    .description("restore a backup into a database that has no workspace, under the same secret key")
    .argument("[file]", "the backup, or - for standard input", "-")
    .option(...JSON_OPTION)
    .action(importAll);
}
