import type { Call } from "../api/call.ts";
import { reaches } from "../api/documents.ts";
import { page } from "../api/paging.ts";
import { TIERS } from "../faults/limits.ts";
import type { List } from "../model/documents.ts";
import { fail, type Json, record, records } from "../model/json.ts";
import { lines } from "./prose.ts";
import { bool, CURSOR, int, listOf, map, object, oneOf, paginationInfo, type Tool, text } from "./tool.ts";

const COMMON = "text rich_text number rating select multi_select date user checkbox email phone channel attachment";
const LATER = "message link created_by last_edited_by created_time last_edited_time vote assignee due_date completed";
const TYPE = oneOf(`${COMMON} ${LATER}`, "The column's type.");
const LIST = { "list_id*": text("The list's ID.") };
const KEY = { "key*": text("The column's key.") };
const options = map("Settings of the type, such as choices.");
const column = (type: Json) => object({ "name*": text("The column's name."), "type*": type, options });

function listOfCall(call: Call): List {
  const title = call.text("list_title").toLowerCase();
  const own = [...call.me.home.lists.values()].filter((list) => reaches(call, list));
  const found = own.find(({ id, name }) => id === call.args.list_id || (title && name.toLowerCase().includes(title)));
  return found ?? fail("list_not_found");
}

const keyed = (call: Call, columns: unknown) =>
  records(columns).map((each) => ({ ...each, key: call.world.id("Col") }));

const columnOf = (list: List, wanted: unknown): Json =>
  list.columns.find(({ key, name }) => key === wanted || name === wanted) ?? fail("column_not_found");

const cells = (list: List, values: unknown): Json =>
  Object.fromEntries(Object.entries(record(values)).map(([name, value]) => [columnOf(list, name).key, value]));

function read(call: Call): string {
  const list = listOfCall(call);
  const schema = list.columns.map(({ name, key, type }) => `${name} (${key}): ${type}`);
  if (call.flag("schema_only")) return lines(...schema);
  const paged = page(call, call.limit(100, 100), [...list.records]);
  const rows = [
    ["Record ID", ...list.columns.map(({ name }) => name)],
    ...paged.items.map(([id, values]) => [id, ...list.columns.map(({ key }) => values[String(key)] ?? "")]),
  ];
  const csv = (row: unknown[]) => row.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join();
  const table = rows.map((row) => (call.text("format") === "csv" ? csv(row) : `| ${row.join(" | ")} |`));
  return lines(`${list.name} (${list.id})`, ...table, paginationInfo(paged));
}

function create(call: Call): string {
  const id = call.world.id("F");
  const columns = keyed(call, call.args.columns ?? [{ name: "Name", type: "text" }]);
  if (columns.length > 30) fail("too_many_columns");
  const [name, description] = [call.text("name"), call.text("description")];
  call.me.home.lists.set(id, { id, owner: call.me, name, description, columns, records: new Map() });
  return `Created the list ${id}.`;
}

function update(call: Call): string {
  const list = listOfCall(call);
  const deleted = records(call.args.columns_to_delete).map(({ key }) => columnOf(list, key));
  for (const change of records(call.args.columns_to_update)) Object.assign(columnOf(list, change.key), change);
  list.columns = [...list.columns.filter((each) => !deleted.includes(each)), ...keyed(call, call.args.columns_to_add)];
  list.name = call.text("name") || list.name;
  list.description = call.text("description") || list.description;
  return `Updated the list ${list.id}.`;
}

const writing = { scopes: ["lists:write"], rate: TIERS[3] };

export const listTools: Tool[] = [
  {
    name: "slack_read_list",
    description: "Reads a list, named by its ID or by part of its title.",
    input: {
      list_id: LIST["list_id*"],
      list_title: text("Part of the title."),
      format: oneOf("markdown csv", "The table's format."),
      limit: int("100 by default and at most."),
      cursor: CURSOR,
      schema_only: bool("Show only the columns."),
    },
    scopes: ["lists:read"],
    rate: TIERS[3],
    run: read,
  },
  {
    name: "slack_create_list",
    description: "Creates a list.",
    input: {
      "name*": text("The list's name."),
      description: text("What it is for."),
      columns: listOf(column(oneOf(`${COMMON} currency`, "The column's type.")), "Up to 30."),
    },
    ...writing,
    writes: {},
    run: create,
  },
  {
    name: "slack_update_list",
    description: "Changes a list's name, description, icon or columns.",
    input: {
      ...LIST,
      ...{ name: text("A new name."), description: text("A new description."), icon: text("An emoji.") },
      columns_to_add: listOf(column(TYPE), "New columns."),
      columns_to_update: listOf(object({ ...KEY, name: text("A new name."), type: TYPE, options }), "Changes."),
      columns_to_delete: listOf(object(KEY), "Columns to delete, with their cells."),
    },
    ...writing,
    writes: { destructive: true },
    run: update,
  },
  {
    name: "slack_add_list_record",
    description: "Adds a record to a list.",
    input: { ...LIST, "columns*": map("Values by column name or key.") },
    ...writing,
    writes: {},
    run(call) {
      const list = listOfCall(call);
      const id = call.world.id("Rec");
      list.records.set(id, cells(list, call.args.columns));
      return `Added the record ${id}.`;
    },
  },
  {
    name: "slack_update_list_record",
    description: "Changes cells of a list's record.",
    input: {
      ...LIST,
      "record_id*": text("The record's ID."),
      "updated_columns*": map("Values by column name or key."),
    },
    ...writing,
    writes: { destructive: true, idempotent: true },
    run(call) {
      const list = listOfCall(call);
      const values = list.records.get(call.text("record_id")) ?? fail("record_not_found");
      Object.assign(values, cells(list, call.args.updated_columns));
      return `Updated the record ${call.text("record_id")}.`;
    },
  },
];
