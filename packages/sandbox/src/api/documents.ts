import { TIERS } from "../faults/limits.ts";
import type { Canvas, List } from "../model/documents.ts";
import { fail, type Json } from "../model/json.ts";
import type { Call, Methods } from "./call.ts";
import { page } from "./paging.ts";

export function reaches(call: Call, { id, owner }: Canvas | List): boolean {
  const file = call.world.files.get(id);
  return file ? !file.deleted && call.seesFile(file) : owner === call.me;
}

export function canvasOf(call: Call): Canvas {
  const canvas = call.me.home.canvases.get(call.text("canvas_id"));
  return canvas && reaches(call, canvas) ? canvas : fail("canvas_not_found");
}

const canvasContent = (call: Call): Json => ({
  content: canvasOf(call)
    .sections.map(({ markdown }) => markdown)
    .join("\n\n"),
});

/** A cell has its value twice: as a string, and under the name of its type. */
function field({ key, type }: Json, cell: unknown): Json {
  const base = { key, column_id: `Col-${key}` };
  if (type === "checkbox") return { ...base, value: cell, checkbox: cell };
  if (type !== "text") {
    const values = [cell].flat();
    return { ...base, value: values.join(), [type === "multi_select" ? "select" : String(type)]: values };
  }
  const section = { type: "rich_text_section", elements: [{ type: "text", text: cell }] };
  const rich_text = [{ type: "rich_text", elements: [section] }];
  return { ...base, value: JSON.stringify(rich_text), text: cell, rich_text };
}

function listItems(call: Call): Json {
  const list = call.me.home.lists.get(call.required("list_id"));
  if (!list || !reaches(call, list)) fail("list_not_found");
  const { items, response_metadata } = page(call, call.limit(100, 1000), [...list.records]);
  const fieldsOf = (cells: Json) =>
    list.columns.flatMap((column) => (String(column.key) in cells ? field(column, cells[String(column.key)]) : []));
  return { items: items.map(([id, cells]) => ({ id, list_id: list.id, fields: fieldsOf(cells) })), response_metadata };
}

export const documents: Methods = {
  "canvases.getContent": { rate: TIERS[3], scope: "canvases:read", run: canvasContent },
  "slackLists.items.list": { rate: TIERS[2], scope: "lists:read", run: listItems },
};
