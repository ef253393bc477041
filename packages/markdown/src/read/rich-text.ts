import { aside, join, list, type Node, node, num, str } from "./shape.ts";
import { channel, codeBlock, codeSpan, date, group, link, person, wasTyped } from "./spans.ts";
import { type Piece, styled } from "./styles.ts";
import type { Page } from "./types.ts";

/** Renders a child of any type, one level further down. */
export type Child = (value: unknown) => string;

const MAX_LIST_INDENT = 8;

/** A rich-text block or anything within one, or `undefined` for another type. */
export function richText(item: Node, page: Page, child: Child): string | undefined {
  switch (item.type) {
    case "rich_text":
      return paragraphs(item, child);
    case "rich_text_section":
      return run(item, child);
    case "rich_text_quote":
      return quoted(run(item, child));
    case "rich_text_list":
      return bordered(item, items(item, child));
    case "rich_text_preformatted":
      return bordered(item, codeBlock(code(item, child), str(item.language)));
    default: {
      const text = span(item, page);
      return text && node(item.style).code ? codeSpan(text) : text;
    }
  }
}

function span(item: Node, page: Page): string | undefined {
  switch (item.type) {
    case "text":
      return str(item.text);
    case "user":
    case "canvas_user_mention":
      return person(str(item.user_id), page);
    case "link":
    case "url":
    case "attachment_mention":
    case "work_object_mention":
      return link(str(item.url), str(item.text));
    case "emoji":
      return `:${str(item.name)}:${item.skin_tone ? `:skin-tone-${str(item.skin_tone)}:` : ""}`;
    case "channel":
      return channel(str(item.channel_id), page);
    case "usergroup":
      return group(str(item.usergroup_id), page);
    case "broadcast":
      return `@${str(item.range)}`;
    case "date":
      return link(str(item.url), date(num(item.timestamp), str(item.format), str(item.fallback), page));
    case "color":
      return str(item.value);
    case "team":
      return aside("team", str(item.team_id));
    case "workflow_mention":
      return aside("workflow", link(str(item.url), str(item.text)));
    case "canvas":
      return aside(`canvas ${str(item.file_id)}`, link(str(item.url), join([str(item.label), str(item.text)], " ")));
    case "list_record":
      return aside(`list ${str(item.file_id)}`, link(str(item.url), str(item.text)));
    case "message_mention":
      return message(item.message_ts, item.channel_id, link(str(item.url), str(item.text)), page);
    case "canvas_message_unfurl":
      return message(item.root_message_ts, item.root_message_channel, "", page);
    default:
      return undefined;
  }
}

const message = (ts: unknown, conversation: unknown, detail: string, page: Page): string =>
  aside(`message ${str(ts)} in ${channel(str(conversation), page)}`, detail);

function paragraphs(block: Node, child: Child): string {
  let text = "";
  let open = false;
  for (const element of list(block.elements)) {
    const part = child(element);
    if (!part) continue;
    text += open ? `\n${part}` : part;
    open = !part.endsWith("\n");
  }
  return text;
}

function run(section: Node, child: Child): string {
  let text = "";
  // Most text has no style, and needs no pieces.
  let pieces: Piece[] | undefined;
  const elements = list(section.elements);
  for (let at = 0; at < elements.length; at++) {
    const element = node(elements[at]);
    const part = child(elements[at]);
    // A bare address must not run into the text after it, which would show a different target.
    const bare = element.type === "link" && part === element.url;
    const shown = bare ? link(part, "", str(node(elements[at + 1]).text).slice(0, 2)) : part;
    const style = node(element.style);
    if (style.bold || style.italic || style.strike) pieces ??= [{ text, style: {} }];
    if (pieces) pieces.push({ text: shown, style });
    else text += shown;
  }
  return pieces ? styled(pieces) : text;
}

function code(block: Node, child: Child): string {
  const typed = (element: unknown): string => {
    const { type, text, url } = node(element);
    if (type === "text") return str(text);
    return type === "link" && text && wasTyped(str(url), str(text)) ? str(text) : child(element);
  };
  return list(block.elements).map(typed).join("");
}

function items(block: Node, child: Child): string {
  const indent = "   ".repeat(Math.min(Math.max(num(block.indent), 0), MAX_LIST_INDENT));
  const lines = list(block.elements).map((element, at) => {
    const mark = block.style === "ordered" ? `${num(block.offset) + at + 1}. ` : "- ";
    return indent + mark + child(element).replaceAll("\n", `\n${indent}   `);
  });
  return lines.join("\n");
}

const quoted = (text: string): string => `> ${text.replaceAll("\n", "\n> ")}`;

const bordered = (block: Node, text: string): string => (block.border ? quoted(text) : text);
