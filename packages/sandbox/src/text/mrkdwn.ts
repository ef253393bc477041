export type Style = Partial<Record<"bold" | "italic" | "strike" | "code", boolean>>;

export interface Inline {
  type: "text" | "link" | "user" | "channel" | "usergroup" | "broadcast" | "emoji";
  text?: string;
  url?: string;
  name?: string;
  range?: string;
  user_id?: string;
  channel_id?: string;
  usergroup_id?: string;
  style?: Style;
}

export const escapeText = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

export const unescapeText = (text: string): string =>
  text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");

const FORMS: Record<Inline["type"], (inline: Inline) => string> = {
  text: ({ text = "" }) => escapeText(text),
  link: ({ url = "", text }) => `<${escapeText(text ? `${url}|${text}` : url)}>`,
  user: (inline) => `<@${inline.user_id}>`,
  channel: (inline) => `<#${inline.channel_id}>`,
  usergroup: (inline) => `<!subteam^${inline.usergroup_id}>`,
  broadcast: (inline) => `<!${inline.range}>`,
  emoji: (inline) => `:${inline.name}:`,
};
const MARKS = { code: "`", strike: "~", italic: "_", bold: "*" };

export const toMrkdwn = (inlines: Inline[]): string =>
  inlines
    .map((inline) => {
      const text = FORMS[inline.type](inline);
      if (!inline.style || !text.trim()) return text;
      const marks = Object.entries(MARKS).filter(([name]) => inline.style?.[name as keyof Style]);
      return text.replace(text.trim(), (core) => marks.reduce((inner, [, mark]) => mark + inner + mark, core));
    })
    .join("");

/** What Slack does to posted `text`: it keeps well-formed tags, escapes strays and wraps bare URLs. */
export const normalizeText = (text: string): string =>
  text.replace(/<(?:[@#!]|[a-z]+:)[^<>]*>|&(?:amp|lt|gt);|https?:\/\/[^\s<>`]*[^\s<>`.,;:!?)*_~]|[&<>]/g, (part) => {
    if (part.length === 1) return escapeText(part);
    return part.startsWith("http") ? `<${escapeText(unescapeText(part))}>` : part;
  });
