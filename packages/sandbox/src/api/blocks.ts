import { fail, failWith, isJson, type Json, record, records, string } from "../model/json.ts";
import { secret } from "../model/world.ts";
import { expansion } from "../text/markdown.ts";

export const MARKDOWN_MAX = 12_000;
const BLOCKS_MAX = 50;
const EXPANDED_MAX = 13_200;
const HEADING_COST = 100;
const TYPES = [
  ...["section", "header", "context", "actions", "divider", "image", "rich_text", "markdown", "table", "input"],
  ...["file", "video", "context_actions", "card", "carousel", "plan", "task_card"],
];
const OPTIONS: Record<string, number> = { static_select: 100, radio_buttons: 10, checkboxes: 10, overflow: 5 };

function check(ok: unknown, pointer: string, problem: string): void {
  if (!ok) failWith("invalid_blocks", `${problem} [json-pointer:${pointer}]`);
}

function checkLength(value: unknown, pointer: string, max: number): void {
  if (value === undefined) return;
  check(typeof value === "string" && value.length > 0, pointer, "must be more than 0 characters");
  check([...string(value)].length <= max, pointer, `must be less than ${max + 1} characters`);
}

function checkText(value: unknown, pointer: string, max: number, types = ["plain_text", "mrkdwn"]): void {
  const { type, text, emoji, verbatim } = record(value);
  check(types.includes(string(type)), pointer, `must be a text object of type ${types.join(" or ")}`);
  check((type === "mrkdwn" ? emoji : verbatim) === undefined, pointer, "invalid additional property");
  checkLength(text ?? "", `${pointer}/text`, max);
}

function each(value: unknown, pointer: string, max: number, visit: (item: Json, pointer: string) => void): void {
  check(Array.isArray(value) && value.length > 0 && value.every(isJson), pointer, "must provide at least 1 items");
  check(records(value).length <= max, pointer, `no more than ${max} items allowed`);
  for (const [index, item] of records(value).entries()) visit(item, `${pointer}/${index}`);
}

function checkUnique(items: Json[], key: string, pointer: string): void {
  const ids = items.flatMap((item) => item[key] ?? []);
  check(new Set(ids).size === ids.length, pointer, `\`${key}\` already exists`);
}

function checkElement(element: Json, pointer: string): void {
  checkLength(element.action_id, `${pointer}/action_id`, 255);
  if (element.type === "button") {
    checkText(element.text, `${pointer}/text`, 75, ["plain_text"]);
    checkLength(element.value, `${pointer}/value`, 2000);
    checkLength(element.url, `${pointer}/url`, 3000);
    const { style = "primary" } = element;
    check(style === "primary" || style === "danger", `${pointer}/style`, "must be a valid enum value");
  }
  const max = OPTIONS[string(element.type)];
  if (max && element.options) {
    each(element.options, `${pointer}/options`, max, (option, at) => {
      checkText(option.text, `${at}/text`, 75);
      checkLength(option.value, `${at}/value`, 75);
    });
  }
  if (isJson(element.confirm)) {
    for (const [part, limit] of Object.entries({ title: 100, text: 300, confirm: 30, deny: 30 })) {
      checkText(element.confirm[part], `${pointer}/confirm/${part}`, limit);
    }
  }
  if (element.type !== "image") element.action_id ??= secret(3);
}

function checkBlock(block: Json, at: string): void {
  const { type, text, fields, elements, accessory } = block;
  check(TYPES.includes(string(type)), `${at}/type`, `unsupported type: ${type}`);
  checkLength(block.block_id, `${at}/block_id`, 255);
  if (type === "section") {
    if (text || !fields) checkText(text, `${at}/text`, 3000);
    if (fields) each(fields, `${at}/fields`, 10, (field, pointer) => checkText(field, pointer, 2000));
    if (isJson(accessory)) checkElement(accessory, `${at}/accessory`);
  } else if (type === "context") {
    each(elements, `${at}/elements`, 10, (item, pointer) => item.type === "image" || checkText(item, pointer, 3000));
  } else if (type === "actions") {
    each(elements, `${at}/elements`, 25, checkElement);
    checkUnique(records(elements), "action_id", `${at}/elements`);
  } else if (type === "table") {
    const rows: unknown[] = Array.isArray(block.rows) ? block.rows : [];
    check(rows.length > 0 && rows.length <= 100, `${at}/rows`, "must have 1 to 100 rows");
    for (const row of rows) each(row, `${at}/rows`, 20, () => {});
  } else if (type === "rich_text") {
    each(elements, `${at}/elements`, Number.POSITIVE_INFINITY, (part, pointer) => {
      for (const run of records(part.elements)) check(run.type !== "text" || run.text, pointer, "empty text");
    });
  } else if (type === "header") checkText(text, `${at}/text`, 150, ["plain_text"]);
  else if (type === "input") checkText(block.label, `${at}/label`, 2000, ["plain_text"]);
  else if (type === "image") checkLength(block.alt_text ?? "", `${at}/alt_text`, 2000);
  else if (type === "markdown") check(string(text), `${at}/text`, "must be more than 0 characters");
  block.block_id ??= secret(3);
}

/** The limits that apply once Markdown has been expanded into blocks. */
export function checkExpanded(blocks: Json[]): void {
  let count = 0;
  let size = 0;
  for (const { type, text, elements } of blocks) {
    const expanded = type === "markdown" ? expansion(string(text)) : { blocks: 1, headings: 0 };
    const texts = [text, record(text).text, ...records(elements).map((element) => element.text)];
    count += expanded.blocks;
    size += texts.map(string).join("").length + expanded.headings * HEADING_COST;
  }
  check(count <= BLOCKS_MAX, "/blocks", `no more than ${BLOCKS_MAX} items allowed`);
  if (size >= EXPANDED_MAX) fail("msg_blocks_too_long");
}

/** Enforces Block Kit's limits, and gives a copy with the IDs that Slack fills in. */
export function checkedBlocks(value: unknown): Json[] {
  if (!Array.isArray(value)) fail("invalid_blocks_format");
  const blocks = structuredClone(value);
  if (blocks.length) each(blocks, "/blocks", BLOCKS_MAX, checkBlock);
  checkUnique(blocks, "block_id", "/blocks");
  const markdown = records(blocks).filter((block) => block.type === "markdown");
  if (markdown.reduce((sum, block) => sum + string(block.text).length, 0) > MARKDOWN_MAX) fail("msg_blocks_too_long");
  if (markdown.length) checkExpanded(blocks);
  return blocks;
}
