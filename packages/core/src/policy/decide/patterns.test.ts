import fc from "fast-check";
import { expect, test } from "vitest";
import { keyCovers, matchesPattern } from "./patterns.ts";

const over = (...letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 7 });

test("a pattern matches just what the same regular expression does", () => {
  fc.assert(
    fc.property(over("a", "b", "*"), over("a", "b"), (pattern, name) => {
      expect(matchesPattern(pattern, name)).toBe(new RegExp(`^${pattern.replaceAll("*", ".*")}$`).test(name));
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test("only the star is special", () => {
  expect(matchesPattern("a.c*", "abc")).toBe(false);
  expect(matchesPattern("a.c*", "a.c")).toBe(true);
});

test("a key covers a private channel only by naming it", () => {
  const channels = { named: [{ id: "C1", name: "ops" }], patterns: ["*"] };
  expect(keyCovers(channels, { id: "C1", kind: "private", name: "renamed" })).toBe(true);
  expect(keyCovers(channels, { id: "C2", kind: "private", name: "ops" })).toBe(false);
  expect(keyCovers(channels, { id: "C3", kind: "public", name: "any" })).toBe(true);
});
