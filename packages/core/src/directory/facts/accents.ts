const MARKS = "[\u0300-\u036f]";
/** Letters that Unicode does not take apart, as people type them without the key. */
const TYPED_AS: Record<string, string> = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe" };
const ACCENT = new RegExp(`${MARKS}|[${Object.keys(TYPED_AS).join("")}]`, "g");
/** Latin, Greek and Cyrillic. In other scripts a mark makes another letter. */
const ACCENTED_BLOCKS = [
  [0xdf, 0x4ff],
  [0x1e00, 0x1fff],
] as const;

/** A folded name without its accents. */
export function unaccented(key: string): string {
  if (!/[^ -~]/.test(key)) return key;
  return key
    .normalize("NFD")
    .replace(ACCENT, (letter) => TYPED_AS[letter] ?? "")
    .normalize("NFC");
}

/** The accented letters that each plain spelling stands for. */
const variants = new Map<string, string>();
for (const [first, last] of ACCENTED_BLOCKS) {
  for (let code = first; code <= last; code++) {
    const letter = String.fromCodePoint(code);
    const plain = unaccented(letter);
    if (/^\p{Ll}$/u.test(letter) && plain !== letter) variants.set(plain, (variants.get(plain) ?? "") + letter);
  }
}

function letterPattern(letter: string): string {
  if (/\p{L}/u.test(letter)) return `[${letter}${variants.get(letter) ?? ""}]${MARKS}*`;
  return /[!-/:-@[-`{-~]/.test(letter) ? `\\${letter}` : letter;
}

/** A regular expression for PostgreSQL that finds an unaccented word however it is accented. */
export function accentedPattern(word: string): string {
  return word.replace(/ss|ae|oe|./gsu, (letters) => {
    const apart = [...letters].map(letterPattern);
    return apart.length > 1 ? `(?:${apart.join("")}|[${variants.get(letters)}])` : apart.join("");
  });
}
