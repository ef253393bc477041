import MarkdownIt from "markdown-it";

const parser = new MarkdownIt();
const MARKER = /\uE000(\d+)\uE000/g;

/** Undoes backslash escapes and entities. */
export const unescapeMarkdown = (text: string): string => parser.utils.unescapeAll(text);

/**
 * Says whether the character at each offset (ascending) is in prose or in code. It is neither in a link or an image.
 * The parser keeps no offsets, so a numbered marker goes in after each and is looked for in what comes out.
 */
export function placesOf(markdown: string, offsets: readonly number[]): ("prose" | "code" | undefined)[] {
  if (offsets.length === 0) return [];
  if (!/[`~[<\t]| {4}/.test(markdown)) return offsets.map(() => "prose");

  const source = markdown.replaceAll("\uE000", "\uE001");
  let marked = "";
  let from = 0;
  offsets.forEach((offset, index) => {
    marked += `${source.slice(from, offset + 1)}\uE000${index}\uE000`;
    from = offset + 1;
  });

  const places: ("prose" | "code" | undefined)[] = offsets.map(() => undefined);
  let links = 0;
  for (const block of parser.parse(marked + source.slice(from), {})) {
    for (const { type, content } of block.children ?? [block]) {
      if (type === "link_open") links++;
      if (type === "link_close") links--;
      const place = type === "fence" || type.startsWith("code_") ? "code" : type === "text" && !links && "prose";
      if (!place) continue;
      for (const [, index] of content.matchAll(MARKER))
        if (Number(index) < places.length) places[Number(index)] = place;
    }
  }
  return places;
}
