import { FileError } from "../error.ts";

const NAMES_SHOWN = 30;
const RANGE = /^(?:(?:pages?|pp?|slides?|lines?|l)\.? ?)?(\d{1,9})(?: ?([-–—:]|\.\.|to) ?(\d{1,9})?)?$/i;

export const quoted = (name: string) => JSON.stringify(name.length > 200 ? `${name.slice(0, 200)}…` : name);

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** The first of some names, and how many more there are. */
export function listed(names: string[]): string {
  const more = names.length - NAMES_SHOWN;
  return names.slice(0, NAMES_SHOWN).map(quoted).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** The first and last of `count` pages, slides or lines that `part` names, counted from 1. */
export function rangeOf(part: string | undefined, count: number, noun: string): [number, number] {
  if (part === undefined) return [1, count];
  const [, from, dash, to] = RANGE.exec(part.trim().replace(/\s+/g, " ")) ?? [];
  const [first, last] = [Number(from), Math.min(count, Number(dash ? (to ?? count) : from))];
  if (first >= 1 && first <= last) return [first, last];
  throw new FileError(
    "bad_part",
    `That file has ${counted(count, noun)}. Give "part" as one number or a range, such as "1-${Math.min(count, 3) || 1}".`,
  );
}

const folded = (name: string) => name.normalize().trim().toLowerCase();

/** The one of `items` that `part` names, and what follows that name after a slash. */
export function pick<Item extends { name: string }>(items: Item[], part: string, noun: string) {
  const unquoted = part.trim().replace(/^(["'`])(.+)\1$/s, "$2");
  const wanted = folded(unquoted);
  const ways = [
    (name: string) => name === part,
    (name: string) => folded(name) === wanted,
    (name: string) => wanted.startsWith(`${folded(name)}/`),
    (name: string) => folded(name).endsWith(`/${wanted}`),
  ];
  for (const way of ways) {
    const [item, ...others] = items.filter(({ name }) => way(name));
    if (!item) continue;
    if (others.some(({ name }) => name !== item.name)) {
      const names = listed([item, ...others].map(({ name }) => name));
      throw new FileError("bad_part", `"part" could be ${names}. Give one in full.`);
    }
    const rest = unquoted.split("/").slice(item.name.split("/").length).join("/");
    return { item, rest: rest || undefined };
  }
  const choices = items.length > 0 ? `Give "part" as one of ${listed(items.map(({ name }) => name))}.` : "It has none.";
  throw new FileError("bad_part", `That file has no such ${noun}. ${choices}`);
}
