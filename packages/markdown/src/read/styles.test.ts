import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { styled } from "./styles.ts";

const parser = new MarkdownIt({ html: true });
const NAMES = { strong: "bold", b: "bold", em: "italic", i: "italic", s: "strike" };
const marked = (text, style) =>
  [...text.replaceAll(" ", "")].map((letter) => [
    letter,
    Object.keys(style)
      .filter((name) => style[name])
      .sort(),
  ]);

test("a Markdown parser gives each character the style that it had in Slack", () => {
  const text = fc.string({ unit: fc.constantFrom(..."ab .:(漢：🎉"), maxLength: 3 });
  const style = fc.record({ bold: fc.boolean(), italic: fc.boolean(), strike: fc.boolean() });
  const property = fc.property(fc.array(fc.record({ text, style }), { maxLength: 5 }), (pieces) => {
    const open = {};
    const read = parser
      .renderInline(styled(pieces))
      .split(/(<\/?\w+>)/)
      .flatMap((part) => {
        const [, closing, tag] = /^<(\/?)(\w+)>$/.exec(part) ?? [];
        if (tag) open[NAMES[tag]] = !closing;
        return tag ? [] : marked(part, open);
      });
    expect(read).toEqual(pieces.flatMap((piece) => marked(piece.text, piece.style)));
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
