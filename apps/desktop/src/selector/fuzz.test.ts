import fc from "fast-check";
import { expect, it } from "vitest";
import { backtracking, growthOf, traceRegExps } from "../../../../tests/support/growth.ts";
import { Refusal } from "../refusal.ts";
import { parseSelector } from "./parse.ts";

const PIECES = '>>¦..¦&&¦||¦|¦,¦!¦(¦)¦"¦\\¦ ¦#¦name:¦name:a¦role:¦nth:¦has:¦has:(¦Edit¦-1¦é¦\n'.split("¦");
const text = (maxLength) => fc.string({ unit: fc.constantFrom(...PIECES), maxLength });

function parse(source) {
  try {
    parseSelector(source);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

it("only ever refuses, even nested to the longest that it takes, and uses no pattern that backtracks", () => {
  const deepest = PIECES.map((piece) => `${piece.repeat(990 / piece.length)}Edit`);
  const inputs = [...deepest, ...fc.sample(text(12), { seed: 1, numRuns: 1000 })];
  const { patterns } = traceRegExps(() => inputs.map(parse));
  expect(patterns.length).toBeGreaterThan(10);
  expect(backtracking(patterns)).toEqual([]);
});

it("takes about four times the steps for four times the selector", () => {
  const property = fc.property(text(2), text(2), text(2), (start, repeated, end) => {
    expect(growthOf(parse, (times) => start + repeated.repeat(times) + end, 20)).toBeLessThan(6);
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});
