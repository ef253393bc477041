import { belayJobs } from "../harness/jobs.ts";
import { measure } from "../harness/load.ts";
import { CONNECTIONS, openOffice } from "../harness/office.ts";
import { atMost, median, progress, shown, sum, table, under } from "../harness/report.ts";
import type { Run } from "../harness/run.ts";
import { memoryOf } from "../harness/usage.ts";

const STRETCHES = 20;

export async function memory(run: Run) {
  const office = await openOffice(run, { readRules: false });
  await office.app.verifyEvents();
  const { read20, read100, forwarded, post } = belayJobs(office);
  const mix = [read20, read20, read100, read20, forwarded, read20, read20, read100, read20, post];
  let turn = 0;
  const job = { server: office.gateway, call: (connection: number) => mix[turn++ % mix.length].call(connection) };
  const stretches = [];
  for (let done = 1; done <= STRETCHES; done++) {
    const figures = await measure(job, { connections: CONNECTIONS, ms: (run.minutes * 60_000) / STRETCHES });
    stretches.push(figures);
    progress(`${done} of ${STRETCHES}: ${shown(figures.memory)} MB at ${shown(figures.perSecond)} calls a second`);
  }
  const sizes = stretches.map((figures) => figures.memory);
  // The first quarter is the heap finding its size.
  const [early, late] = [sizes.slice(STRETCHES / 4, STRETCHES / 2), sizes.slice(-STRETCHES / 4)].map(median);
  const { most } = memoryOf(office.gateway.pid);
  table(
    `Resident memory over ${run.minutes} minutes of load`,
    ["What", "Figure", "Target", ""],
    [
      ["At most, MB", most, ...under(most, 250)],
      [
        `Last quarter (${shown(late)} MB) over second (${shown(early)} MB)`,
        late / early,
        ...atMost(late / early, 1.05),
      ],
    ],
    `${shown(sum(stretches.map(({ calls }) => calls)))} calls at ${CONNECTIONS} connections: of ten, six read 20, two ` +
      `read 100, one is forwarded and one posts, with its event. MB as it went: ${sizes.map(Math.round).join(", ")}.`,
  );
}
