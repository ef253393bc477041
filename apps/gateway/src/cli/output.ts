import { databaseIsDown, loggable, Problem } from "@belay/core";

/** What the operator is told of a fault. A database's own message is left out: it can carry a secret. */
export function explain(error: unknown): string {
  if (error instanceof Problem) return error.message;
  if (error instanceof Error && ["DatabaseProblem", "SlackError"].includes(error.name)) return error.message;
  if (error instanceof Error && "syscall" in error) return error.message;
  if (databaseIsDown(error)) return "The database went out of reach. Run this again when it is back.";
  return `An unexpected fault: ${JSON.stringify(loggable(error), null, 2)}`;
}

/** Names come from Slack and from members, and must not be able to drive the terminal. */
const printable = (text: string) => text.replace(/(?!\n)\p{Cc}/gu, " ");

export const JSON_OPTION = ["--json", "print JSON"] as const;
export type Output = { json?: boolean };

export function print(options: Output, data: unknown, text: string, write = console.log): void {
  write(options.json ? JSON.stringify(data, null, 2) : printable(text));
}

/** Rows in aligned columns. */
export function columns(rows: string[][]): string {
  const widths: number[] = [];
  for (const row of rows) for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i] ?? 0, cell.length);
  const aligned = (row: string[]) => row.map((cell, i) => cell.replaceAll("\n", " ").padEnd(widths[i] ?? 0));
  return rows.map((row) => aligned(row).join("  ").trimEnd()).join("\n");
}
