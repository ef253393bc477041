import { html } from "hono/html";
import { type Json, record, records, string } from "../model/json.ts";
import type { World } from "../model/world.ts";
import { unescapeText } from "../text/mrkdwn.ts";
import type { Html } from "./layout.ts";

export type View = Html | string | View[];

const EMOJI = new Map(
  Object.entries({
    ...{ "+1": "👍", tada: "🎉", eyes: "👀", pray: "🙏", rocket: "🚀", warning: "⚠️", x: "❌", lock: "🔒" },
    ...{ white_check_mark: "✅", question: "❓", hourglass: "⌛", no_entry: "⛔", wave: "👋", bell: "🔔" },
  }),
);
const TOKENS =
  /(```[\s\S]+?```|`[^`\n]+`|<[^<>\n]+>|^&gt;.*\n?|(?<!\w)(?:\*[^*\n]+\*|_[^_\n]+_|~[^~\n]+~|:[\w+-]+:)(?!\w))/m;

export const emoji = (name: string): string => EMOJI.get(name) ?? `:${name}:`;

/** Only web and mail addresses become links. */
export const link = (url: string, label: View, style = ""): View =>
  /^(https?|mailto):/i.test(url)
    ? html`<a class="${style}" href="${url}" target="_blank" rel="noreferrer">${label}</a>`
    : label;

function tag(world: World, inside: string): View {
  const [target = "", ...rest] = unescapeText(inside).split("|");
  const label = rest.join("|");
  const id = target.replace(/^(!subteam\^|.)/, "");
  if (target.startsWith("!date")) return label;
  if (!/^[@#!]/.test(target)) return link(target, label || target);
  const groups = target.startsWith("!subteam") ? [...world.workspaces.values()].flatMap((team) => team.groups) : [];
  const name =
    world.people.get(id)?.realName ?? world.channels.get(id)?.name ?? groups.find((g) => g.id === id)?.handle;
  return html`<span class="mention">${target.startsWith("#") ? "#" : "@"}${name ?? (label || id)}</span>`;
}

export function mrkdwnView(world: World, text: string): View {
  return text.split(TOKENS).map((part, index) => {
    if (index % 2 === 0) return unescapeText(part);
    const inside = part.slice(1, -1);
    if (part.startsWith("```")) return html`<pre>${unescapeText(part.slice(3, -3).replace(/^\n/, ""))}</pre>`;
    if (part.startsWith("`")) return html`<code>${unescapeText(inside)}</code>`;
    if (part.startsWith("<")) return tag(world, inside);
    if (part.startsWith(":")) return emoji(inside);
    if (part.startsWith("&")) return html`<blockquote>${mrkdwnView(world, part.slice(4).trim())}</blockquote>`;
    const name = { "*": "b", _: "i" }[part.charAt(0)] ?? "s";
    return html`<${name}>${mrkdwnView(world, inside)}</${name}>`;
  });
}

function richInline(world: World, element: Json): View {
  const { type, text, url, name, user_id, channel_id, usergroup_id, range } = element;
  if (type === "link") return link(string(url), string(text || url));
  if (type === "emoji") return emoji(string(name));
  if (type === "user") return tag(world, `@${user_id}`);
  if (type === "channel") return tag(world, `#${channel_id}`);
  if (type === "usergroup") return tag(world, `!subteam^${usergroup_id}`);
  return type === "broadcast" ? tag(world, `!${range}`) : string(text ?? element.fallback);
}

export function richTextView(world: World, element: Json): View {
  const children = records(element.elements).map((child) => richTextView(world, child));
  if (element.type === "rich_text") return children;
  if (element.type === "rich_text_section") return html`<div class="text">${children}</div>`;
  if (element.type === "rich_text_preformatted") return html`<pre>${children}</pre>`;
  if (element.type === "rich_text_quote") return html`<blockquote class="text">${children}</blockquote>`;
  if (element.type === "rich_text_list") {
    const name = element.style === "ordered" ? "ol" : "ul";
    const { offset = 0, indent = 0 } = element;
    const place = html`start="${Number(offset) + 1}" style="margin-left:${Number(indent) * 2}em"`;
    return html`<${name} ${place}>${children.map((child) => html`<li>${child}</li>`)}</${name}>`;
  }
  return Object.entries({ code: "code", bold: "b", italic: "i", strike: "s" })
    .filter(([style]) => record(element.style)[style])
    .reduce<View>((inner, [, name]) => html`<${name}>${inner}</${name}>`, richInline(world, element));
}
