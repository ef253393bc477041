// The parser process. It reads one file at a time for its parent, and ends when that lets go of it.
import { Worker } from "node:worker_threads";
import { FileError, type FileErrorCode } from "../error.ts";
import { parse } from "../parse.ts";
import type { Content, Source } from "../types.ts";

export type Answer =
  { content: Content; memoryBytes: number } | { refusal: { code: FileErrorCode; message: string } } | { fault: string };

const workerData = { memoryBytes: Number(process.argv[2]), parentId: process.ppid };
new Worker(new URL("./watchdog.js", import.meta.url), { workerData, execArgv: [] }).unref();

async function answer(source: Source): Promise<Answer> {
  try {
    return { content: await parse(source), memoryBytes: process.memoryUsage.rss() };
  } catch (error) {
    // Anything but a FileError comes from loading our own code, and so holds nothing of the file.
    return error instanceof FileError
      ? { refusal: { code: error.code, message: error.message } }
      : { fault: `${error}` };
  }
}

process.on("message", async (source: Source) => process.send?.(await answer(source)));
