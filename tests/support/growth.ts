// Finds work that grows faster than its input, without a clock.
import { analyse } from "scslre";

/** Runs `work`, and gives the patterns that it used and the characters that their searches passed over. */
export function traceRegExps(work: () => void) {
  const { exec } = RegExp.prototype;
  const patterns = new Map<string, { source: string; flags: string }>();
  let steps = 0;
  // With `exec` replaced, `test`, `replace`, `split` and `matchAll` all go through it.
  RegExp.prototype.exec = function (text) {
    const { source, flags, global, sticky } = this;
    const start = global || sticky ? this.lastIndex : 0;
    const match = exec.call(this, text);
    const anchored = sticky || source.startsWith("^");
    steps += 1 + (match ? match.index + match[0].length - start : anchored ? 0 : String(text).length - start);
    if (!patterns.has(source)) patterns.set(source, { source, flags });
    return match;
  };
  try {
    work();
  } finally {
    RegExp.prototype.exec = exec;
  }
  return { steps, patterns: [...patterns.values()] };
}

/** The steps for four times the input, as a multiple. It is about 4 for linear work and 16 for quadratic. */
export function growthOf(parse: (text: string) => unknown, make: (times: number) => string, times: number): number {
  const [small, large] = [times, 4 * times].map((size) => traceRegExps(() => parse(make(size))).steps);
  return large / Math.max(small, times);
}

/** The patterns in which a repeated character makes one attempt to match backtrack more than linearly. `never` cannot repeat. */
export const backtracking = (patterns: { source: string; flags: string }[], never = ""): string[] =>
  patterns
    .filter((pattern) =>
      analyse(pattern, { reportTypes: { Move: false } }).reports.some(
        ({ character }) => !never || !character.set.has(never.charCodeAt(0)),
      ),
    )
    .map(({ source }) => source);
