import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { Refusal } from "../refusal.ts";
import type { Point } from "./geometry.ts";
import type { SlackWindow } from "./slack-window.ts";

export const OCR_INSTALL = "npm install -g tesseract.js @tesseract.js-data/eng";
// Interface text is smaller than the print that the model was trained on.
const ZOOM = 2;

/** The OCR engine and its English data, if both are installed. Left to itself, the engine would download the data. */
export async function loadOcr() {
  try {
    const data = createRequire(import.meta.url).resolve("@tesseract.js-data/eng/package.json");
    return { engine: (await import("tesseract.js")).default, langPath: join(dirname(data), "4.0.0_best_int") };
  } catch {
    return undefined;
  }
}

const plain = (word: string) => word.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** The points in the window at which a phrase is drawn. */
export async function findWords(window: SlackWindow, phrase: string): Promise<Point[]> {
  const wanted = phrase.split(/\s+/).map(plain).filter(Boolean);
  if (wanted.length === 0) throw new Refusal("OCR finds letters and digits. Give at least one word.");
  const ocr = await loadOcr();
  if (!ocr) throw new Refusal(`Finding text in the picture needs two optional packages: ${OCR_INSTALL}`);
  const picture = await window.screenshot(ZOOM);
  const worker = await ocr.engine.createWorker("eng", undefined, { langPath: ocr.langPath, cacheMethod: "none" });
  try {
    await worker.setParameters({
      tessedit_pageseg_mode: ocr.engine.PSM.SPARSE_TEXT,
      user_defined_dpi: String(96 * ZOOM),
    });
    const { data } = await worker.recognize(picture, {}, { blocks: true });
    const lines = (data.blocks ?? []).flatMap((block) => block.paragraphs).flatMap((paragraph) => paragraph.lines);
    return lines.flatMap(({ words }) =>
      words.flatMap(({ bbox: first }, start) => {
        const last = words[start + wanted.length - 1]?.bbox;
        if (!last || wanted.some((word, offset) => plain(words[start + offset]?.text ?? "") !== word)) return [];
        return [{ x: Math.round((first.x0 + last.x1) / 2 / ZOOM), y: Math.round((first.y0 + first.y1) / 2 / ZOOM) }];
      }),
    );
  } finally {
    await worker.terminate();
  }
}
