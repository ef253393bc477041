import { rawClient } from "../harness/client.ts";
import { belaySide, readPage } from "../harness/jobs.ts";
import { timed } from "../harness/load.ts";
import { seedOffice } from "../harness/office.ts";
import { medians, table, under } from "../harness/report.ts";
import type { Run } from "../harness/run.ts";
import { DATABASES, prepareSite } from "../harness/site.ts";
import { startSlack } from "../harness/slack.ts";
import { memoryOf } from "../harness/usage.ts";

const TARGET_MS = { PostgreSQL: 1000, embedded: 2000 };

export async function start(run: Run) {
  const rounds = run.size(7, 1);
  const slack = await startSlack(run);
  const rows = [];
  for (const database of DATABASES) {
    const site = await prepareSite(run, slack, database);
    const first = await site.serve();
    await first.stop();
    const { mcpUrl, bearer, toRead } = await site.seed(seedOffice);
    const starts = [];
    for (let round = 0; round < rounds; round++) {
      const gateway = await site.serve();
      const memory = memoryOf(gateway.pid).now;
      const read = await timed(() =>
        readPage(belaySide(gateway, rawClient(mcpUrl, bearer, run.modern)), toRead[0], 20),
      );
      starts.push({ ready: gateway.readyMs, memory, read, stop: await timed(() => gateway.stop()) });
    }
    const { ready, memory, read, stop } = medians(starts);
    rows.push([database, first.readyMs, memory, read, stop, ready, ...under(ready, TARGET_MS[database])]);
  }
  table(
    "Start to ready",
    ["Database", "First start, ms", "Memory, MB", "First read, ms", "Stop, ms", "Later starts, ms", "Target", ""],
    rows,
    `From running \`node\` until \`/readyz\` answers, seen up to 20 ms late. Medians of ${rounds} later starts.`,
  );
}
