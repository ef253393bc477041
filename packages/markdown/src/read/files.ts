import { inline, word } from "../text/untrusted.ts";
import { join, type Node, node, num, str } from "./shape.ts";
import type { SlackFile } from "./types.ts";

const KINDS = new Map([
  ["quip", "canvas"],
  ["canvas", "canvas"],
  ["list", "list"],
  ["snippet", "snippet"],
  ["email", "email"],
  ["post", "post"],
  ["tombstone", "deleted"],
  ["hidden_by_limit", "hidden by the workspace's plan"],
]);

const quoted = (text: string): string => text && JSON.stringify(inline(text));

/** One line, with the ID that `slack_read_file` takes. */
export function renderFile(file: SlackFile): string {
  return fileLine(node(file));
}

export function fileLine(file: Node): string {
  const name = str(file.name);
  const title = str(file.title);
  const mimetype = str(file.mimetype);
  const extensionTells = /\.\w{1,5}$/.test(name);
  const facts = [
    KINDS.get(str(file.mode)) ?? KINDS.get(str(file.filetype)) ?? (extensionTells ? "" : mediaType(mimetype)),
    size(num(file.size)),
    file.duration_ms ? `${Math.round(num(file.duration_ms) / 1000)} s` : "",
    file.file_access === "access_denied" || file.file_access === "file_not_found" ? "no access" : "",
    file.is_external || file.mode === "external" ? `at ${quoted(str(file.external_url ?? file.url_private))}` : "",
  ];
  const about = join(facts, ", ");
  const titled = title === name ? "" : quoted(title);
  return join(["file", word(str(file.id)), quoted(name), titled, about && `(${about})`], " ");
}

/** What Slack shows of a file without its being opened. */
export function filePreview(file: Node): string {
  const senders = Array.isArray(file.from) ? file.from.map((from) => str(node(from).original)) : [];
  const transcript = str(node(node(file.transcription).preview).content);
  return join([
    ...senders,
    str(file.subject),
    str(file.alt_txt),
    transcript,
    str(file.preview_plain_text ?? file.preview),
  ]);
}

const mediaType = (text: string): string => (/^[\w.+/-]*$/.test(text) ? text : quoted(text));

function size(bytes: number): string {
  // A smaller file is read in one result, so its size would tell a model nothing.
  if (bytes < 40 * 1024) return "";
  return bytes < 1024 ** 2 ? `${Math.round(bytes / 1024)} KB` : `${(bytes / 1024 ** 2).toFixed(1)} MB`;
}
