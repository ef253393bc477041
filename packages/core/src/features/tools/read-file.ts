import { isUtf8 } from "node:buffer";
import { estimateTokens, inline, quote, renderFile, slice } from "@belay/markdown";
import { SlackError, type SlackFileInfo } from "@belay/slack";
import { z } from "zod";
import { readTool, say } from "../../calls/contract/tool.ts";
import { as, badCursor, cursor, moreLine, word } from "../../calls/conversations/fields.ts";
import { RESULT_TOKENS } from "../../calls/conversations/show-messages.ts";
import type { Core } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { pdfPages } from "../files/pdf.ts";
import { fileIdOf, fileInfo } from "../files/shares.ts";
import { textPart } from "../files/text.ts";

const MB = 1024 * 1024;
const FILE_MB = 10;
/** As base64 this is 5 MB, the most that models take. */
const IMAGE_MB = 3.75;
const IMAGES = ["image/png", "image/jpeg", "image/gif", "image/webp"];

const isImage = (file: SlackFileInfo) => IMAGES.includes(file.mimetype ?? "");

export const readFileTool = readTool({
  name: "slack_read_file",
  title: "Read a file",
  description: `Read a file by ID or link: text, an image, or a PDF's text. Max ${FILE_MB} MB.`,
  input: z.object({ file: word, cursor, as }),
  identities: ["bot", "me"],
  scopes: ["files:read"],
  async resolve(call, args) {
    const [, page, offset] = /^(\d{1,6})\+(\d{1,10})$/.exec(args.cursor ?? "1+0") ?? [];
    if (!Number(page)) throw badCursor();
    return { ...(await fileInfo(call, fileIdOf("file", args.file))), page: Number(page), offset: Number(offset) };
  },
  reach: ({ conversations }) => ({ conversations, reach: conversations.length > 0 ? "any" : "unknown" }),
  async run(call, { file }) {
    const url = file.url_private_download ?? file.url_private;
    if (file.is_external || !url) {
      throw new Problem(
        "external_file",
        `That file is not stored in Slack, so Belay does not fetch it: ${renderFile(file)}`,
      );
    }
    const limitMb = isImage(file) ? IMAGE_MB : FILE_MB;
    const tooLarge = new Problem(
      "too_large",
      `That file is over the limit of ${limitMb} MB for its kind. Open it in Slack.`,
    );
    if ((file.size ?? 0) > limitMb * MB) throw tooLarge;
    const bytes = await call.slack
      .with((context) => call.core.slack.files.download(context, url, { maxBytes: limitMb * MB }))
      .catch((error) => {
        throw error instanceof SlackError && error.code === "file_too_large" ? tooLarge : error;
      });
    return { items: [], bytes };
  },
  async render(call, { file, page, offset }, { bytes }) {
    const header = `[As ${call.identity}: ${renderFile(file)}]`;
    if (isImage(file)) {
      const image = { type: "image" as const, data: bytes.toString("base64"), mimeType: file.mimetype ?? "" };
      return { content: [...say(header).content, image] };
    }
    if (file.mimetype === "application/pdf") return say(header, ...(await pdfText(call.core, bytes, page, offset)));
    if (!file.mimetype?.startsWith("text/") && !isUtf8(bytes)) {
      const kind = inline(file.mimetype ?? "unknown");
      throw new Problem(
        "binary_file",
        `Belay reads text, images and PDFs, and that file is ${kind}. Open it in Slack.`,
      );
    }
    const part = textPart(bytes, page);
    const { text, next } = slice(quote(part.text), offset, RESULT_TOKENS);
    return say(
      header,
      text,
      moreLine(next !== undefined ? `${page}+${next}` : part.last ? undefined : `${page + 1}+0`),
    );
  },
});

async function pdfText(core: Core, bytes: Buffer, first: number, offset: number): Promise<(string | undefined)[]> {
  const { pages, texts } = await pdfPages(core, bytes, first, offset + RESULT_TOKENS * 5);
  const lines: (string | undefined)[] = [];
  let left = RESULT_TOKENS;
  let page = first;
  for (const text of texts) {
    if (left < 200) break;
    const part = slice(quote(text), page === first ? offset : 0, left);
    const empty = text.trim() === "" ? ": no text; it may be a scan" : "";
    lines.push(`[Page ${page} of ${pages}${empty}]`, empty ? undefined : part.text);
    if (part.next !== undefined) return [...lines, moreLine(`${page}+${part.next}`)];
    left -= estimateTokens(part.text) + 20;
    page++;
  }
  return [...lines, moreLine(page <= pages ? `${page}+0` : undefined)];
}
