import { Marked, type MarkedToken, type Token, type Tokens } from "marked";
import type { Json } from "../model/json.ts";
import { escapeText, type Inline, type Style, toMrkdwn } from "./mrkdwn.ts";

/** Slack has no HTML blocks, so a line that starts with `<!here>` is a paragraph like any other. */
const parser = new Marked({ tokenizer: { html: () => undefined } });

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'" };
const decode = (text: string) => text.replace(/&(amp|lt|gt|quot|#39);/g, (_, name) => ENTITIES[name] ?? "");
const SPECIAL =
  /(<(?:[@#]|!subteam\^)[A-Z0-9]+(?:\|[^<>]*)?>|<!(?:here|channel|everyone)(?:\|\w+)?>|(?<!\w):[a-z+][\w+-]*:)/;

function special(text: string): Inline {
  if (text.startsWith(":")) return { type: "emoji", name: text.slice(1, -1) };
  const [target = ""] = text.slice(2, -1).split("|");
  if (text[1] === "@") return { type: "user", user_id: target };
  if (text[1] === "#") return { type: "channel", channel_id: target };
  if (target.startsWith("subteam^")) return { type: "usergroup", usergroup_id: target.slice(8) };
  return { type: "broadcast", range: target };
}

/** Converts standard Markdown to rich text, gathering the matching mrkdwn as it goes. */
class Converter {
  readonly elements: Json[] = [];
  text = "";

  constructor(private readonly mentions: boolean) {}

  blocks(tokens: Token[]): void {
    let section: Inline[] = [];
    const flush = () => {
      if (section.length) this.#add({ type: "rich_text_section", elements: section }, toMrkdwn(section));
      section = [];
    };
    for (const token of tokens as MarkedToken[]) {
      if (token.type === "space" || token.type === "def") continue;
      if (token.type === "code" || token.type === "table") {
        flush();
        const text = token.type === "code" ? token.text : token.raw.trim();
        const elements = [{ type: "text", text }];
        this.#add({ type: "rich_text_preformatted", elements }, `\`\`\`${escapeText(text)}\`\`\``);
      } else if (token.type === "blockquote") {
        flush();
        const elements = this.#inline(token.tokens);
        this.#add({ type: "rich_text_quote", elements }, toMrkdwn(elements).replace(/^/gm, "&gt; "));
      } else if (token.type === "list") {
        flush();
        this.#list(token, 0);
      } else {
        section = merge(section, section.length ? [{ type: "text", text: "\n\n" }] : []);
        section = merge(section, this.#inline([token]));
      }
    }
    flush();
  }

  #add(element: Json, text: string): void {
    this.elements.push(element);
    this.text += (this.text && "\n") + text;
  }

  #list(list: Tokens.List, indent: number): void {
    let items: Json[] | undefined;
    list.items.forEach((item, index) => {
      const number = Number(list.start || 1) + index;
      if (!items) {
        items = [];
        const style = list.ordered ? { style: "ordered", offset: number - 1 || undefined } : { style: "bullet" };
        this.elements.push({ type: "rich_text_list", ...style, indent, elements: items });
      }
      const elements = this.#inline(item.tokens.filter((token) => token.type !== "list"));
      items.push({ type: "rich_text_section", elements });
      const marker = list.ordered ? `${number}.` : "•";
      this.text += `${this.text && "\n"}${"    ".repeat(indent)}${marker} ${toMrkdwn(elements)}`;
      for (const token of item.tokens as MarkedToken[]) {
        if (token.type !== "list") continue;
        this.#list(token, indent + 1);
        items = undefined;
      }
    });
  }

  #inline(tokens: Token[], style?: Style): Inline[] {
    const inlines = (tokens as MarkedToken[]).flatMap((token): Inline[] => {
      if (token.type === "strong" || token.type === "heading")
        return this.#inline(token.tokens, { ...style, bold: true });
      if (token.type === "em") return this.#inline(token.tokens, { ...style, italic: true });
      if (token.type === "del") return this.#inline(token.tokens, { ...style, strike: true });
      if (token.type === "codespan") return [{ type: "text", text: token.text, style: { ...style, code: true } }];
      if (token.type === "escape") return [{ type: "text", text: token.text, style }];
      if (token.type === "br") return [{ type: "text", text: "\n" }];
      if (token.type === "link" || token.type === "image") {
        const label = this.#inline(token.tokens).map((inline) => inline.text ?? toMrkdwn([inline]));
        const text = token.text === token.href ? undefined : label.join("");
        return [{ type: "link", url: token.href, text, style }];
      }
      if ("tokens" in token && token.tokens) return this.#inline(token.tokens, style);
      return token.raw.split(SPECIAL).map((part, index) => {
        const live = index % 2 === 1 && (this.mentions || part.startsWith(":"));
        return live ? special(part) : { type: "text", text: decode(part), style };
      });
    });
    return merge([], inlines);
  }
}

/** Appends, joining neighbouring runs of text in the same style. */
function merge(into: Inline[], inlines: Inline[]): Inline[] {
  for (const inline of inlines.filter((each) => each.type !== "text" || each.text)) {
    const last = into.at(-1);
    const joins = last?.type === "text" && inline.type === "text" && last.style === inline.style;
    if (joins) last.text = `${last.text}${inline.text}`;
    else into.push(inline);
  }
  return into;
}

/** A Markdown message as Slack stores it: mrkdwn `text` beside a `rich_text` block. */
export function fromMarkdown(markdown: string, mentions = true): { text: string; blocks: Json[] } {
  const converter = new Converter(mentions);
  converter.blocks(parser.lexer(markdown));
  const { text, elements } = converter;
  return { text, blocks: [{ type: "rich_text", block_id: (text.length * 7919 + 46656).toString(36), elements }] };
}

/** Slack makes a block of each heading, rule and table, and one of each run of anything else between them. */
export function expansion(markdown: string): { blocks: number; headings: number } {
  const types = parser
    .lexer(markdown)
    .filter(({ type }) => type !== "space" && type !== "def")
    .map(({ type }) => (["heading", "hr", "table"].includes(type) ? type : "text"));
  return {
    blocks: types.filter((type, index) => type !== "text" || types[index - 1] !== "text").length,
    headings: types.filter((type) => type === "heading").length,
  };
}
