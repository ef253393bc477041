import { DomUtils, parseDocument } from "htmlparser2";
import readXlsxFile from "read-excel-file/node";
import { counted, listed, pick, quoted } from "../select/part.ts";
import type { Content, Section, Source } from "../types.ts";
import { elements, openOffice } from "./office.ts";
import { rowText } from "./row.ts";

/** Excel's day 0. A time of day, or a length of time, is stored as a date just after it. */
const DAY_ZERO = Date.UTC(1899, 11, 30);
const FIRST_DATE = Date.UTC(1901, 0, 1);
/** A cell that holds an error, or a formula that was never calculated. The library gives both as empty. */
const CELL_WITHOUT_VALUE =
  /<c r="([A-Z]{1,3})(\d+)"(?![^<>]*t="str")[^<>]*>(?:<f[^<>]*\/>|<f[^<>]*>([^<>]*)<\/f>)?(?:<v>(#[^<>]*)<\/v>|(?<=f>|\/>)(?:<v ?\/>|<v><\/v>)?)<\/c>/g;
const WORKBOOK = "xl/workbook.xml";

function dateText(date: Date): string {
  const ms = Math.round(date.getTime() / 1000) * 1000;
  const iso = new Date(ms).toISOString().slice(0, 19);
  if (ms < DAY_ZERO || ms >= FIRST_DATE) return iso.replace("T00:00:00", "");
  return String(Math.floor((ms - DAY_ZERO) / 3_600_000)).padStart(2, "0") + iso.slice(13);
}

function shown(cell: unknown): unknown {
  if (cell instanceof Date) return dateText(cell);
  // Excel shows 15 digits, which hides the error of binary fractions.
  if (typeof cell === "number" && !Number.isInteger(cell)) return String(Number(cell.toPrecision(15)));
  return cell;
}

function markCellsWithoutValue(rows: unknown[][], xml: string): void {
  for (const [, letters = "", number, formula = "…", error] of xml.matchAll(CELL_WITHOUT_VALUE)) {
    const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
    const row = rows[Number(number) - 1] ?? [];
    row[column - 1] = error ?? `=${DomUtils.textContent(parseDocument(formula))} (not calculated)`;
    rows[Number(number) - 1] = row;
  }
}

/** Each sheet as tab-separated lines, so that a line's number is its row's. */
export async function readWorkbook({ bytes, part }: Source): Promise<Content> {
  const office = await openOffice(bytes);
  const files = await office.relations(WORKBOOK);
  const entries = elements(await office.xml(WORKBOOK), "sheet").map(({ attribs }) => attribs);
  // A sheet that is only a chart has no data.
  const all = (await readXlsxFile(Buffer.from(bytes))).map(({ sheet, data = [] }) => ({ name: sheet, rows: data }));

  const sections: Section[] = [];
  for (const { name, rows } of part === undefined ? all : [pick(all, part, "sheet").item]) {
    const entry = entries.find((each) => each.name === name);
    markCellsWithoutValue(rows, await office.text(files.get(entry?.["r:id"] ?? "") ?? ""));
    sections.push({
      label: `Sheet ${quoted(name)}, ${counted(rows.length, "row")}${/hidden/i.test(entry?.state ?? "") ? ", hidden" : ""}`,
      text: rows.map((row) => rowText(row.map(shown))).join("\n"),
    });
  }
  const notes = [...office.notes];
  if (office.names.some((name) => /comments?\d*\.xml$/i.test(name))) notes.push("Comments on cells are left out");
  if (all.length > 1) notes.push(`Sheets, which "part" takes: ${listed(all.map(({ name }) => name))}`);
  return { sections, notes };
}
