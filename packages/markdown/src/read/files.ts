import { inline, word } from "../text/untrusted.ts";
import { join, list, type Node, node, num, str } from "./shape.ts";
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

export function fileLine(file: Node, note = ""): string {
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
    note,
  ];
  const about = join(facts, ", ");
  const titled = title === name ? "" : quoted(title);
  return join(["file", word(str(file.id)), quoted(name), titled, about && `(${about})`], " ");
}

/** What Slack shows of a file without its being opened. */
export function filePreview(file: Node): string {
  const transcript = str(node(node(file.transcription).preview).content);
  return join([
    header("From", file.from, mailbox),
    header("To", file.to, mailbox),
    header("Cc", file.cc, mailbox),
    file.subject ? `Subject: ${str(file.subject)}` : "",
    header("Attached", file.attachments, ({ filename }) => str(filename)),
    str(file.alt_txt),
    transcript,
    str(file.preview_plain_text ?? file.preview),
  ]);
}

/** Says that a preview is only the start. It goes in the file's line, where the preview cannot imitate it. */
export function previewNote(file: Node): string {
  const [lines, more] = [num(file.lines), num(file.lines_more)];
  if (!(more > 0 || file.preview_is_truncated || file.has_more || node(node(file.transcription).preview).has_more))
    return "";
  return `${more > 0 && lines > more ? `cut at ${lines - more} of ${lines} lines` : "cut"}: slack_read_file has the rest`;
}

function header(name: string, values: unknown, show: (value: Node) => string): string {
  const shown = join(
    list(values).map((value) => inline(show(node(value)))),
    ", ",
  );
  return shown && `${name}: ${shown}`;
}

const mailbox = ({ original, name, address }: Node): string =>
  str(original) || (name && address ? `${str(name)} <${str(address)}>` : str(address) || str(name));

const mediaType = (text: string): string => (/^[\w.+/-]*$/.test(text) ? text : quoted(text));

function size(bytes: number): string {
  // A smaller file is read in one result, so its size would tell a model nothing.
  if (bytes < 40 * 1024) return "";
  return bytes < 1024 ** 2 ? `${Math.round(bytes / 1024)} KB` : `${(bytes / 1024 ** 2).toFixed(1)} MB`;
}
