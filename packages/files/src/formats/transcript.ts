import { formatTimestamp, parseSync } from "subtitle";
import { linesContent } from "../select/lines.ts";
import type { Content, Source } from "../types.ts";

/** WebVTT, as a line for each cue with the time at which it starts. */
export function readTranscript({ bytes, part }: Source): Content {
  const cues = parseSync(new TextDecoder().decode(bytes)).flatMap((node) => (node.type === "cue" ? node.data : []));
  const lines = cues.map(({ start, text }) => {
    const words = text.replace(/<v ([^<>]+)>/g, "$1: ").replaceAll("</v>", "");
    return `${formatTimestamp(start).replace(/^00:|,\d+$/g, "")} ${words.replace(/^- /, "").replaceAll("\n", " ")}`;
  });
  return linesContent(lines.join("\n"), part);
}
