import { toRichText } from "@belay/markdown";

export const cut = (text: string, limit: number) =>
  text.length > limit ? `${text.slice(0, limit).toWellFormed()}…` : text;

/** Text that Slack shows as it is, with no mention, link or emoji code. */
export const plain = (text: string, limit = 3000) => ({
  type: "plain_text",
  text: text.length > limit ? cut(text, limit - 1) : text,
  emoji: false,
});

export const section = (text: string) => ({ type: "section", text: plain(text) });

/** A row of buttons. Those that are absent are left out. */
export const actions = (...buttons: unknown[]) => ({ type: "actions", elements: buttons.filter(Boolean) });

export const context = (text: string) => ({ type: "context", elements: [plain(text)] });

export const button = (actionId: string, label: string, value: string, style?: "primary" | "danger") => ({
  type: "button",
  action_id: actionId,
  text: plain(label, 75),
  value,
  style,
});

export const textRun = (text: string, bold = false) => ({ type: "text", text, style: bold ? { bold } : undefined });
export const textLine = (...elements: object[]) => ({ type: "rich_text_section", elements });

/** A box in which nothing is a mention, a link or a heading, so that what is in it cannot pose as the card. */
export const verbatim = (label: object, runs: object[]) => ({
  type: "rich_text",
  elements: [textLine(label), ...(runs.length > 0 ? [{ type: "rich_text_preformatted", elements: runs }] : [])],
});

/** An agent's Markdown with its links as text, for a message that is edited: an edit cannot turn previews off. */
export function withoutLinks(markdown: string): unknown {
  return JSON.parse(JSON.stringify(toRichText(markdown)), (_, node) => {
    if (node?.type !== "link") return node;
    const text = node.text && node.text !== node.url ? `${node.text} (${node.url})` : node.url;
    return { type: "text", text, style: node.style };
  });
}

/** A preview makes Slack fetch a link that an agent wrote, which is a way for data to leave. */
export const NO_PREVIEWS = { unfurl_links: false, unfurl_media: false, unfurl_app_links: false };
