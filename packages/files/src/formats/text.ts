import { isUtf8 } from "node:buffer";
import { stripVTControlCharacters } from "node:util";
import chardet from "chardet";
import iconv from "iconv-lite";
import { FileError } from "../error.ts";
import { linesContent } from "../select/lines.ts";
import type { Content, Source } from "../types.ts";

export function decode(bytes: Uint8Array): { text: string; notes: string[] } {
  // chardet takes English UTF-8 with a dash or an accent or two for windows-1252.
  const encoding = isUtf8(bytes) ? "UTF-8" : (chardet.detect(bytes) ?? "UTF-8");
  const text = iconv.decode(bytes, encoding);
  const notes = encoding === "UTF-8" ? [] : [`Read as ${encoding}`];
  if (text.includes("\uFFFD")) notes.push("Some characters could not be read, and show as \uFFFD");
  return { text, notes };
}

/** Text has next to no control characters but those that lay it out, and no private or unassigned ones. */
function isBinary(text: string): boolean {
  const start = text.slice(0, 8192);
  const controls = start.match(/(?![\t-\r])[\p{Cc}\p{Co}\p{Cn}]/gu)?.length ?? 0;
  return controls > 1 && controls > start.length / 50;
}

export function readText({ bytes, mimetype, part }: Source): Content {
  const { text, notes } = decode(bytes);
  const plain = stripVTControlCharacters(text);
  if (!mimetype?.startsWith("text/") && isBinary(plain)) {
    throw new FileError(
      "binary_file",
      "Belay reads text, images, PDF, xlsx, docx, pptx, eml, zip, tar and gz, and that file is none of them. " +
        "Open it in Slack, or ask for it in one of those forms.",
    );
  }
  return linesContent(plain, part, notes);
}
