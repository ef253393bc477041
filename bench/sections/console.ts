import { consoleFigures } from "../console.ts";
import { NO_TARGET, table, under } from "../harness/report.ts";
import type { Run } from "../harness/run.ts";

export async function consolePages(run: Run) {
  const rows = (await consoleFigures(run)).map(({ name, value, unit }) => [
    name,
    value,
    unit,
    ...(unit === "ms" ? under(value, 100) : NO_TARGET),
  ]);
  table("The console", ["What", "Figure", "Unit", "Target", ""], rows);
}
