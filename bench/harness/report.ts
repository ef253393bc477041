import { availableParallelism, cpus, loadavg, release, totalmem, type } from "node:os";

type Cell = string | number;

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

export const median = (values: number[]) => percentile(values, 0.5);
export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** Each field's median over several rounds. */
export function medians<T extends Record<string, number>>(rounds: T[]): T {
  return Object.fromEntries(Object.keys(rounds[0]).map((key) => [key, median(rounds.map((one) => one[key]))])) as T;
}

export function shown(cell: Cell): string {
  if (typeof cell === "string") return cell;
  return cell.toLocaleString(
    "en",
    Math.abs(cell) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );
}

/** These give a row's last two cells: the target, and whether the value meets it. */
export const atMost = (value: number, limit: number, target = `${shown(limit)} or less`) => [
  target,
  value <= limit ? "met" : "**missed**",
];
export const atLeast = (value: number, limit: number) => [shown(limit), value >= limit ? "met" : "**missed**"];
export const under = (value: number, limit: number) => [`under ${shown(limit)}`, value < limit ? "met" : "**missed**"];
export const NO_TARGET = ["", ""];

export function table(title: string, head: string[], rows: Cell[][], note?: string): void {
  const cells = [head, ...rows].map((row) => row.map(shown));
  const widths = head.map((_, column) => Math.max(3, ...cells.map((row) => row[column].length)));
  const line = (row: string[]) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`;
  const lines = [cells[0], widths.map((width) => "-".repeat(width)), ...cells.slice(1)].map(line);
  console.log(`\n### ${title}\n\n${lines.join("\n")}${note ? `\n\n${note}` : ""}`);
}

export function machine(): string {
  const hardware = `${availableParallelism()} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB`;
  return `${hardware}, ${type()} ${release()}, Node ${process.version}. Load at the start: ${loadavg()[0].toFixed(1)}.`;
}

/** On standard error, which leaves standard output to the Markdown. */
export const progress = (text: string) => console.error(`  ${Math.round(process.uptime())} s: ${text}`);
