import { call } from "./calls.ts";
import { control } from "./controls.ts";
import { decode, markdown, mrkdwn } from "./mrkdwn.ts";
import { type Child, richText } from "./rich-text.ts";
import { aside, join, list, MAX_DEPTH, type Node, node, str, TOO_DEEP } from "./shape.ts";
import { elementSource, HIDDEN, hide } from "./sources.ts";
import { link } from "./spans.ts";
import { chart, table } from "./tables.ts";
import type { Page } from "./types.ts";

/** Apps write a field as a bold label over one line, which reads as well beside it. */
const LABELLED = /^(\*\*[^*\n]+\*\*)\n(?=[^\n]+$)/;
/** Fields of an unknown type that nobody sees in Slack. */
const UNSEEN = /^(?:type|style|(?:block|action|callback)_id)$/;

/** Gives the function that renders any block, element or text object, or a list of them, as Markdown. */
export function blockRenderer(page: Page): Child {
  let depth = 0;
  return function child(value): string {
    if (typeof value !== "object" || !value) return str(value);
    if (depth >= MAX_DEPTH) return TOO_DEEP;
    depth++;
    const text = Array.isArray(value) ? join(value.map(child)) : one(value as Node, page, child);
    depth--;
    return text;
  };
}

function one(item: Node, page: Page, child: Child): string {
  const source = elementSource(item);
  if (source && hide([source], page)) return `(${HIDDEN})`;
  return (
    richText(item, page, child) ?? block(item, page, child) ?? control(item, page, child) ?? unknown(item, page, child)
  );
}

function block(item: Node, page: Page, child: Child): string | undefined {
  const lines = (...values: unknown[]): string => join(values.map(child));
  const row = (...values: unknown[]): string => join(values.flat().map(child), " ");
  switch (item.type) {
    case "mrkdwn":
      return mrkdwn(str(item.text), page);
    case "plain_text":
      return decode(str(item.text));
    case "markdown":
      return markdown(str(item.text), page);
    case "raw_text":
    case "raw_number":
      return str(item.text) || str(item.value);
    case "section":
      return lines(
        item.text,
        ...list(item.fields).map((field) => child(field).replace(LABELLED, "$1 ")),
        item.accessory,
      );
    case "header":
      return `# ${child(item.text)}`;
    case "divider":
      return "---";
    case "context":
    case "actions":
    case "context_actions":
      return row(item.elements);
    case "image": {
      const file = node(item.slack_file);
      const text = join([child(item.title), str(item.alt_text), str(file.id)], " - ");
      return aside("image", link(str(item.image_url ?? file.url), text));
    }
    case "icon":
      return `:${str(item.name)}:`;
    case "video": {
      const title = link(str(item.title_url), child(item.title));
      const about = [item.video_url, item.alt_text, item.author_name, item.provider_name].map(str);
      return lines(aside("video", join([title, ...about], " - ")), item.description);
    }
    case "call":
      return call(item, page);
    case "file":
      if (item.url) return aside(`file ${str(item.file_id)}`, link(str(item.url), str(item.text)));
      return aside("remote file", row(item.file_id, node(item.file).title, item.external_id));
    case "input":
      return row(item.label, item.element, item.hint);
    case "alert":
      return aside(row(item.level, "alert"), child(item.text));
    case "auth_provider": {
      const state = item.is_connected ? "connected" : "not connected";
      const title = aside(state, link(str(item.auth_url), child(item.name)));
      return lines(title, item.description, item.connected_identity, item.connected_context, item.accessory);
    }
    case "card":
      return lines(
        row(item.icon, item.title),
        item.subtitle,
        item.hero_image,
        item.body,
        item.subtext,
        row(item.actions),
      );
    case "carousel":
      return child(item.elements);
    case "container":
      return lines(row(item.icon, item.title, item.rich_text_title), item.subtitle, item.child_blocks);
    case "layout": {
      const cells = list(item.rows).flatMap((each) => list(node(each).items).map((cell) => node(cell).block));
      return lines(item.label, cells.length > 0 ? cells : item.fallback);
    }
    case "table":
    case "data_table":
      return table(item, child);
    case "action_cell":
      return child(item.element ?? item.fallback);
    case "data_visualization":
      return chart(item);
    case "plan":
      return lines(aside("plan", child(item.title)), list(item.tasks).map(asTask));
    case "task_card":
      return lines(aside(row(item.status, "task"), child(item.title)), item.details, item.output, item.sources);
    default:
      return undefined;
  }
}

/** A plan's tasks may come without a type. */
const asTask = (task: unknown): unknown => (typeof task === "object" ? { type: "task_card", ...task } : task);

function unknown(item: Node, page: Page, child: Child): string {
  const seen = Object.keys(item).filter((key) => !UNSEEN.test(key));
  const text = join(
    seen.map((key) => child(item[key])),
    " ",
  );
  if (item.type === undefined) return text;
  page.unknown++;
  return aside(`unknown block ${str(item.type)}`, text);
}
