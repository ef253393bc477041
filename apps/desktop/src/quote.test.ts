import fc from "fast-check";
import { expect, it } from "vitest";
import { quote, quoteBlock } from "./quote.ts";

it("lets no text begin a line, or close its quotes", () => {
  const text = fc.string({ unit: fc.constantFrom(...'a">\\ \n\r\v\f\u0085\u2028\u2029\u001B\u202E\u{E0041}') });
  const property = fc.property(text, (hostile) => {
    expect(quoteBlock(hostile)).toMatch(/^(> [a">\\ \uFFFD]+(\n> [a">\\ \uFFFD]+)*)?$/);
    expect(quote(hostile)).toMatch(/^"([a> \uFFFD]|\\["n\\])*"$/);
  });
  fc.assert(property, { seed: 20_270_101, numRuns: 500 });
});

it("keeps joined emoji, flags and indentation", () => {
  const text = "\t👩‍👩‍👧 🏴\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F} 日本語";
  expect(quoteBlock(text)).toBe(`> ${text}`);
});
