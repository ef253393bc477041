import { INDENT } from "./untrusted.ts";

const [LOWER, UPPER, DIGIT, SPACE, OTHER] = [0, 1, 2, 3, 4];
const KINDS = Uint8Array.from({ length: 128 }, (_, code) =>
  [/[a-z]/, /[A-Z]/, /\d/, / /, /./s].findIndex((kind) => kind.test(String.fromCharCode(code))),
);
/** Costs are in tenths of a token. */
const WHOLE = 10;
const LONGEST_WORD = 10;
const DEAREST = 20;

/** What an ASCII character costs after `run` others of its kind. A tokenizer breaks where the kind changes. */
function costOf(kind: number, last: number, run: number): number {
  if (kind === LOWER) return run > LONGEST_WORD ? 6 : run > 0 ? 1 : last === UPPER ? 6 : last === DIGIT ? 13 : WHOLE;
  if (kind === UPPER) return run > 0 ? 6 : WHOLE;
  if (kind === DIGIT) return (run % 3 === 0 ? WHOLE : 0) + (last === SPACE ? WHOLE : 0);
  if (kind === SPACE) return run === 1 ? WHOLE : run > 1 ? 1 : 0;
  return run > 0 ? 7 : WHOLE;
}

/** A state is the last kind and its run. Every read scans its whole result, so each step is one look-up, with no branch. */
const stateOf = (kind: number, run: number) => (kind * 16 + run) << 7;
const STEPS = Uint32Array.from({ length: stateOf(OTHER + 1, 0) }, (_, index) => {
  const [last, lastRun, kind] = [index >> 11, (index >> 7) & 15, KINDS[index & 127] as number];
  const run = kind === last ? lastRun + 1 : 0;
  // Going back by three keeps a long run's place among a number's groups of digits.
  return (costOf(kind, last, run) << 16) | stateOf(kind, run > 15 ? run - 3 : run);
});

/** Walks from `start` until the budget is spent. */
function spend(text: string, start: number, budget: number): { end: number; cost: number } {
  let cost = 0;
  let state = stateOf(OTHER, 0);
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code < 128) {
      const step = STEPS[state | code] as number;
      cost += step >> 16;
      state = step & 0xffff;
    } else {
      cost += code < 0x800 ? 7 : code >= 0xd800 && code < 0xe000 ? 16 : 18;
      state = stateOf(OTHER, 0);
    }
    if (cost > budget) return { end: at, cost };
  }
  return { end: text.length, cost };
}

/** Whether text is within a budget of tokens. Short text is, whatever it holds. */
export function fits(text: string, tokens: number): boolean {
  return text.length * DEAREST <= tokens * WHOLE || spend(text, 0, tokens * WHOLE).end === text.length;
}

/** A cheap count that errs high, for keeping a result within a budget. */
export function estimateTokens(text: string): number {
  return Math.ceil(spend(text, 0, Number.POSITIVE_INFINITY).cost / WHOLE);
}

/**
 * As much of a rendered entry or quoted text as fits, and the offset to go on from. It always advances.
 * A part that starts within a line is indented, whatever offset is asked for.
 */
export function slice(entry: string, offset: number, tokens: number): { text: string; next?: number } {
  const start = Math.max(0, Math.trunc(offset) || 0);
  if (start >= entry.length) return { text: "" };
  const lead = start === 0 || entry[start - 1] === "\n" ? "" : INDENT;
  let end = Math.max(spend(entry, start, (tokens - lead.length) * WHOLE).end, start + 1);
  if (end < entry.length) {
    const wholeLines = entry.slice(start, end).lastIndexOf("\n") + 1;
    const splitsPair = (entry.codePointAt(end - 1) ?? 0) > 0xffff || entry.startsWith("\r\n", end - 1);
    if (wholeLines > (end - start) * 0.8) end = start + wholeLines;
    else if (splitsPair) end += end - start > 1 ? -1 : 1;
  }
  const text = lead + entry.slice(start, end);
  return end < entry.length ? { text, next: end } : { text };
}
