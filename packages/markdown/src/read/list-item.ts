import { join, list, type Node, node, str } from "./shape.ts";
import { person } from "./spans.ts";
import type { Page } from "./types.ts";

export const fieldsOf = (item: unknown): Node[] => list(node(node(item).record).fields).map(node);

/** An item of a Slack list, as its link's preview holds it: a line for each field that is filled in. */
export function listItem(item: Node, page: Page): string {
  const columns = new Map(list(item.schema).map((each) => [node(each).key, column(node(each))]));
  const lines = fieldsOf(item).map((field) => {
    const { name, labels } = columns.get(field.key) ?? {};
    const people = list(field.user).map((id) => person(str(id), page));
    const chosen = list(field.select).map((value) => labels?.get(value) || str(value));
    const plain = typeof field.value === "boolean" ? (field.value ? "yes" : "no") : str(field.value);
    const value = join([...people, ...chosen], ", ") || str(field.text) || plain;
    return value && `${name || str(field.key)}: ${value}`;
  });
  return join(lines);
}

function column({ name, options }: Node) {
  const choices = list(node(options).choices).map(node);
  return { name: str(name), labels: new Map(choices.map(({ value, label }) => [value, str(label)])) };
}
