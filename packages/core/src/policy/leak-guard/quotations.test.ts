import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FingerprintIndex, fingerprintsOf, hashKey, narrowedTo } from "./fingerprints.ts";
import { QuotationSearch } from "./quotations.ts";

const keyOf = (name) => hashKey(createHash("sha256").update(name).digest());
const KEY = keyOf("one");

/** A search of a write to `destinations`, after reading each text in the conversations that its key names. */
function searchAfter(read, destinations = ["public"], narrow = (pairs) => pairs) {
  const groups = Object.values(read).map((text) => [narrow(fingerprintsOf(KEY, text))]);
  const sources = Object.keys(read).map((names) => names.split(" or "));
  return new QuotationSearch(new FingerprintIndex(KEY, groups), sources, destinations);
}

async function quoted(read, written, destinations) {
  const search = searchAfter(
    typeof read === "string" ? { private: read } : read,
    destinations,
    narrowedTo(KEY, [written]),
  );
  await search.add(written);
  return search.found;
}

const from = (letters, minLength, maxLength) => fc.string({ unit: fc.constantFrom(...letters), minLength, maxLength });
const LATIN = "abcdefghijklmnopqrstuvwxyz";
const word = fc.oneof(
  { arbitrary: from(LATIN, 1, 9), weight: 6 },
  from(`${LATIN}0123456789`, 1, 40),
  from("aäéßıİñøœﬁ", 1, 8),
  from("абвгдежзийσςάλφ", 1, 8),
  from("한국어비밀회의", 1, 4),
);
const words = (least, most = least) => fc.array(word, { minLength: least, maxLength: most });
const eight = (arbitrary) => fc.array(arbitrary, { minLength: 8, maxLength: 8 });

const CASES = [(w) => w, (w) => w.toUpperCase(), (w) => w.toLowerCase(), (w) => w.normalize("NFD")];
const MARKDOWN = [
  (w) => w,
  (w) => `**${w}**`,
  (w) => `_${w}_`,
  (w) => `\`${w}\``,
  (w) => `~~${w}~~`,
  (w) => `[${w}](https://example.com/a_(b)?c=1)`,
  (w) => `<https://example.com/x|${w}>`,
  (w) => `<b>${w}</b>`,
  (w) => `\n12. ${w}`,
  (w) => `\n- [x] ${w}`,
  (w) => `\n> ## ${w}`,
  (w) => `\n\`\`\`text\n${w}\n\`\`\`\n`,
  (w) => `${w} :tada: `,
];
const SPELLED_OUT = [(w) => [...w].join(" "), (w) => [...w].join("\u200B"), (w) => [...w].join("-")];
const GAPS = [" ", "  ", "\n", "\t", ", ", ". ", " — ", "; ", " | ", "\u00A0", "... ", "!? ", " 🙂 ", ","];
const styled = (list, styles, gaps) => list.map((one, index) => styles[index](one) + gaps[index]).join("");

test("any eight words in a row are caught, whatever becomes of their case, spacing, punctuation and Markdown", async () => {
  const source = fc.tuple(words(0, 12), words(8), words(0, 12));
  const sourceStyle = fc.tuple(eight(fc.constantFrom(...MARKDOWN)), eight(fc.constantFrom(...GAPS)));
  const copyStyle = fc.tuple(
    eight(fc.constantFrom(...CASES)),
    eight(fc.constantFrom(...MARKDOWN, ...SPELLED_OUT)),
    eight(fc.constantFrom(...GAPS, "", "-", "_", "/", "&nbsp;", "<br>", "\\n", "%20")),
  );
  await fc.assert(
    fc.asyncProperty(source, sourceStyle, copyStyle, words(0, 5), async ([before, run, after], style, copy, own) => {
      const [cases, marks, gaps] = copy;
      const read = `${before.join(" ")} ${styled(run, ...style)} ${after.join(" ")}`;
      const cased = run.map((one, index) => cases[index](one));
      expect(await quoted(read, `${own.join(" ")} ${styled(cased, marks, gaps)} ${own.join(" ")}`)).not.toEqual([]);
    }),
    { seed: 1, numRuns: 600 },
  );
});

test.each([
  ["Chinese", "我们将在周五收购昆斯公司价格九百万𠮷"],
  ["Japanese", "来週がぎぐ買収するカンパニーですｶﾀ"],
  ["Thai", "เราจะซื้อบริษัทในวันศุกร์ทำ"],
])("any 16 characters of %s are caught", async (_, letters) => {
  const gaps = fc.array(fc.constantFrom("", "", " ", "、", "。", "**", "\n", "「"), { minLength: 16, maxLength: 16 });
  const around = from(letters, 0, 20);
  await fc.assert(
    fc.asyncProperty(around, from(letters, 16, 16), around, gaps, gaps, async (before, run, after, mine, theirs) => {
      const spaced = (list) => [...run].map((character, index) => character + list[index]).join("");
      expect(await quoted(before + spaced(theirs) + after, `FYI ${spaced(mine)}`)).not.toEqual([]);
    }),
    { seed: 2 },
  );
});

