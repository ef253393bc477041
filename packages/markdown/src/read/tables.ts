import type { Child } from "./rich-text.ts";
import { aside, join, list, type Node, node, str } from "./shape.ts";

export function table(block: Node, child: Child): string {
  const cell = (value: unknown): string => child(value).trim().replaceAll("|", "\\|").replaceAll("\n", "<br>");
  const rows = list(block.rows).map((row) => `|${list(row).map(cell).join("|")}|`);
  if (rows.length > 1) rows.splice(1, 0, `|${"-|".repeat(list(list(block.rows)[0]).length)}`);
  return join([child(block.caption), ...rows]);
}

export function chart(block: Node): string {
  const { type, segments, series, axis_config } = node(block.chart);
  const axes = join([str(node(axis_config).y_label), str(node(axis_config).x_label)], " by ");
  const points = (values: unknown): string =>
    list(values)
      .map((point) => `${str(node(point).label)}=${str(node(point).value)}`)
      .join(", ");
  return join([
    aside(`${str(type)} chart`, join([str(block.title), axes], "; ")),
    points(segments),
    ...list(series).map((line) => `${str(node(line).name)}: ${points(node(line).data)}`),
  ]);
}
