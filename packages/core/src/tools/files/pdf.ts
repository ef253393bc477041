import { Problem } from "../../problem.ts";

/** The text of a PDF's pages from `first` on. It parses a page at a time, so a caller that has enough pays no more. */
export async function* pdfPages(
  bytes: Buffer,
  first: number,
): AsyncGenerator<{ page: number; pages: number; text: string }> {
  const { extractText, getDocumentProxy } = await import("unpdf");
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch(() => {
    throw new Problem(
      "bad_pdf",
      "That PDF is damaged or needs a password, so its text cannot be read. Open it in Slack.",
    );
  });
  try {
    for (let page = first; page <= pdf.numPages; page++) {
      const { text } = await extractText(pdf, { pages: [page], mergePages: false });
      yield { page, pages: pdf.numPages, text: text.join("\n") };
    }
  } finally {
    await pdf.loadingTask.destroy();
  }
}
