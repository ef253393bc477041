import { setImmediate as nextTurn } from "node:timers/promises";
import type { Content, Section } from "@belay/files";
import { maskPart } from "../../policy/secrets/masks.ts";

/** Other calls get a turn after so much text. */
const PIECE = 500_000;

async function maskedSection({ within, ...section }: Section): Promise<Section> {
  const { text: whole, start } = within ?? { text: section.text, start: 0 };
  const end = start + section.text.length;
  let text = "";
  for (let at = start; at < end; at += PIECE) {
    if (at > start) await nextTurn();
    text += maskPart(whole, at, Math.min(at + PIECE, end));
  }
  return { ...section, text };
}

/** Masks a file before it is paged or searched, so that no page holds half a secret and `find` cannot test a guess. */
export async function maskedContent({ sections, notes }: Content): Promise<Content> {
  const masked: Section[] = [];
  for (const section of sections) masked.push(await maskedSection(section));
  return { sections: masked, notes };
}
