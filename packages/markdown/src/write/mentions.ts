import { placesOf } from "./places.ts";
import { readingsOf, type Written } from "./readings.ts";

export type { Written };

const CROWDS = new Set(["here", "channel", "everyone"]);
const SIGN = new RegExp(
  [
    // An address, or a mention in Slack's own spelling, is passed over whole.
    /(?::\/\/|\bwww\.)[^\s)]+|<[@#!][^<>]*>/u,
    // The sign must not continue a word, a path or an email address.
    /([@#])(?<![\p{Cased}\p{N}][_.+-]{0,3}.|[\\/&@#=].)(?=[^\s@#])/u,
  ]
    .map((form) => form.source)
    .join("|"),
  "gu",
);

interface Mention extends Written {
  sign: string;
  start: number;
}

function find(markdown: string): Mention[] {
  if (!/[@#]/.test(markdown)) return [];
  const found: Mention[] = [];
  for (const { 1: sign, index: start } of markdown.matchAll(SIGN)) {
    if (!sign) continue;
    const written = readingsOf(markdown, start);
    if (written.readings.length > 0) found.push({ ...written, sign, start });
  }
  const places = placesOf(
    markdown,
    found.map((mention) => mention.start),
  );
  return found.filter((_, index) => places[index] === "prose");
}

const isCrowd = (sign: string, name = "") => sign === "@" && CROWDS.has(name.toLowerCase());

/** What each @ and # in prose could name, lower-cased. `@here` and the like need no look-up, so they are left out. */
export function mentionsIn(markdown: string): { people: Written[]; channels: Written[] } {
  const all = { people: [] as Written[], channels: [] as Written[] };
  for (const { sign, word, readings } of find(markdown)) {
    const names = readings.filter((name) => !isCrowd(sign, name)).map((name) => name.toLowerCase());
    if (names.length === 0) continue;
    all[sign === "#" ? "channels" : "people"].push({
      word: isCrowd(sign, word) ? undefined : word?.toLowerCase(),
      readings: names,
    });
  }
  return all;
}

/** By lower-cased name. One with no ID stays plain, and no shorter reading is linked in its place. */
type Ids = Map<string, string | undefined>;

/** Turns each mention's longest known reading into a real mention, and changes nothing else. */
export function linkMentions(markdown: string, ids: { people: Ids; channels: Ids }): string {
  let linked = "";
  let from = 0;
  for (const { sign, start, word, readings } of find(markdown)) {
    const known = sign === "#" ? ids.channels : ids.people;
    const name = readings.find((each) => known.has(each.toLowerCase()) || (each === word && isCrowd(sign, each)));
    const tag = name && start >= from && tagFor(sign, name.toLowerCase(), known);
    if (!tag) continue;
    linked += markdown.slice(from, start) + tag;
    from = start + 1 + name.length;
  }
  return linked + markdown.slice(from);
}

function tagFor(sign: string, name: string, ids: Ids): string | undefined {
  if (isCrowd(sign, name)) return `<!${name}>`;
  const id = ids.get(name);
  if (!id) return undefined;
  return sign === "@" && id.startsWith("S") ? `<!subteam^${id}>` : `<${sign}${id}>`;
}
