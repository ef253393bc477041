import { consoleFigures } from "../console.ts";
import { NO_TARGET, table, under } from "../harness/report.ts";

export async function consolePages() {
  const rows = (await consoleFigures()).map(({ name, value, unit }) => [
    name,
    value,
    unit,
    ...(unit === "ms" ? under(value, 100) : NO_TARGET),
  ]);
  table("The console", ["What", "Figure", "Unit", "Target", ""], rows);
}
