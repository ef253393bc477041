// Text as the leak guard compares it: its letters and digits alone, without case, width or accents.

export interface Letters {
  count: number;
  codes: Uint16Array;
  /** Where each stands in the text. */
  offsets: Int32Array;
  /** What starts at each: `WORD`, `CHARACTER`, or 0 within a word. */
  weights: Uint8Array;
}

/** A run is eight words, or 16 characters of a script that has no spaces. */
export const RUN_WEIGHT = 16;
const WORD = 2;
const CHARACTER = 1;

/** One `JOINS` between letters leaves them one word, as in "don't", "follow-up", "1.5" or a path. */
const [BREAKS, JOINS, JOINS_IN_LINK, INVISIBLE, LETTER, UNSPACED] = [0, 1, 2, 3, 4, 5];

const UNSPACED_SCRIPT =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}\p{sc=Yi}\p{sc=Javanese}\p{sc=Balinese}\p{sc=Tai_Tham}\p{sc=New_Tai_Lue}\p{sc=Tai_Le}]/u;
const ACCENT_OR_INVISIBLE = /\p{DI}|[\u0300-\u036F]|[\u20D0-\u20FF]/gu;

function classify(character: string): { kind: number; folded: string } {
  if (/[-'’./:@_]/.test(character)) return { kind: JOINS, folded: "" };
  if (/[?&=#%+~]/.test(character)) return { kind: JOINS_IN_LINK, folded: "" };
  // Through upper case, so that "ß" is "ss" and a final sigma is a sigma.
  const cased = character.normalize("NFKD").toLowerCase().toUpperCase().toLowerCase();
  const visible = cased.replace(ACCENT_OR_INVISIBLE, "");
  const folded = visible.replace(/[^\p{L}\p{N}\p{M}]/gu, "");
  if (!folded) return { kind: visible ? BREAKS : INVISIBLE, folded };
  return { kind: UNSPACED_SCRIPT.test(character) ? UNSPACED : LETTER, folded };
}

const ASCII_KINDS = Uint8Array.from({ length: 128 }, (_, code) => classify(String.fromCharCode(code)).kind);
const known = new Map<number, ReturnType<typeof classify>>();
const KNOWN_AT_MOST = 70_000;

function classified(point: number) {
  let found = known.get(point);
  if (!found) {
    if (known.size >= KNOWN_AT_MOST) known.clear();
    found = classify(String.fromCodePoint(point));
    known.set(point, found);
  }
  return found;
}

function withRoom(size: number, old?: Letters): Letters {
  const buffer = new ArrayBuffer(7 * size);
  const offsets = new Int32Array(buffer, 0, size);
  const codes = new Uint16Array(buffer, 4 * size, size);
  const weights = new Uint8Array(buffer, 6 * size, size);
  if (old) {
    codes.set(old.codes);
    offsets.set(old.offsets);
    weights.set(old.weights);
  }
  return { count: 0, codes, offsets, weights };
}

export function lettersOf(text: string): Letters {
  let letters = withRoom(text.length);
  let { codes, offsets, weights } = letters;
  let count = 0;
  /** The marks since the last letter. At 2 the word has ended. */
  let gap = 2;
  let inLink = false;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    // The fast path, since most of any text is lower-case ASCII.
    if (code >= 97 && code <= 122) {
      weights[count] = gap > 1 ? WORD : 0;
      offsets[count] = at;
      codes[count++] = code;
      gap = 0;
      continue;
    }
    const other = code < 128 ? undefined : classified(text.codePointAt(at) as number);
    const kind = other ? other.kind : (ASCII_KINDS[code] as number);
    if (kind >= LETTER) {
      const weight = kind === UNSPACED ? CHARACTER : gap > 1 ? WORD : 0;
      if (other && count + other.folded.length + text.length - at > codes.length) {
        letters = withRoom(2 * codes.length + other.folded.length, letters);
        ({ codes, offsets, weights } = letters);
      }
      weights[count] = weight;
      if (other) {
        for (let index = 0; index < other.folded.length; index++) {
          offsets[count] = at;
          codes[count++] = other.folded.charCodeAt(index);
        }
      } else {
        offsets[count] = at;
        // Lower case for a letter, and no change for a digit.
        codes[count++] = code | 32;
      }
      gap = kind === UNSPACED ? 2 : 0;
    } else if (kind === BREAKS) {
      gap = 2;
      inLink = false;
    } else if (kind !== INVISIBLE && !inLink) {
      inLink = code === 58 && text.startsWith("//", at + 1);
      if (!inLink) gap += kind === JOINS ? 1 : 2;
    }
    if (other && (text.codePointAt(at) as number) > 0xffff) at++;
  }
  return { ...letters, count };
}
