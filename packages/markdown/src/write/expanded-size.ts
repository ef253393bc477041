import MarkdownIt from "markdown-it";

// Only blocks are counted, so what is within them is not parsed.
const parser = new MarkdownIt().disable(["inline", "text_join"]);
const OWN_BLOCK = new Set(["heading_open", "hr", "table_open"]);

/** What Slack expands Markdown into: a block for each heading, rule and table, and one for each run between them. */
export function expandedSize(markdown: string): { blocks: number; headings: number } {
  const size = { blocks: 0, headings: 0 };
  let inRun = false;
  for (const { type, level, nesting } of parser.parse(markdown, {})) {
    if (level > 0 || nesting < 0) continue;
    if (OWN_BLOCK.has(type) || !inRun) size.blocks++;
    if (type === "heading_open") size.headings++;
    inRun = !OWN_BLOCK.has(type);
  }
  return size;
}
