import { type Content, linesContent, rowText } from "@belay/files";
import { refsOf, renderText } from "@belay/markdown";
import type { SlackFileInfo } from "@belay/slack";
import type { Call } from "../../calls/contract/call.ts";
import { viewFor } from "../../calls/conversations/show-messages.ts";
import { nextCursor, pagesOf } from "../../tenancy/tokens/pages.ts";

/** Slack allows twenty of these calls a minute. */
const MOST_PAGES = 10;
/** How a canvas's Markdown mentions a person or a channel. */
const MENTION = /!\[\]\(([@#][A-Z\d]{2,30})\)/g;

type Column = NonNullable<NonNullable<SlackFileInfo["list_metadata"]>["schema"]>[number];
type Field = Record<string, unknown>;

const isList = ({ filetype }: SlackFileInfo) => filetype === "list";

/** A canvas or a list, which Slack gives through its API. */
export const isDocument = (file: SlackFileInfo) => isList(file) || ["quip", "canvas"].includes(file.filetype ?? "");

function cellText(column: Column, { text, value, select, user, channel, link }: Field): unknown {
  const labelOf = (chosen: string) => column.options?.choices?.find((each) => each.value === chosen)?.label ?? chosen;
  if (Array.isArray(select)) return select.map(labelOf).join(", ");
  if (Array.isArray(user)) return user.map((id) => `![](@${id})`).join(", ");
  if (Array.isArray(channel)) return channel.map((id) => `![](#${id})`).join(", ");
  if (Array.isArray(link)) return link.map((each) => each.originalUrl ?? each.original_url).join(", ");
  return text ?? (value && typeof value === "object" ? JSON.stringify(value) : value);
}

async function readList(call: Call, file: SlackFileInfo, part: string | undefined): Promise<Content> {
  const rows: Field[][] = [];
  let more = false;
  const read = (cursor?: string) => call.slack.call("slackLists.items.list", { list_id: file.id, limit: 1000, cursor });
  for await (const page of pagesOf(read, MOST_PAGES)) {
    rows.push(...page.items.map(({ fields = [] }) => fields));
    more = Boolean(nextCursor(page));
  }
  const columns = new Map<unknown, Column>(file.list_metadata?.schema?.map((column) => [column.key, column]));
  for (const { key } of rows.flat()) if (!columns.has(key)) columns.set(key, { name: String(key) });
  const lines = rows.map((fields) =>
    rowText([...columns].map(([key, column]) => cellText(column, fields.find((field) => field.key === key) ?? {}))),
  );
  const head = rowText([...columns.values()].map(({ name }) => name));
  const notes = more ? [`Only the first ${rows.length} items. Open the list in Slack for the rest`] : [];
  return linesContent([head, ...lines].join("\n"), part, notes);
}

export async function readDocument(call: Call, file: SlackFileInfo, part: string | undefined): Promise<Content> {
  if (isList(file)) return readList(call, file, part);
  return linesContent((await call.slack.call("canvases.getContent", { canvas_id: file.id })).content, part);
}

/** Mentions become names, under the rules that a message's are. */
export async function withNames(call: Call, content: Content): Promise<Content> {
  const mentions = content.sections.flatMap(({ text }) => Array.from(text.matchAll(MENTION), ([, id]) => `<${id}>`));
  const view = await viewFor(call, refsOf([{ ts: "", text: mentions.join("") }]));
  const named = (text: string) => text.replace(MENTION, (_, id) => renderText(`<${id}>`, view));
  return { ...content, sections: content.sections.map((section) => ({ ...section, text: named(section.text) })) };
}
