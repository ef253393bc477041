export const INDENT = "  ";

/** Starts with anything but a letter, Markdown or a short number, so it may resemble "[", "+" or a ts. */
const MISREADABLE_LINE = /\n(?![a-z\s*`>|#(}-]|\d{1,3}[. ]|$)/i;
const NOT_PLAIN = /[^\t\n -~]/;
const NOT_ONE_PLAIN_LINE = /[^ -~]/;
// England, Scotland and Wales are the only emoji that are spelled with tag characters.
const TAG_FLAG =
  /\u{1F3F4}\u{E0067}\u{E0062}(?:\u{E0065}\u{E006E}\u{E0067}|\u{E0073}\u{E0063}\u{E0074}|\u{E0077}\u{E006C}\u{E0073})\u{E007F}/u;
const UNSEEN = /(?:(?![\t\n]|\r\n)[\p{Cc}\p{DI}\p{Zl}\p{Zp}\uFFF9-\uFFFB])/u.source;
/** A run of four or more may have single spaces in it, as the bars of polls do. */
const INVISIBLE = new RegExp(`(${TAG_FLAG.source})|${UNSEEN}(?:(?: ?${UNSEEN}){3,9999}|${UNSEEN}{0,2})`, "gu");
const JOINER = /^(?:\p{Variation_Selector}?\p{Join_Control}|\p{Variation_Selector}|[\u200E\u200F\u061C\u180E])$/u;
// Modifier letters are left out, since some look like a colon.
const PLAIN_NAME = /^[\p{Lu}\p{Ll}\p{Lo}][\p{Lu}\p{Ll}\p{Lo}\p{Mn}\d ._'-]*$/u;

/** Spells out characters that hide text, reorder it or break a line unseen, as `<U+202E>`. A long run is noted once. */
export function reveal(text: string): string {
  if (!NOT_PLAIN.test(text)) return text;
  return text.replace(INVISIBLE, (run: string, flag: string | undefined, at: number) => {
    // Scripts and emoji need a joiner here and there. A run of them, or one amid ASCII, carries hidden data.
    const besideScript = text.charCodeAt(at - 1) > 127 || text.charCodeAt(at + run.length) > 127;
    return flag || (besideScript && JOINER.test(run)) ? run : spell([...run.replaceAll(" ", "")]);
  });
}

const codeOf = (character = ""): string => `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;

function spell(run: string[]): string {
  if (run.length < 4) return run.map((character) => `<${codeOf(character)}>`).join("");
  const alike = run.every((character) => character === run[0]);
  return alike ? `<${codeOf(run[0])} x${run.length}>` : `<${codeOf(run[0])} and ${run.length - 1} more invisible>`;
}

/** Indents every line, so that none can pass for a header or for Belay's words. */
export function quote(text: string): string {
  return INDENT + reveal(text).replaceAll("\n", `\n${INDENT}`);
}

/**
 * As `quote`, for text whose first line follows a header. One space costs no token and two cost one a line,
 * so the plainer indent is kept for text with a line that could be misread.
 */
export function hang(text: string): string {
  if (!NOT_ONE_PLAIN_LINE.test(text)) return text;
  const shown = reveal(text);
  return shown.replaceAll("\n", MISREADABLE_LINE.test(shown) ? `\n${INDENT}` : "\n ");
}

export function inline(text: string): string {
  return NOT_ONE_PLAIN_LINE.test(text) ? reveal(text.replace(/[\t\r\n]+/g, " ")) : text;
}

/** A name within a header. One that could imitate a time, a mark or the header's end goes in quotes. */
export function label(text: string): string {
  const line = inline(text);
  return PLAIN_NAME.test(line) ? line : JSON.stringify(line);
}

/** A conversation within a header: "#general" or "@sam" as it is, anything else in quotes. */
export function place(text: string): string {
  return /^[#@][\w.-]+$/.test(text) ? text : JSON.stringify(inline(text));
}

/** An ID, a ts or an emoji's name within a header. */
export function word(text: string): string {
  return /^[\w.+'-]+$/.test(text) ? text : label(text);
}
