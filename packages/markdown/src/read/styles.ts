import type { Node } from "./shape.ts";

/** A stretch of rich text that has one style. */
export interface Piece {
  text: string;
  style: Node;
}

/** Outermost first. */
const STYLES = [
  { name: "bold", mark: "**", tag: "b" },
  { name: "italic", mark: "_", tag: "i" },
  { name: "strike", mark: "~~", tag: "s" },
];
const ENDS_IN_WORD = /[^\s\p{P}\p{S}]$/u;
const STARTS_IN_WORD = /^[^\s\p{P}\p{S}]/u;

/** Neighbours that share a style share its marks, since `**a****b**` is not two bold letters. */
export function styled(pieces: Piece[], level = 0): string {
  const style = STYLES[level];
  if (!style) return pieces.map(({ text }) => text).join("");

  const groups: { marked: boolean; pieces: Piece[] }[] = [];
  for (const piece of pieces) {
    if (!piece.text) continue;
    const marked = Boolean(piece.style[style.name]);
    const last = groups.at(-1);
    if (last?.marked === marked) last.pieces.push(piece);
    else groups.push({ marked, pieces: [piece] });
  }
  const texts = groups.map((group) => styled(group.pieces, level + 1));
  const parts = texts.map((text, at) => {
    const words = groups[at]?.marked && text.trim();
    if (!words) return text;
    // Markdown's marks must touch the words, so spaces go outside them.
    const lead = text.slice(0, text.length - text.trimStart().length);
    const trail = text.slice(lead.length + words.length);
    const before = (lead || texts[at - 1] || "").slice(-2);
    const after = (trail || texts[at + 1] || "").slice(0, 2);
    const touchesWord = ENDS_IN_WORD.test(before) || STARTS_IN_WORD.test(after);
    // Markdown takes no mark between a letter outside and punctuation inside, and no "_" within a word.
    const unmarkable =
      (ENDS_IN_WORD.test(before) && !STARTS_IN_WORD.test(words)) ||
      (STARTS_IN_WORD.test(after) && !ENDS_IN_WORD.test(words.slice(-2)));
    const mark = style.mark === "_" && touchesWord ? "*" : style.mark;
    // A single star beside the stars of bold could pair with them.
    const besideBold = mark === "*" && groups[at]?.pieces.some((piece) => piece.style.bold);
    const atEdge = mark === "*" && ((at === 0 && !lead) || (at === texts.length - 1 && !trail));
    const asTag = unmarkable || besideBold || atEdge;
    return lead + (asTag ? `<${style.tag}>${words}</${style.tag}>` : mark + words + mark) + trail;
  });
  return parts.join("");
}
