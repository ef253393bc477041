/** Cells with tabs between them, on one line. A cell that holds a tab or a line break is in JSON quotes. */
export function rowText(cells: unknown[]): string {
  const texts = Array.from(cells, (cell) => String(cell ?? ""));
  return texts
    .map((text) => (/[\t\r\n]/.test(text) ? JSON.stringify(text) : text))
    .join("\t")
    .trimEnd();
}
