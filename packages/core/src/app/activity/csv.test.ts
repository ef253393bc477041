import fc from "fast-check";
import { expect, test } from "vitest";
import { csvLine } from "./export.ts";

test.each([
  ["Cursor", '"Cursor"'],
  ['say "hi", then\nleave', '"say ""hi"", then\nleave"'],
  ["=1+1", `"'=1+1"`],
  [" @SUM(A1)", `"' @SUM(A1)"`],
  ["a;=1", `"a;'=1"`],
  ["3/4", `"'3/4"`],
  ["1e5", `"'1e5"`],
  ["1Password", '"1Password"'],
  [12, "12"],
  [null, ""],
])("%j is the cell %s", (value, cell) => expect(csvLine([value])).toBe(`${cell}\r\n`));

test("no text leaves its cell or begins a formula, and only apostrophes are added", () => {
  const text = fc.string({ unit: fc.constantFrom(...'=+-@"; ,\t\r\na1'), maxLength: 12 });
  fc.assert(
    fc.property(text, (typed) => {
      const [, inner] = /^"((?:[^"]|"")*)"\r\n$/.exec(csvLine([typed]));
      const cell = inner.replaceAll('""', '"');
      expect(cell.replaceAll("'", "")).toBe(typed);
      for (const part of cell.split(/[;\t\r\n]/)) expect(part).not.toMatch(/^[ "]*[=+\-@]/);
    }),
    { seed: 6, numRuns: 1000 },
  );
});
