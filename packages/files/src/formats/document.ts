import mammoth from "mammoth";
import { linesContent } from "../select/lines.ts";
import type { Content, Source } from "../types.ts";
import { documentText } from "./html.ts";
import { elements, openOffice, textOf } from "./office.ts";

const OPTIONS = {
  styleMap: ["p[style-name='Title'] => h1:fresh", "comment-reference => sup"],
  convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
};

export async function readDocument({ bytes, part }: Source): Promise<Content> {
  const office = await openOffice(bytes);
  const { value, messages } = await mammoth.convertToHtml({ buffer: Buffer.from(bytes) }, OPTIONS);
  const notes = [...office.notes];
  if (messages.some(({ message }) => message.includes("oMath"))) notes.push("Equations are left out");
  if (/<w:(?:ins|del) /.test(await office.text("word/document.xml")))
    notes.push("Tracked changes are shown as accepted");
  const content = linesContent(documentText(value), part, notes);

  const margins = new Set<string>();
  for (const name of office.names.filter((name) => /^word\/(?:header|footer)\d*\.xml$/.test(name))) {
    for (const paragraph of elements(await office.xml(name), "w:p")) margins.add(textOf(paragraph, "w:t"));
  }
  const text = [...margins].filter(Boolean).join("\n");
  if (text && part === undefined) content.sections.push({ label: "Headers and footers", text });
  return content;
}
