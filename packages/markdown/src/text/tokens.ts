import { INDENT } from "./untrusted.ts";

const [LOWER, UPPER, DIGIT, SPACE, OTHER] = [0, 1, 2, 3, 4];
const KINDS = Uint8Array.from({ length: 128 }, (_, code) =>
  [/[a-z]/, /[A-Z]/, /\d/, / /, /./s].findIndex((kind) => kind.test(String.fromCharCode(code))),
);
/** Costs are in tenths of a token. */
const WHOLE = 10;
const LONGEST_WORD = 10;

/** Walks from `start` until the budget is spent. A tokenizer breaks where the kind of character changes. */
function spend(text: string, start: number, budget: number): { end: number; cost: number } {
  let cost = 0;
  let last = OTHER;
  let run = 0;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const kind = code < 128 ? (KINDS[code] as number) : OTHER;
    run = kind === last ? run + 1 : 0;
    if (code >= 128) cost += code < 0x800 ? 7 : code >= 0xd800 && code < 0xe000 ? 16 : 15;
    else if (kind === LOWER)
      cost += run > LONGEST_WORD ? 6 : run > 0 ? 1 : last === UPPER ? 6 : last === DIGIT ? 13 : WHOLE;
    else if (kind === UPPER) cost += run > 0 ? 6 : WHOLE;
    else if (kind === DIGIT) cost += (run % 3 === 0 ? WHOLE : 0) + (last === SPACE ? WHOLE : 0);
    else if (kind === SPACE) cost += run === 1 ? WHOLE : run > 1 ? 1 : 0;
    else cost += run > 0 ? 7 : WHOLE;
    if (cost > budget) return { end: at, cost };
    last = kind;
  }
  return { end: text.length, cost };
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
