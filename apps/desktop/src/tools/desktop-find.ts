import { z } from "zod";
import { Refusal } from "../refusal.ts";
import { findWords } from "../screen/ocr.ts";
import { listMatches } from "../screen/outline.ts";
import { parseSelector } from "../selector/parse.ts";
import { select } from "../selector/select.ts";
import { defineTool, fields, optional } from "./tool.ts";

export const desktopFind = defineTool({
  name: "desktop_find",
  description: "List the elements that a selector matches, with their points. For what the tree lacks, give ocr.",
  effect: "reads",
  input: {
    selector: fields.optionalSelector,
    ocr: optional(z.string(), "English words to look for in a picture of the window"),
    window: fields.window,
  },
  async run({ selector, ocr, window: title }, { app }) {
    if (ocr && !selector) {
      const points = await findWords(await app.raise(title), ocr);
      return points.map(({ x, y }) => `at ${x},${y}`).join("\n") || "OCR did not find those words.";
    }
    if (!selector || ocr) throw new Refusal("Give either selector or ocr.");
    const parsed = parseSelector(selector);
    const window = await app.raise(title);
    return listMatches(select(await window.tree(), parsed)) || "Nothing matches that selector.";
  },
});
