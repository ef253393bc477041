import { distance } from "fastest-levenshtein";
import { unaccented } from "./accents.ts";

/** Slack's names end at 80 characters, so nothing longer needs to match. */
const LONGEST = 100;
const ALPHABET = "abcdefghijklmnopqrstuvwxyz0123456789-_.";
const PLAIN = /^[a-z\d][a-z\d._-]{0,99}$/;

/** A name as it is matched: without its sign, case, Unicode form or invisible characters, and with `-` for spaces. */
export function fold(name: string): string {
  if (PLAIN.test(name)) return name;
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/[\p{Cc}\p{Cs}\p{DI}]/gu, "")
    .replace(/^[ #@]+/, "")
    .trimEnd()
    .replace(/ +/g, "-")
    .replaceAll("’", "'")
    .slice(0, LONGEST)
    .replace(/\p{Cs}$/u, "");
}

/** Every spelling one typo away, so that an index can find the likeliest typos in a list of any size. */
export function typosOf(key: string): string[] {
  const letters = [...key];
  const typos = new Set<string>();
  for (let at = 0; at <= letters.length; at++) {
    const before = letters.slice(0, at).join("");
    const [here = "", next = ""] = letters.slice(at);
    const after = letters.slice(at + 2).join("");
    typos.add(before + next + after).add(before + next + here + after);
    for (const letter of ALPHABET) typos.add(before + letter + next + after).add(before + letter + here + next + after);
  }
  return [...typos];
}

/** The words of a name or a query, folded and without accents. */
export const wordsOf = (name: string): string[] => unaccented(fold(name)).split(/[-,@]/).filter(Boolean);

/** Whether each word is part of one of these folded names. */
export function hasWords(keys: string[], words: string[]): boolean {
  return words.every((word) => keys.some((key) => unaccented(key).includes(word)));
}

/** Whether one of these names is the typed one, but for accents and the order of words. */
export function isSameName(typed: string, names: string[]): boolean {
  const sorted = (name: string) => wordsOf(name).sort().join();
  const wanted = sorted(typed);
  return wanted !== "" && names.some((name) => sorted(name) === wanted);
}

/** How far a name is from what was typed, or nothing when it is too far to suggest. */
function gap(typed: string, name: string): number | undefined {
  const allowed = typed.length < 4 ? 1 : typed.length < 12 ? 2 : 3;
  const extra = name.length - typed.length;
  const edits = Math.abs(extra) <= allowed ? distance(typed, name) : Number.POSITIVE_INFINITY;
  if (edits <= 1) return edits;
  if (edits === 2 && [...typed].sort().join() === [...name].sort().join()) return 1.2;
  if (typed.length > 1 && name.includes(typed)) return (name.startsWith(typed) ? 1.4 : 1.7) + extra / 1000;
  return edits <= allowed ? edits : undefined;
}

/** The items whose names come near a folded name, nearest first. */
export function nearest<Item>(key: string, items: Iterable<Item>, keysOf: (item: Item) => string[]): Item[] {
  const typed = unaccented(key);
  const near: { item: Item; score: number }[] = [];
  for (const item of items) {
    const gaps = keysOf(item).flatMap((name) => gap(typed, unaccented(name)) ?? []);
    if (gaps.length > 0) near.push({ item, score: Math.min(...gaps) });
  }
  return near.sort((a, b) => a.score - b.score).map(({ item }) => item);
}
