const LINE_BREAK = /\r\n|[\n\r\v\f\u0085\u2028\u2029]/;
// Controls, direction overrides and tag characters can hide or reorder text. Tags after a black flag spell a region.
const INVISIBLE =
  /(\u{1F3F4}[\u{E0061}-\u{E007A}]{4,6}\u{E007F})|[^\P{Cc}\t]|[\u202A-\u202E\u2066-\u2069\u{E0000}-\u{E007F}]/gu;

const lines = (text: string) =>
  text.split(LINE_BREAK).map((line) => line.replace(INVISIBLE, (_, flag?: string) => flag ?? "\uFFFD"));

/** Text from Slack on one line, in quotes that it cannot close. */
export function quote(text: string, limit = 200): string {
  return JSON.stringify(lines(text.length > limit ? `${text.slice(0, limit)}…` : text).join("\n"));
}

/** Text from Slack with every line marked, so that none can be mistaken for the tool's own. Blank lines are dropped. */
export function quoteBlock(text: string): string {
  return lines(text)
    .filter((line) => line.trim() !== "")
    .map((line) => `> ${line}`)
    .join("\n");
}
