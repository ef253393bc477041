// A fingerprint stands for the letters of one run of words. Spaces are no part of it, so a write is searched at every
// letter. To keep that cheap, a run is cut down to one of 32 lengths, and its fingerprint tells which, and how it opens.
//
//   first 32 bits: a hash of the run
//   second 32 bits: 16 of a hash of its opening, 11 more of a hash of the run, and 5 for its length
import { type Letters, lettersOf, RUN_WEIGHT } from "./letters.ts";
import { aroundMarkup, readingsOf } from "./markup.ts";

/** Eight words have at least so many letters. */
const OPENING = 8;
const LENGTHS = [
  ...Array.from({ length: 21 }, (_, index) => OPENING + 2 * index),
  ...[52, 56, 60, 66, 72, 80, 90, 104, 120, 140, 160],
];
const LONGEST = 160;
/** By a run's number of letters, the index of the longest length that it fills. */
const SIZES = Uint8Array.from({ length: LONGEST + 1 }, (_, letters) => LENGTHS.findLastIndex((one) => one <= letters));

/** Two polynomial hashes, each as the powers of its secret base. */
export type HashKey = [Int32Array, Int32Array];

export function hashKey(secret: Buffer): HashKey {
  const powersOf = (bits: number) => {
    // A base of this form has the longest cycle there is modulo 2^32.
    const base = (bits & ~7) | 5;
    const powers = new Int32Array(LONGEST + 1).fill(1);
    for (let n = 1; n <= LONGEST; n++) powers[n] = Math.imul(powers[n - 1] as number, base);
    return powers;
  };
  return [powersOf(secret.readInt32LE(0)), powersOf(secret.readInt32LE(4))];
}

/** The rolling hash of some letters, which gives that of any stretch of them in one step. */
class RollingHash {
  readonly #powers: Int32Array;
  readonly #sums: Int32Array;

  constructor(powers: Int32Array, { codes, count }: Letters) {
    const base = powers[1] as number;
    const sums = new Int32Array(count + 1);
    for (let at = 0, sum = 0; at < count; at++) {
      sum = Math.imul(sum + (codes[at] as number), base);
      sums[at + 1] = sum;
    }
    this.#powers = powers;
    this.#sums = sums;
  }

