import { placesOf } from "./places.ts";

const CROWDS = new Set(["here", "channel", "everyone"]);
const CANDIDATE = new RegExp(
  [
    // An address, or a mention in Slack's own spelling, is passed over whole.
    /(?::\/\/|\bwww\.)[^\s)]+|<[@#!][^<>]*>/u,
    // The sign must not continue a word, a path or an email address. An apostrophe counts in O'Brien, not in Sam's.
    /[@#](?<![\p{Cased}\p{N}][_.+-]{0,3}.|[\\/&@#=].)([\p{L}\p{N}](?:[\p{L}\p{M}\p{N}]|[._-]{1,3}(?=[\p{L}\p{N}])|['’](?=\p{L}{3})){0,80})/u,
  ]
    .map((form) => form.source)
    .join("|"),
  "gu",
);
/** What follows the start of a package name, a handle on another network, or a word too long for a name. */
const RUNS_ON = /^[/@]?[\p{L}\p{N}]/u;

interface Mention {
  sign: string;
  name: string;
  start: number;
  end: number;
}

function find(markdown: string): Mention[] {
  if (!/[@#]/.test(markdown)) return [];
  const found: Mention[] = [];
  for (const { 0: whole, 1: name, index: start } of markdown.matchAll(CANDIDATE)) {
    const end = start + whole.length;
    // "#12" is far more often an issue or a rank than a channel.
    if (!name || /^#\d+$/.test(whole) || RUNS_ON.test(markdown.slice(end, end + 3))) continue;
    found.push({ sign: whole.charAt(0), name: name.toLowerCase(), start, end });
  }
  const places = placesOf(
    markdown,
    found.map((mention) => mention.start),
  );
  return found.filter((_, index) => places[index] === "prose");
}

/** The names after @ and # in prose, lower-cased, each once. */
export function mentionsIn(markdown: string): { people: string[]; channels: string[] } {
  const people = new Set<string>();
  const channels = new Set<string>();
  for (const { sign, name } of find(markdown)) {
    if (sign === "#") channels.add(name);
    else if (!CROWDS.has(name)) people.add(name);
  }
  return { people: [...people], channels: [...channels] };
}

type Ids = { people: Map<string, string>; channels: Map<string, string> };

/** Turns the names that have an ID into real mentions, and changes nothing else. */
export function linkMentions(markdown: string, ids: Ids): string {
  let linked = "";
  let from = 0;
  for (const mention of find(markdown)) {
    const tag = tagFor(mention, ids);
    if (!tag) continue;
    linked += markdown.slice(from, mention.start) + tag;
    from = mention.end;
  }
  return linked + markdown.slice(from);
}

function tagFor({ sign, name }: Mention, ids: Ids): string | undefined {
  if (sign === "@" && CROWDS.has(name)) return `<!${name}>`;
  const id = (sign === "#" ? ids.channels : ids.people).get(name);
  if (!id) return undefined;
  return sign === "@" && id.startsWith("S") ? `<!subteam^${id}>` : `<${sign}${id}>`;
}
