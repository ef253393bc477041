const BLANK = "#";
const LINK = /https?:\/\/[^\s)]+/g;
const UUID = /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/g;
/** What Kubernetes adds to a pod's name. Its last part often has no digit. */
const POD_SUFFIX = /-(?=[a-z]{0,9}\d)[a-z\d]{8,10}-[a-z\d]{5}\b/g;
const HASH = /^[\da-f]{7,}$/;
/** Such as `web12` or `p99`, whose letters tell it from others. */
const NUMBERED = /^([a-z]+)\d+$/;

function blanked(word: string): string {
  if (HASH.test(word)) return BLANK;
  return /\d/.test(word) ? (NUMBERED.exec(word)?.[1] ?? "") + BLANK : word;
}

/** What like messages have in common: their text in lower case, with its numbers, IDs and links blanked. */
export const patternOf = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(LINK, BLANK)
    .replace(UUID, BLANK)
    .replace(POD_SUFFIX, BLANK)
    // Slack's IDs of files and channels can end in their only digits.
    .replace(/\b[a-z]0[a-z\d]{7,}\b/g, BLANK)
    .replace(/[a-z\d]+/g, blanked)
    .replace(/\s+/g, " ")
    // A date, an address or a fraction is one number.
    .replace(/[-+]?#(?:[-+.,:/ ]?#)*/g, BLANK)
    .trim();
