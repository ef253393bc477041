import { PARSERS } from "../../tests/parsers/parsers.ts";
import { atMost, progress, table } from "../harness/report.ts";
import type { Run } from "../harness/run.ts";

/** Ten times the input. Linear work gives about 10, and quadratic work about 100. */
const MOST_GROWTH = 30;
/** A faster run is mostly noise. */
const LEAST_MS = 0.5;

function fastest(parse: (text: string) => unknown, text: string, tries: number): number {
  const times = Array.from({ length: tries }, () => {
    const start = process.cpuUsage();
    parse(text);
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  });
  return Math.min(...times);
}

/** Each parser on each of its pieces and pairs of them, repeated to the length of a message and to ten times that. */
export async function parsers(run: Run) {
  const rows = Object.entries(PARSERS).map(([name, { parse, pieces }]) => {
    progress(name);
    const seconds = pieces.slice(-run.size(pieces.length, 2));
    const units = [...pieces, ...pieces.flatMap((first) => seconds.map((second) => first + second))];
    const measure = (unit: string, tries: number) => {
      const [usual, tenfold] = [4000, 40_000].map((size) => fastest(parse, unit.repeat(size / unit.length), tries));
      return { unit, usual, tenfold, growth: tenfold / Math.max(usual, LEAST_MS) };
    };
    const trials = units.map((unit) => measure(unit, 1));
    // One try finds the suspects, and more tries take the noise out.
    const worst = (by: "tenfold" | "growth") =>
      trials
        .toSorted((a, b) => b[by] - a[by])
        .slice(0, 5)
        .map(({ unit }) => measure(unit, 3))
        .sort((a, b) => b[by] - a[by])[0];
    const [slowest, steepest] = [worst("tenfold"), worst("growth")];
    const shown = (unit: string) => JSON.stringify(unit).replaceAll("|", "\\|");
    const growth = [shown(steepest.unit), steepest.growth, ...atMost(steepest.growth, MOST_GROWTH)];
    return [name, shown(slowest.unit), slowest.usual, slowest.tenfold, ...growth];
  });
  table(
    "Parsers on hostile text",
    ["Parser", "Slowest piece", "4,000 characters, CPU ms", "40,000, CPU ms", "Steepest piece", "Growth", "Target", ""],
    rows,
  );
}
