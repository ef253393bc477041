import { setImmediate as nextTurn } from "node:timers/promises";
import {
  ATTACHMENTS_NOTE,
  type Content,
  createFileReader,
  emailHeaders,
  FileError,
  type Image,
  lineRange,
  type Section,
} from "@belay/files";
import { inline } from "@belay/markdown";
import type { SlackFileInfo } from "@belay/slack";
import type { Call } from "../../calls/contract/call.ts";
import { masksSecrets } from "../../calls/results/mask.ts";
import { perCore } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { maskPart } from "../../policy/secrets/masks.ts";
import { isDocument, readDocument, withNames } from "./documents.ts";
import { attachmentsOf, fetchFile, isPostedEmail } from "./download.ts";
import { keyOf, recentOf } from "./recent.ts";

/** Other calls get a turn after so much text. */
const PIECE = 500_000;

async function maskedText(whole: string): Promise<string> {
  let text = "";
  for (let at = 0; at < whole.length; at += PIECE) {
    if (at > 0) await nextTurn();
    text += maskPart(whole, at, at + PIECE);
  }
  return text;
}

/** Masks a file before it is cut or searched, so that no page holds half a secret and `find` cannot test a guess. */
async function maskedContent(content: Content): Promise<Content> {
  const sections: Section[] = [];
  for (const section of content.sections) sections.push({ ...section, text: await maskedText(section.text) });
  return { ...content, sections };
}

export interface Loaded {
  content: Content;
  /** Makes images of scanned pages. That is slow, so it waits until they are to be shown. */
  renderScans(pages: number[]): Promise<Image[]>;
}

const readerOf = perCore(() => createFileReader());

function asProblem(error: unknown): never {
  throw error instanceof FileError ? new Problem(error.code, inline(error.message)) : error;
}

/** Slack keeps an email's headers with the file, whose content is only the body. */
function withHeaders(file: SlackFileInfo, { sections, notes }: Content): Content {
  const attachments = attachmentsOf(file).map(({ name }) => name);
  const headers = emailHeaders({ ...file, date: file.headers?.date, attachments });
  return {
    sections: sections.map(({ text }) => ({ text: `${headers}\n\n${text}` })),
    notes: attachments.length > 0 ? [...notes, ATTACHMENTS_NOTE] : notes,
  };
}

async function parseFile(call: Call, file: SlackFileInfo, part: string | undefined, render?: number[]) {
  const { note, ...source } = await fetchFile(call, file, part);
  const parsed = await readerOf(call.core).read(call.workspace.id, { ...source, render });
  const content = note ? { ...parsed, notes: [note, ...parsed.notes] } : parsed;
  return isPostedEmail(file) && part === undefined ? withHeaders(file, content) : content;
}

/** The whole of a file's content, or of one part of it. Call it only once the read has been allowed. */
export async function loadFile(
  call: Call,
  file: SlackFileInfo,
  part: string | undefined,
  later: boolean,
): Promise<Loaded> {
  const { contents } = recentOf(call.core);
  const masks = masksSecrets(call);
  const key = `${keyOf(call, file, part)}/${masks}`;
  const document = isDocument(file);
  // People edit a canvas or list as it is read, so only its later pages come from the copy.
  const content =
    (document && !later ? undefined : contents.get(key)) ??
    (await (document ? readDocument : parseFile)(call, file, part).then(
      (read) => (masks ? maskedContent(read) : read),
      asProblem,
    ));
  contents.set(key, content);
  const whole = document ? await withNames(call, content) : content;
  return {
    content: await lineRange(whole).catch(asProblem),
    async renderScans(pages) {
      const { sections } = await parseFile(call, file, part, pages).catch(asProblem);
      return sections.flatMap(({ image }) => image ?? []);
    },
  };
}
