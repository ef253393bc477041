/** Markup that is spelled with letters or digits, and so would interrupt a run. Every repetition is bounded. */
const MARKUP = new RegExp(
  [
    // A link's target, in Markdown and in Slack's own form, and the label of a reference or a footnote.
    /\]\((?:[^\s()[\]]|\([^\s()]{0,100}\)){1,1000}(?: "[^"\n]{0,100}")?\)|\]\[\w{1,30}\]|\[\^\w{1,30}\]/,
    /<[^\s<>|]{1,1000}\|/,
    // A tag, an entity, and an invisible character that was spelled out.
    /<\/?[A-Za-z][A-Za-z\d]{0,10}(?: [a-z-]{1,20}="[^"<>]{0,1000}"){0,5} ?\/?>|&#?\w{2,8};|<U\+[\w ]{4,40}>/,
    // A list's or a line's number, a ticked box, a code block's language and an emoji.
    /\n[ \t>]{0,16}\d{1,9}[.):-](?=\s)|\[[xX]\](?![([])|```[\w+#-]{1,20}(?=\r?\n)|:[a-z+][\w+-]{1,40}:/,
    // Escapes, as in JSON or a link.
    /\\u[\dA-Fa-f]{4}|\\[nrt]|%(?:[02][\dA-Fa-f]|3[A-Fa-f])/,
  ]
    .map((form) => form.source)
    .join("|"),
  "g",
);

function blank(markup: string): string {
  if (markup.startsWith("\\u"))
    return String.fromCharCode(Number.parseInt(markup.slice(2), 16)).padEnd(markup.length, "\u200B");
  return " ".repeat(markup.length);
}

/** A text with its markup blanked out. Everything else keeps its offset. */
const withoutMarkup = (text: string): string => text.replace(MARKUP, blank);

/** A text as it is and, if it has markup, without. Words can be hidden in markup as well as parted by it. */
export function readingsOf(text: string): string[] {
  const plain = withoutMarkup(text);
  return plain === text ? [text] : [text, plain];
}

/** Where the eighth word from an offset ends, going one way. Counting only ASCII words errs towards going too far. */
function eightWordsFrom(text: string, from: number, step: 1 | -1, limit: number): number {
  let inWord = false;
  for (let at = from, words = 0; step * at < step * limit; at += step) {
    const code = text.charCodeAt(at);
    if (code > 32) inWord ||= (code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 122);
    else if (inWord && ++words === 8) return at;
    else inWord = false;
  }
  return limit;
}

/** The stretches of a text whose runs are different without its markup, with that blanked out. */
export function aroundMarkup(text: string): string {
  const spans: [start: number, end: number][] = [];
  const plain = text.replace(MARKUP, (markup, start: number) => {
    spans.push([start, start + markup.length]);
    return blank(markup);
  });
  let around = "";
  let taken = 0;
  for (const [index, [start, end]] of spans.entries()) {
    const from = eightWordsFrom(plain, start, -1, taken);
    taken = eightWordsFrom(plain, end, 1, spans[index + 1]?.[0] ?? plain.length);
    around += plain.slice(from, taken);
  }
  return around;
}
