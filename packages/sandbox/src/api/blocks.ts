import { fail, failWith, isJson, type Json, record, records, SlackError, string } from "../model/json.ts";
import { secret } from "../model/world.ts";
import { expansion } from "../text/markdown.ts";

export const MARKDOWN_MAX = 12_000;
const BLOCKS_MAX = 50;
const VIEW_BLOCKS_MAX = 100;
const INPUT_MAX = 3000;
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

function checkInput({ label, hint, element }: Json, at: string): void {
  checkText(label, `${at}/label`, 2000, ["plain_text"]);
  if (hint) checkText(hint, `${at}/hint`, 2000, ["plain_text"]);
  if (!isJson(element)) return;
  checkElement(element, `${at}/element`);
  checkLength(element.initial_value, `${at}/element/initial_value`, INPUT_MAX);
  check(Number(element.max_length ?? 1) <= INPUT_MAX, `${at}/element/max_length`, `must be at most ${INPUT_MAX}`);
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
  else if (type === "input") checkInput(block, at);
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

/** As `checkedBlocks`, for a modal, whose faults Slack calls `invalid_arguments`. */
export function checkedView(given: Json): Json {
  const view = structuredClone(given);
  try {
    check(view.type === "modal", "/view/type", "must be a valid enum value");
    each(view.blocks, "/view/blocks", VIEW_BLOCKS_MAX, checkBlock);
    const blocks = records(view.blocks);
    checkUnique(blocks, "block_id", "/view/blocks");
    check(view.submit || !blocks.some(({ type }) => type === "input"), "/view", "must define `submit` to use an input");
    for (const part of ["title", "submit", "close"])
      if (view[part] || part === "title") checkText(view[part], `/view/${part}`, 24, ["plain_text"]);
    checkLength(view.private_metadata || undefined, "/view/private_metadata", 3000);
    checkLength(view.callback_id || undefined, "/view/callback_id", 255);
  } catch (error) {
    throw error instanceof SlackError ? new SlackError("invalid_arguments", error.extra) : error;
  }
  return { private_metadata: "", callback_id: "", ...view };
}
