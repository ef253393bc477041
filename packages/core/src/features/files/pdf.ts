import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { type Core, perCore } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { SECOND } from "../../platform/time/durations.ts";

const AT_ONCE = 4;
const LIMIT_MS = 20 * SECOND;

const busyOf = perCore(() => ({ threads: 0 }));

/**
 * The text of a PDF's pages from `first` on, until there are enough characters. Anyone in Slack can share a PDF that
 * takes minutes to parse, so it gets a thread of its own, with limits.
 */
export async function pdfPages(core: Core, bytes: Buffer, first: number, characters: number) {
  const busy = busyOf(core);
  if (busy.threads >= AT_ONCE) throw new Problem("busy", "Belay is reading several PDFs. Try again in a few seconds.");
  const worker = new Worker(new URL("./pdf-worker.js", import.meta.url), {
    workerData: { bytes, first, characters },
    resourceLimits: { maxOldGenerationSizeMb: 256 },
    execArgv: [],
  });
  busy.threads++;
  try {
    const [read] = await once(worker, "message", { signal: AbortSignal.timeout(LIMIT_MS) });
    return read as { pages: number; texts: string[] };
  } catch {
    throw new Problem("bad_pdf", "That PDF is damaged, too complex or needs a password. Open it in Slack.");
  } finally {
    busy.threads--;
    await worker.terminate();
  }
}