  of(start: number, length: number): number {
    const before = Math.imul(this.#sums[start] as number, this.#powers[length] as number);
    return ((this.#sums[start + length] as number) - before) | 0;
  }
}

const secondHalf = (hash: RollingHash, start: number, size: number) =>
  (hash.of(start, OPENING) & ~0xffff) | ((hash.of(start, LENGTHS[size] as number) >>> 21) << 5) | size;

/** The fingerprints of a text's runs, as pairs of numbers. */
export function fingerprintsOf(key: HashKey, text: string): Int32Array {
  const whole = runsOf(key, lettersOf(text));
  const around = aroundMarkup(text);
  if (!around) return whole;
  const more = runsOf(key, lettersOf(around));
  const pairs = new Int32Array(whole.length + more.length);
  pairs.set(whole);
  pairs.set(more, whole.length);
  return pairs;
}

function runsOf(key: HashKey, letters: Letters): Int32Array {
  const { count, weights } = letters;
  const starts = new Int32Array(count + 1);
  let units = 0;
  // Without a branch, since where a word starts cannot be predicted.
  for (let at = 0; at < count; at++) {
    starts[units] = at;
    units += ((weights[at] as number) + 1) >> 1;
  }
  starts[units] = count;
  const [first, second] = [new RollingHash(key[0], letters), new RollingHash(key[1], letters)];
  const pairs = new Int32Array(2 * units);
  let size = 0;
  for (let unit = 0, end = 0, weight = 0; unit < units; unit++) {
    while (end < units && weight < RUN_WEIGHT) weight += weights[starts[end++] as number] as number;
    if (weight < RUN_WEIGHT) break;
    const start = starts[unit] as number;
    weight -= weights[start] as number;
    const fitted = SIZES[Math.min((starts[end] as number) - start, LONGEST)] as number;
    pairs[size++] = first.of(start, LENGTHS[fitted] as number);
    pairs[size++] = secondHalf(second, start, fitted);
  }
  return pairs.subarray(0, size);
}

/** Keeps the fingerprints whose opening is somewhere in the texts. For a message that is a small share of a large store. */
export function narrowedTo(key: HashKey, texts: string[]): (pairs: Int32Array) => Int32Array {
  const openings = new Uint8Array(1 << 16);
  for (const letters of texts.flatMap(readingsOf).map(lettersOf)) {
    const hash = new RollingHash(key[1], letters);
    for (let start = 0; start + OPENING <= letters.count; start++) openings[hash.of(start, OPENING) >>> 16] = 1;
  }
  return (pairs) => {
    const kept: number[] = [];
    for (let at = 0; at < pairs.length; at += 2) {
      const second = pairs[at + 1] as number;
      if (openings[second >>> 16]) kept.push(pairs[at] as number, second);
    }
    return new Int32Array(kept);
  };
}

/** Lists of fingerprints in a hash table. */
export class FingerprintIndex {
  readonly #key: HashKey;
  /** By the hash of an opening, a bit for each length of run that has it. */
  readonly #sizes = new Int32Array(1 << 16);
  /** Three numbers a slot: a fingerprint, and one more than the group that it is in. */
  readonly #slots: Int32Array;
  readonly #shift: number;

  constructor(key: HashKey, groups: Int32Array[][]) {
    const count = groups.flat().reduce((sum, pairs) => sum + pairs.length / 2, 1);
    this.#key = key;
    this.#shift = Math.clz32(Math.ceil(count * 1.5));
    this.#slots = new Int32Array(3 << (32 - this.#shift));
    for (const [group, lists] of groups.entries()) for (const pairs of lists) this.#add(pairs, group + 1);
  }

  #add(pairs: Int32Array, group: number): void {
    const slots = this.#slots;
    for (let at = 0; at < pairs.length; at += 2) {
      const first = pairs[at] as number;
      const second = pairs[at + 1] as number;
      (this.#sizes[second >>> 16] as number) |= 1 << (second & 31);
      let slot = 3 * (first >>> this.#shift);
      while (
        slots[slot + 2] !== 0 &&
        (slots[slot] !== first || slots[slot + 1] !== second || slots[slot + 2] !== group)
      )
        slot = (slot + 3) % slots.length;
      slots[slot] = first;
      slots[slot + 1] = second;
      slots[slot + 2] = group;
    }
  }

  /** Reports each run in a text that has a fingerprint here: where it starts and ends, and the groups that have it. */
  search(text: string, found: (start: number, end: number, groups: number[]) => void): void {
    const slots = this.#slots;
    const letters = lettersOf(text);
    const { count, offsets } = letters;
    const [first, second] = [new RollingHash(this.#key[0], letters), new RollingHash(this.#key[1], letters)];
    for (let start = 0; start + OPENING <= count; start++) {
      for (let sizes = this.#sizes[second.of(start, OPENING) >>> 16] as number; sizes !== 0; sizes &= sizes - 1) {
        const size = 31 - Math.clz32(sizes & -sizes);
        const length = LENGTHS[size] as number;
        if (start + length > count) break;
        const hash = first.of(start, length);
        let groups: number[] | undefined;
        for (let slot = 3 * (hash >>> this.#shift); slots[slot + 2] !== 0; slot = (slot + 3) % slots.length) {
          if (slots[slot] !== hash || slots[slot + 1] !== secondHalf(second, start, size)) continue;
          groups ??= [];
          groups.push((slots[slot + 2] as number) - 1);
        }
        if (groups) found(offsets[start] as number, (offsets[start + length - 1] as number) + 1, groups);
      }
    }
  }
}

export type Searchable = Pick<FingerprintIndex, "search">;

/** Searches indexes with different keys as one. A run that several of them have is reported once, with all its groups. */
export function joinIndexes(indexes: Searchable[]): Searchable {
  if (indexes[0] && indexes.length === 1) return indexes[0];
  return {
    search(text, found) {
      const runs = new Map<string, { start: number; end: number; groups: number[] }>();
      for (const index of indexes) {
        index.search(text, (start, end, groups) => {
          const earlier = runs.get(`${start}-${end}`)?.groups ?? [];
          runs.set(`${start}-${end}`, { start, end, groups: [...earlier, ...groups] });
        });
      }
      for (const { start, end, groups } of [...runs.values()].sort((a, b) => a.start - b.start))
        found(start, end, groups);
    },
  };
}
