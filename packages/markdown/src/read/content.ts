// What follows a header: the text, then a line that starts with "+" for each thing attached.
import { hang, label, place, quote, word } from "../text/untrusted.ts";
import { fileLine, filePreview, previewNote } from "./files.ts";
import { listItem } from "./list-item.ts";
import { decode, mrkdwn } from "./mrkdwn.ts";
import type { Child } from "./rich-text.ts";
import { aside, join, list, type Node, node, str, TOO_DEEP } from "./shape.ts";
import { attachmentSources, HIDDEN, hide } from "./sources.ts";
import { link } from "./spans.ts";
import type { Page } from "./types.ts";

const MAX_FORWARDS = 8;

/** The colon that ends a header, and the text after it. Code and tables start on a line of their own. */
export function body(text: string): string {
  if (!text) return ":";
  return `:${hang(text.startsWith("```") || text[0] === "|" ? `\n${text}` : ` ${text}`)}`;
}

/** Beside blocks, `text` is only a fallback. It is shown where the blocks say nothing or are not understood. */
export function textOf(text: unknown, blocks: unknown, page: Page, child: Child): string {
  const { unknown, hidden } = page;
  const shown = child(blocks);
  // The fallback would repeat whatever a rule has just hidden.
  if ((shown && page.unknown === unknown) || page.hidden > hidden) return shown;
  const fallback = mrkdwn(str(text), page);
  return shown.includes(fallback) ? shown : join([shown, fallback]);
}

/** The files and attachments of a message. Those of a forwarded message take one more "+". */
export function attached(owner: Node, page: Page, child: Child, level = 1): string {
  if (!owner.files && !owner.attachments) return "";
  const mark = `\n${"+".repeat(level)} `;
  if (level > MAX_FORWARDS) return mark + TOO_DEEP;
  let text = "";
  for (const file of list(owner.files)) {
    const preview = filePreview(node(file));
    text += mark + fileLine(node(file), preview && previewNote(node(file))) + (preview && `:\n${quote(preview)}`);
  }
  for (const each of list(owner.attachments)) text += mark + attachment(node(each), page, child, level);
  return text;
}

function attachment(item: Node, page: Page, child: Child, level: number): string {
  const sources = attachmentSources(item);
  if (hide(sources, page)) return `a message ${HIDDEN}`;
  if (sources.length === 0) {
    const kind = item.from_url || item.original_url || item.is_app_unfurl ? "preview" : "attachment";
    const color = /^(?:good|warning|danger)$/.test(str(item.color)) ? ` (${str(item.color)})` : "";
    return kind + color + body(card(item, page, child)) + attached(item, page, child, level + 1);
  }
  const originals = list(item.message_blocks).map((part) => node(node(part).message));
  const blocks = [...originals.flatMap((original) => list(original.blocks)), ...list(item.blocks)];
  const text = join([
    mrkdwn(str(item.pretext), page),
    details(item, page, child, textOf(item.text, blocks, page, child)),
    // Slack's own footer only names the channel again.
    item.is_share || item.is_msg_unfurl ? "" : mrkdwn(str(item.footer), page),
  ]);
  return (
    forwardHeader(item, sources[0], page) +
    body(text || mrkdwn(str(item.fallback), page)) +
    attached(item, page, child, level + 1)
  );
}

function forwardHeader(item: Node, source: string | undefined, page: Page): string {
  const { names } = page.view;
  const known = item.author_id ? names.user(str(item.author_id)) : undefined;
  const author = known?.name ?? str(item.author_name ?? item.author_subname ?? item.author_id);
  const marks = join([known?.bot ? "bot" : "", known?.outsider ? "outsider" : ""], ", ");
  const parts = [
    item.is_share ? "forwarded" : "linked message",
    item.ts ? word(str(item.ts)) : "",
    author && `from ${label(author)}`,
    marks && `(${marks})`,
    source ? `in ${place(`#${names.channel(source) ?? source}`)}` : "",
  ];
  return join(parts, " ");
}

/** An app's attachment, or the preview of a link. */
function card(item: Node, page: Page, child: Child): string {
  const format = (value: unknown): string => mrkdwn(str(value), page);
  const preview = node(item.preview);
  const author = join([decode(str(item.author_name)), decode(str(item.author_subname))], " ");
  const text = join([
    format(item.pretext),
    join([decode(str(item.service_name)), link(str(item.author_link), author)], " - "),
    details(item, page, child, join([format(item.text), child(item.blocks)])),
    item.list_record ? aside(`item of list ${str(item.file_id)}`, "") : "",
    item.list_record ? listItem(node(item.list_record), page) : "",
    child(preview.title),
    child(preview.subtitle),
    format(item.footer),
  ]);
  return text || format(item.fallback) || str(item.from_url ?? item.original_url);
}

function details(item: Node, page: Page, child: Child, text = ""): string {
  const field = (value: unknown): string =>
    join([decode(str(node(value).title)), mrkdwn(str(node(value).value), page)], ": ");
  const title = str(item.title);
  return join([
    item.title_link ? link(str(item.title_link), decode(title)) : mrkdwn(title, page),
    text,
    ...list(item.fields).map(field),
    item.image_url ? aside("image", str(item.image_url)) : "",
    item.video_url ? aside("video", str(item.video_url)) : "",
    join(list(item.actions).map(child), " "),
  ]);
}
