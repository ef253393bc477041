import type { Call } from "../api/call.ts";
import { canvasOf } from "../api/documents.ts";
import { TIERS } from "../faults/limits.ts";
import type { Canvas } from "../model/documents.ts";
import { fail, type Json, records, string } from "../model/json.ts";
import { listOf, object, oneOf, type Tool, text } from "./tool.ts";

const CANVAS = { "canvas_id*": text("The canvas's ID.") };
const SECTION = { section_id: text("From slack_read_canvas."), content: text("Markdown.") };

const sectionsOf = (call: Call, content: unknown) =>
  string(content)
    .split(/\n{2,}/)
    .filter(Boolean)
    .map((markdown) => ({ id: call.world.id("temp:C:"), markdown }));

function edited(call: Call, sections: Canvas["sections"], { edit_type, section_id, content }: Json) {
  const start = section_id ? sections.findIndex(({ id }) => id === section_id) : 0;
  if (start < 0) fail("section_not_found");
  if (!edit_type || (edit_type === "delete" ? !section_id : !content)) fail("invalid_arguments");
  const end = section_id ? start + 1 : sections.length;
  const replaced = edit_type === "replace" || edit_type === "delete" ? end - start : 0;
  const added = edit_type === "delete" ? [] : sectionsOf(call, content);
  return sections.toSpliced(edit_type === "append" ? end : start, replaced, ...added);
}

function update(call: Call): string {
  const canvas = canvasOf(call);
  const edits = call.args.sections ? records(call.args.sections) : [{ ...call.args, edit_type: call.args.action }];
  if (edits.length > 100) fail("invalid_arguments");
  canvas.sections = edits.reduce<Canvas["sections"]>((sections, edit) => edited(call, sections, edit), canvas.sections);
  return `Updated the canvas ${canvas.id}.`;
}

export const canvasTools: Tool[] = [
  {
    name: "slack_read_canvas",
    description: "Reads a canvas as Markdown, with the IDs of its sections.",
    input: CANVAS,
    scopes: ["canvases:read"],
    rate: TIERS[3],
    run(call) {
      const { sections } = canvasOf(call);
      const section_id_mapping = Object.fromEntries(sections.map(({ id, markdown }) => [id, markdown]));
      return { markdown: Object.values(section_id_mapping).join("\n\n"), section_id_mapping, comment_threads: [] };
    },
  },
  {
    name: "slack_create_canvas",
    description: "Creates a canvas from Markdown.",
    input: { "title*": text("The title."), "content*": text("Markdown.") },
    scopes: ["canvases:write"],
    writes: {},
    rate: TIERS[2],
    run(call) {
      const id = call.world.id("F");
      const sections = sectionsOf(call, call.args.content);
      call.me.home.canvases.set(id, { id, owner: call.me, title: call.text("title"), sections });
      return `Created the canvas ${id}.`;
    },
  },
  {
    name: "slack_update_canvas",
    description: "Changes a canvas. Replacing without a section replaces all of it.",
    input: {
      ...CANVAS,
      sections: listOf(
        object({ "edit_type*": oneOf("append prepend replace delete", "What to do."), ...SECTION }),
        "Up to 100 edits.",
      ),
      action: oneOf("append prepend replace", "The older form, for one edit."),
      ...SECTION,
    },
    scopes: ["canvases:write"],
    writes: { destructive: true },
    rate: TIERS[3],
    run: update,
  },
];