test("every run of a text with markup here and there is caught without it", async () => {
  const marked = fc.tuple(
    from(LATIN, 2, 8),
    fc.oneof({ arbitrary: fc.constant(MARKDOWN[0]), weight: 8 }, fc.constantFrom(...MARKDOWN)),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(marked, { minLength: 60, maxLength: 60 }), fc.nat(52), async (list, start) => {
      const run = list.slice(start, start + 8).map(([one]) => one);
      expect(await quoted(list.map(([one, mark]) => mark(one)).join(" "), run.join(" "))).not.toEqual([]);
    }),
    { seed: 5, numRuns: 300 },
  );
});

test("six words in a row are not a quotation", async () => {
  const distinct = fc.uniqueArray(from(LATIN, 4, 9), { minLength: 30, maxLength: 30 });
  await fc.assert(
    fc.asyncProperty(distinct, fc.nat(20), async (list, start) => {
      expect(await quoted(list.join(" "), `1234 ${list.slice(start, start + 6).join(" ")} 5678`)).toEqual([]);
    }),
    { seed: 3 },
  );
});

const DEAL = "we are buying Quince Ltd for nine million on Friday";

test("the passage is given as it was written, with its source", async () => {
  expect(
    await quoted(`Keep it quiet: ${DEAL}.`, "Big news! We are **buying** Quince Ltd, for nine million. Wow"),
  ).toEqual([{ source: "private", passage: "We are **buying** Quince Ltd, for nine million" }]);
});

test.each([
  ["a link's target", `[docs](https://example.com/?q=${DEAL.replaceAll(" ", "+")})`],
  ["an encoded link", `https://example.com/?q=${encodeURIComponent(DEAL)}`],
  ["a tag", `<a title="${DEAL}">`],
  ["UTF-16", Buffer.from(DEAL, "utf16le").toString()],
  ["full-width letters", DEAL.replace(/\w/g, (one) => String.fromCharCode(one.charCodeAt(0) + 0xfee0))],
])("words are found in %s", async (_, written) => {
  expect(await quoted(DEAL, written)).toHaveLength(1);
});

test.each([
  "https://git.example.com/acme/billing/pull/1234/files?diff=split&w=1#r99",
  "packages/core/src/features/tools/read-file.test.ts:12:5",
  "2027-01-02T05:43:36.123Z 10.20.30.40:8080",
])("%s is not eight words", async (shared) => {
  expect(await quoted(`please look closely at ${shared} when you have time`, `Fixed: ${shared}`)).toEqual([]);
});

test("text may go to a conversation that is known to have it too", async () => {
  const read = { a: DEAL, b: DEAL, "c or d": DEAL };
  expect(await quoted(read, DEAL, ["a", "b"])).toEqual([]);
  for (const destinations of [["a", "public"], ["c"], []])
    expect((await quoted(read, DEAL, destinations)).map(({ source }) => source).sort()).toEqual(["a", "b", "c", "d"]);
});

test("many passages from one source do not crowd out another source", async () => {
  const lines = Array.from({ length: 30 }, (_, n) => `${n}a ${n}b ${n}c ${n}d ${n}e ${n}f ${n}g ${n}h`);
  const found = await quoted({ a: lines.join("\n"), b: DEAL }, [...lines, DEAL].join(" and then "));
  expect(found.map(({ source }) => source)).toEqual(["a", "a", "a", "a", "a", "b"]);
});

test("a run is found in a stream however that is cut or padded", async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(70_000), fc.nat(6000), fc.integer({ min: 1, max: 9 }), async (lead, padding, pieces) => {
      const run = DEAL.replaceAll(" ", " ".repeat(padding));
      const search = searchAfter({ private: DEAL });
      const step = Math.ceil(run.length / pieces);
      await search.append("x ".repeat(lead / 2) + run.slice(0, step));
      for (let at = step; at < run.length; at += step) await search.append(run.slice(at, at + step));
      expect(search.found).not.toEqual([]);
    }),
    { seed: 4, numRuns: 25 },
  );
});

test("fingerprints under another key have nothing in common", () => {
  const ours = new Set(fingerprintsOf(KEY, DEAL));
  expect(ours.size).toBe(6);
  expect([...fingerprintsOf(keyOf("two"), DEAL)].filter((half) => ours.has(half))).toEqual([]);
});
