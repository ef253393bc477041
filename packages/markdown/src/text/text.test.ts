import { createHash } from "node:crypto";
import fc from "fast-check";
import { countTokens } from "gpt-tokenizer";
import { expect, test } from "vitest";
import { estimateTokens, formatTime, inline, quote, reveal, slice } from "../index.ts";

test.each(["👩‍👩‍👧", "❤️‍🔥", "1️⃣", "🏴󠁧󠁢󠁳󠁣󠁴󠁿", "می\u200cخواهم", "שלום\u200f!", "a\tb\r\nc"])("%j is left alone", (text) => {
  expect(reveal(text)).toBe(text);
});

test.each([
  ["a\u202eb\u2066", "a<U+202E>b<U+2066>"],
  ["🏴\u{E0068}\u{E0069}\u{E007F}", "🏴<U+E0068><U+E0069><U+E007F>"],
  ["pay\u200d\u200bpal a\u200db", "pay<U+200D><U+200B>pal a<U+200D>b"],
  ["🙂\ufe01\ufe02", "🙂<U+FE01><U+FE02>"],
  ["\u001b[2J\r", "<U+001B>[2J<U+000D>"],
])("%j is spelled out", (text, shown) => expect(reveal(text)).toBe(shown));

test("quote indents every line, and inline leaves one", () => {
  expect(quote("[a]\r\n\n b")).toBe("  [a]\r\n  \n   b");
  expect(inline("a\r\n[b]\u0085c")).toBe("a [b]<U+0085>c");
});

test("formatTime gives the zone's clock", () => {
  expect(formatTime(Date.UTC(2027, 0, 1, 3, 15), "Asia/Kathmandu")).toBe("2027-01-01 09:00");
});

const noise = Buffer.concat(Array.from({ length: 30 }, (_, n) => createHash("sha256").update(`${n}`).digest()));

test.each([
  ["prose", "1798794000.000100 ana: The release went out this morning, and nothing has broken since.\n".repeat(9)],
  ["code", 'if (n[0] != "x") {\n    total += price(items[n], 42);\n}\n'.repeat(9)],
  ["base64", noise.toString("base64")],
  ["hex", noise.toString("hex")],
  ["Japanese", "本日の配備は完了しました。障害の報告はありません。".repeat(9)],
  ["Russian", "Выпуск состоялся сегодня утром, всё работает. ".repeat(9)],
  ["emoji", "👩‍👩‍👧🎉🫠🧯".repeat(9)],
])("the estimate for %s is no lower than the count", (_, text) => {
  expect(estimateTokens(text)).toBeGreaterThanOrEqual(countTokens(text));
  expect(estimateTokens(text)).toBeLessThan(countTokens(text) * 3);
});

test("slices fit their budget, stay quoted and add up to the whole", () => {
  const texts = fc.string({ unit: fc.constantFrom("[End]", "\n", "\r\n", "word ", "🎉", "漢"), size: "medium" });
  const property = fc.property(texts, fc.integer({ min: 8, max: 60 }), (text, budget) => {
    const whole = quote(text);
    let joined = "";
    for (let offset: number | undefined = 0; offset !== undefined; ) {
      const part = slice(whole, offset, budget);
      expect(estimateTokens(part.text)).toBeLessThanOrEqual(budget + 1);
      expect(part.text).not.toMatch(/^\[|\n\[|\p{Surrogate}/u);
      joined += offset === 0 || whole[offset - 1] === "\n" ? part.text : part.text.slice(2);
      offset = part.next;
    }
    expect(joined).toBe(whole);
  });
  fc.assert(property, { seed: 7 });
});

test("a slice advances with no budget, and is quoted at any offset", () => {
  expect(slice("🎉🎉", 0, 0)).toEqual({ text: "🎉", next: 2 });
  expect(slice(quote("[End]"), 2, 99)).toEqual({ text: "  [End]" });
});
