/** Markup that is spelled with letters or digits, and so would interrupt a run. Every repetition is bounded. */
const MARKUP = new RegExp(
  [
    // A link's target, in Markdown and in Slack's own form, and the label of a reference or a footnote.
    /\]\((?:[^\s()[\]]|\([^\s()]{0,100}\)){1,1000}(?: "[^"\n]{0,100}")?\)|\]\[\w{1,30}\]|\[\^\w{1,30}\]/,
    /<[^\s<>|]{1,1000}\|/,
    // A tag, an entity, and an invisible character that was spelled out.
    /<\/?[A-Za-z][A-Za-z\d]{0,10}(?: [a-z-]{1,20}="[^"<>]{0,1000}"){0,5} ?\/?>|&#?\w{2,8};|<U\+[\w ]{4,40}>/,
    // A list's number, a ticked box, a code block's language and an emoji.
    /\n[ \t>]{0,16}\d{1,3}[.)](?=\s)|\[[xX]\](?![([])|```[\w+#-]{1,20}(?=\r?\n)|:[a-z+][\w+-]{1,40}:/,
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
export const withoutMarkup = (text: string): string => text.replace(MARKUP, blank);

/** A text as it is and, if it has markup, without. Words can be hidden in markup as well as parted by it. */
export function readingsOf(text: string): string[] {
  const plain = withoutMarkup(text);
  return plain === text ? [text] : [text, plain];
}
