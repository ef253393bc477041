import { isUtf8 } from "node:buffer";
import { formatOf } from "../format.ts";
import { MB } from "../limits.ts";
import { linesContent } from "../select/lines.ts";
import type { Content, Source } from "../types.ts";
import { readImage } from "./image.ts";

const CONTROL = /[^\t\n\r -~\u00A0-\uFFFC]/;

/** An image, or short UTF-8 with no control codes, needs no parser, and takes less time than starting one would. */
export function readPlain(source: Source): Content | undefined {
  const format = formatOf(source);
  if (format === "image") return readImage(source);
  if (format !== "text" || source.bytes.length > MB || !isUtf8(source.bytes)) return undefined;
  const text = new TextDecoder().decode(source.bytes);
  return CONTROL.test(text) ? undefined : linesContent(text, source.part);
}
