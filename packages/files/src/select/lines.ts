import { setImmediate } from "node:timers/promises";
import type { Content, Section } from "../types.ts";
import { counted, rangeOf } from "./part.ts";

/** On the gateway's thread, other calls get a turn after this much text has been gone through. */
export const TURN_CHARACTERS = 1_000_000;

/** Where the line that starts at `start` ends. */
export function lineEnd(text: string, start: number): number {
  const end = text.indexOf("\n", start);
  return end < 0 ? text.length : end;
}

function countBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** Text with one kind of line end, and none after its last line. */
export const withPlainLineEnds = (text: string) => text.replace(/\r\n?/g, "\n").replace(/\n$/, "");

/** The content of a file that is only lines: all of them, or the range that `part` names. */
export function linesContent(whole: string, part: string | undefined, notes: string[] = []): Content {
  const text = withPlainLineEnds(whole);
  if (part === undefined) return { sections: [{ text }], notes };
  const count = text === "" ? 0 : countBreaks(text) + 1;
  const [first, last] = rangeOf(part, count, "line");
  let [start, end] = [0, -1];
  for (let line = 1; line <= last; line++) {
    if (line === first) start = end + 1;
    end = lineEnd(text, end + 1);
  }
  const label = `Lines ${first}-${last} of ${count}`;
  return { sections: [{ label, text: text.slice(start, end), firstLine: first }], notes };
}

/** The last `lines` lines, or as many of them as `characters` hold. */
export async function tail(content: Content, lines: number, characters: number): Promise<Content> {
  const sections: Section[] = [];
  let [linesLeft, room, lost] = [lines, characters, false];
  for (const section of content.sections.toReversed()) {
    if (linesLeft <= 0 || lost) break;
    const end = section.text.slice(-room - 1);
    const cut = end.length > room;
    // What comes before the first line break of a cut text is only part of a line.
    const partial = cut && !end.includes("\n");
    const kept = (cut && !partial ? end.split("\n").slice(1) : end.split("\n")).slice(-linesLeft);
    const text = kept.join("\n").toWellFormed();
    let last = section.firstLine ?? 1;
    for (let at = 0; at < section.text.length; at += TURN_CHARACTERS) {
      last += await setImmediate(countBreaks(section.text.slice(at, at + TURN_CHARACTERS)));
    }
    const range = partial ? `the end of line ${last}` : `lines ${last - kept.length + 1}-${last}`;
    const label = section.text === "" ? section.label : `${section.label ?? "The end"}: ${range}`;
    sections.unshift({ ...section, label, text });
    linesLeft -= kept.length;
    [room, lost] = [room - text.length, cut];
  }
  const short = linesLeft > 0 && lost;
  const notes = short ? [`Cut to the ${counted(lines - linesLeft, "line")} that one result holds`] : [];
  return { sections, notes: [...content.notes, ...notes] };
}
