import { DomUtils } from "htmlparser2";
import { rangeOf } from "../select/part.ts";
import type { Content, Section, Source } from "../types.ts";
import { type Element, elements, openOffice } from "./office.ts";

const PRESENTATION = "ppt/presentation.xml";

function paragraphText(paragraph: Element): string {
  const runs = DomUtils.findAll(({ name }) => name === "a:t" || name === "a:br", paragraph.children);
  return runs.map((run) => (run.name === "a:br" ? " " : DomUtils.textContent(run))).join("");
}

function tableLines(table: Element): string[] {
  const cellText = (cell: Element) => elements(cell, "a:p").map(paragraphText).join(" ");
  return elements(table, "a:tr").flatMap((row, index) => {
    const cells = elements(row, "a:tc").map(cellText);
    return [`| ${cells.join(" | ")} |`, ...(index === 0 ? [`|${" --- |".repeat(cells.length)}`] : [])];
  });
}

function shapeLines(shape: Element, bulleted: boolean): string[] {
  const placeholder = elements(shape, "p:ph")[0];
  const role = placeholder && (placeholder.attribs.type ?? "body");
  if (role === "sldNum") return [];
  return elements(shape, "a:p").flatMap((paragraph) => {
    const text = paragraphText(paragraph);
    const has = (tag: string) => elements(paragraph, tag).length > 0;
    if (text.trim() === "") return [];
    if (role === "title" || role === "ctrTitle") return `# ${text}`;
    // A body placeholder gets its bullets from the slide master.
    const bullet = has("a:buChar") || has("a:buAutoNum") || (bulleted && role === "body" && !has("a:buNone"));
    const level = Math.min(Number(elements(paragraph, "a:pPr")[0]?.attribs.lvl ?? 0), 8);
    return bullet ? `${"  ".repeat(level)}- ${text}` : text;
  });
}

function linesOf(slide: Element, bulleted: boolean): string[] {
  return DomUtils.findAll(({ name }) => name === "p:sp" || name === "a:tbl", slide.children).flatMap((shape) =>
    shape.name === "a:tbl" ? tableLines(shape) : shapeLines(shape, bulleted),
  );
}

export async function readSlides({ bytes, part }: Source): Promise<Content> {
  const office = await openOffice(bytes);
  if (!office.names.includes(PRESENTATION)) throw new Error("Not a presentation");
  const files = await office.relations(PRESENTATION);
  const order = elements(await office.xml(PRESENTATION), "p:sldId").map(({ attribs }) => attribs["r:id"] ?? "");
  const [first, last] = rangeOf(part, order.length, "slide");
  const sections: Section[] = [];
  for (let number = first; number <= last; number++) {
    const name = files.get(order[number - 1] ?? "") ?? "";
    const [slide] = elements(await office.xml(name), "p:sld");
    if (!slide) throw new Error("A slide is missing");
    const notesName = [...(await office.relations(name)).values()].find((file) => file.includes("notesSlide"));
    const spoken = elements(await office.xml(notesName ?? ""), "p:notes").flatMap((notes) => linesOf(notes, false));
    sections.push({
      label: `Slide ${number} of ${order.length}${slide.attribs.show === "0" ? ", hidden" : ""}`,
      text: [...linesOf(slide, true), ...(spoken.length > 0 ? ["Speaker notes:", ...spoken] : [])].join("\n"),
    });
  }
  return { sections, notes: office.notes };
}
