/** Where a spreadsheet would see a formula begin. In some locales it also divides cells at a semicolon. */
const FORMULA = /(?<=^|[;\t\r\n])(?=[\s"]{0,200}[=+\-@＝＋－＠])/g;
/** What it would turn into a number, a date or a truth value. */
const VALUE = /^(?:[\s.,:/%$€£()e+-]*\d[\d\s.,:/%$€£()e+-]*|true|false)$/i;

function cell(value: string | number | null): string {
  if (typeof value !== "string") return String(value ?? "");
  const text = value.replace(FORMULA, "'");
  return `"${text.length < 40 && VALUE.test(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

/** A line whose strings stay text when a spreadsheet opens it. */
export const csvLine = (values: (string | number | null)[]) => `${values.map(cell).join(",")}\r\n`;
