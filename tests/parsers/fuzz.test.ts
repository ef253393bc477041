import * as markdown from "@belay/markdown";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseTime } from "../../packages/core/src/platform/time/parse-time.ts";
import { backtracking, growthOf, traceRegExps } from "../support/growth.ts";
import { PARSERS } from "./parsers.ts";

test("the checks catch a rescan and a pattern that backtracks", () => {
  const rescan = (text) => [...text].map((_, at) => /b/.test(text.slice(at)));
  expect(growthOf(rescan, (times) => "a".repeat(times), 50)).toBeGreaterThan(12);
  expect(backtracking(traceRegExps(() => /^(a+)+$/.test("a")).patterns)).toHaveLength(1);
});

describe.each(Object.entries(PARSERS))("%s", (name, { parse, pieces }) => {
  const text = (maxLength) => fc.string({ unit: fc.constantFrom(...pieces), maxLength });

  test("no input crashes it, and no pattern that it uses backtracks", () => {
    const inputs = fc.sample(fc.oneof(text(4), text(12), fc.string({ unit: "binary" })), { seed: 1, numRuns: 1500 });
    const { patterns } = traceRegExps(() => inputs.map(parse));
    expect(patterns.length).toBeGreaterThan(0);
    // Some of chrono-node's patterns backtrack on a run of spaces, which `parseTime` makes one space first.
    expect(backtracking(patterns, name === "times" ? " " : "")).toEqual([]);
  });

  test("four times the input takes about four times the steps", () => {
    const property = fc.property(text(2), text(3), text(2), (start, repeated, end) => {
      expect(growthOf(parse, (times) => start + repeated.repeat(times) + end, 120)).toBeLessThan(6);
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

test("a time is a whole number or a problem of one line, whichever way it looks", () => {
  const now = Date.UTC(2027, 0, 6);
  const words = fc.array(fc.constantFrom(...PARSERS.times.pieces), { maxLength: 4 });
  const ways = fc.constantFrom({ direction: "future" }, { edge: "start" }, { edge: "end", since: now - 4e9 });
  const property = fc.property(words, ways, (parts, way) => {
    const parsed = parseTime(parts.join(""), { now, timeZone: "Europe/Berlin", direction: "past", ...way });
    expect(Number.isInteger(parsed.ms) || /^".+\.$/.test(parsed.problem)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});

test("a link gives only well-formed IDs", () => {
  const property = fc.property(fc.string({ unit: fc.constantFrom(...PARSERS.links.pieces) }), (path) => {
    const link = markdown.parseSlackLink(`https://a.slack.com/archives/${path}`);
    for (const id of [link?.channel, link?.user, link?.file]) expect(id ?? "C0").toMatch(/^[A-Z][A-Z\d]+$/);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
