import { compile, type DomNode, type FormatCallback, type SelectorDefinition } from "html-to-text";
import { linesContent } from "../select/lines.ts";
import type { Content, Source } from "../types.ts";
import { decode } from "./text.ts";

const heading: FormatCallback = (element, walk, builder) => {
  builder.openBlock({ leadingLineBreaks: 2 });
  builder.addLiteral(`${"#".repeat(Number(element.name?.[1]))} `);
  walk(element.children, builder);
  builder.closeBlock({ trailingLineBreaks: 2 });
};

const picture: FormatCallback = ({ attribs }, _, builder) => {
  if (attribs?.alt) builder.addInline(`(picture: ${attribs.alt})`);
};

const rowsOf = (node: DomNode): DomNode[] => (node.name === "tr" ? [node] : (node.children ?? []).flatMap(rowsOf));

/** A Markdown table, in which a merged cell is followed by empty ones, so that the rest keep their columns. */
const markdownTable: FormatCallback = (table, walk, builder) => {
  /** For each column, the first row that no cell above reaches into. */
  const freeFrom: number[] = [];
  builder.openBlock({ leadingLineBreaks: 2 });
  for (const [index, row] of rowsOf(table).entries()) {
    let column = 0;
    if (index > 0) builder.addLineBreak();
    builder.addInline("|");
    for (const cell of row.children) {
      for (; (freeFrom[column] ?? 0) > index; column++) builder.addInline(" |");
      builder.addInline(" ");
      walk(cell.children ?? [], builder);
      for (let span = Number(cell.attribs?.colspan ?? 1); span > 0; span--) {
        freeFrom[column++] = index + Number(cell.attribs?.rowspan ?? 1);
        builder.addInline(" |");
      }
    }
    if (index > 0) continue;
    builder.addLineBreak();
    builder.addInline(`|${" --- |".repeat(column)}`);
  }
  builder.closeBlock({ trailingLineBreaks: 2 });
};

const converter = (selectors: SelectorDefinition[]) =>
  compile({
    wordwrap: false,
    limits: { maxInputLength: Number.POSITIVE_INFINITY },
    formatters: { heading, picture, markdownTable },
    selectors: [
      ...[1, 2, 3, 4, 5, 6].map((level) => ({ selector: `h${level}`, format: "heading" })),
      { selector: "a", options: { hideLinkHrefIfSameAsText: true, linkBrackets: ["(", ")"] } },
      { selector: "ul", options: { itemPrefix: "- " } },
      { selector: "img", format: "picture" },
      { selector: "title", format: "skip" },
      ...selectors,
    ],
  });

const inCells = (tags: string[]) => tags.flatMap((tag) => [`td > ${tag}`, `th > ${tag}`]);

export const documentText = converter([
  { selector: "table", format: "markdownTable" },
  { selector: "s", format: "inlineSurround", options: { prefix: "~~", suffix: "~~" } },
  ...[...inCells(["p", "h1", "h2", "h3", "ul", "ol", "p > br"]), ...inCells(["ul > li", "ol > li"])].map(
    (selector) => ({
      selector,
      format: "inlineSurround",
      options: { prefix: "", suffix: " " },
    }),
  ),
]);

/** An email's tables mostly lay out its page, so they get no frame. */
export const emailText = converter([
  { selector: "tr", format: "block", options: { leadingLineBreaks: 1, trailingLineBreaks: 1 } },
  ...["td + td", "th + td", "th + th"].map((selector) => ({
    selector,
    format: "inlineSurround",
    options: { prefix: " | ", suffix: "" },
  })),
]);

export function readHtml({ bytes, part }: Source): Content {
  const { text, notes } = decode(bytes);
  return linesContent(emailText(text), part, notes);
}
