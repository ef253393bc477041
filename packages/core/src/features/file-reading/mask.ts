import { setImmediate as nextTurn } from "node:timers/promises";
import type { Content, Section } from "@belay/files";
import { maskPart } from "../../policy/secrets/masks.ts";

/** Other calls get a turn after so much text. */
const PIECE = 500_000;

async function maskedText(whole: string): Promise<string> {
  let text = "";
  for (let at = 0; at < whole.length; at += PIECE) {
    if (at > 0) await nextTurn();
    text += maskPart(whole, at, at + PIECE);
  }
  return text;
}

/** Masks a file before it is cut or searched, so that no page holds half a secret and `find` cannot test a guess. */
export async function maskedContent(content: Content): Promise<Content> {
  const sections: Section[] = [];
  for (const section of content.sections) sections.push({ ...section, text: await maskedText(section.text) });
  return { ...content, sections };
}
