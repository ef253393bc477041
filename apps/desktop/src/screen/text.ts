import { PLACEHOLDER, type UiNode } from "./ui-node.ts";

const BLOCKS = ["group", "heading", "list", "list_item", "table_row", "web_area"];

function imageText(name: string): string {
  const emoji = /^:(.+):$|^(.+) emoji$/.exec(name);
  if (emoji) return `:${(emoji[1] ?? emoji[2] ?? "").replaceAll(" ", "_")}:`;
  return /^\p{Extended_Pictographic}/u.test(name) ? name : `[image${name && `: ${name}`}]`;
}

function inlineText(node: UiNode): string {
  if (node.isText()) return node.name;
  if (node.role === "image") return imageText(node.name);
  if (node.role === "button") return `[${node.name}]`;
  if (node.role === "table_cell") return `${textOf(node.children)} `;
  if (node.children.length > 0) return textOf(node.children);
  return (node.value || node.name).replaceAll(PLACEHOLDER, "");
}

/** Rebuilds text from loaded nodes: a line for each block, emoji as `:name:`, buttons in brackets. */
export function textOf(nodes: UiNode[]): string {
  const lines: string[] = [];
  let lineIsOpen = false;
  for (const node of nodes) {
    const isBlock = BLOCKS.includes(node.role);
    const text = inlineText(node);
    if (isBlock && text) lines.push(text.replace(/\n$/, ""));
    else if (text) lines.push((lineIsOpen ? lines.pop() : "") + text);
    if (text) lineIsOpen = !isBlock;
  }
  return lines.join("\n");
}

/** What a loaded text box holds. An empty one may read as its own label. */
export function draftIn(field: UiNode): string {
  const draft = field.children.length > 0 ? textOf(field.children) : field.value.replaceAll(PLACEHOLDER, "");
  return draft.trim() === "" || draft.trim() === field.name ? "" : draft;
}

const EMOJI = /(?::[\w+'-]+:|[#*\d]\uFE0F?\u20E3|[\p{ExtPict}\p{RI}\p{EMod}\u{E0020}-\u{E007F}]|\u200D|\uFE0F)+/gu;

/** Slack may turn straight quotes and apostrophes into curly ones. */
export const straightenQuotes = (text: string) => text.replace(/[‘’‚]/g, "'").replace(/[“”„]/g, '"');

/** Whether two texts are the same except for what Slack redraws: emoji, quotes, formatting marks and spacing. */
export function sameText(a: string, b: string): boolean {
  const plain = (text: string) =>
    straightenQuotes(text)
      .normalize()
      .replace(EMOJI, PLACEHOLDER)
      .replace(/^\s*>|[*_~`[\]]/gm, "")
      .replace(/\s+/g, " ")
      .trim();
  return plain(a) === plain(b);
}
