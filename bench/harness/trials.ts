import { timed } from "./load.ts";
import { median, shown, sum } from "./report.ts";
import type { SmallOffice } from "./small-office.ts";
import { cpuMeter } from "./usage.ts";

/** Makes ready whatever its `n`th try needs, and gives the part to be timed, which checks its own answer. */
export type Trial = (n: number) => Timed | Promise<Timed>;
type Timed = () => Promise<unknown>;

/** One try at a time, the first third to warm up. Gives the median time and the gateway's mean CPU, as one cell. */
async function timeTrial({ slack, gateway }: SmallOffice, trial: Trial, tries: number): Promise<string> {
  const taken = [];
  for (let n = 0; n < tries; n++) {
    const work = await trial(n);
    await slack.events.idle();
    const cpu = cpuMeter(() => [gateway.pid]);
    const ms = await timed(work);
    await slack.events.idle();
    if (n >= tries / 3) taken.push({ ms, cpu: cpu() });
  }
  return `${shown(median(taken.map(({ ms }) => ms)))} (${shown(sum(taken.map(({ cpu }) => cpu)) / taken.length)})`;
}

/** Adds a column to a table whose rows are the trials. */
export async function addColumn(
  rows: Map<string, string[]>,
  office: SmallOffice,
  trials: Record<string, Trial>,
  tries: number,
) {
  for (const [name, trial] of Object.entries(trials)) {
    const cell = await timeTrial(office, trial, tries).catch((cause) => {
      throw new Error(`${name} failed.`, { cause });
    });
    rows.set(name, [...(rows.get(name) ?? [name]), cell]);
  }
}
