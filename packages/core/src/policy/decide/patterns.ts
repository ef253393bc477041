import type { KeyChannels } from "@belay/db";
import type { Conversation } from "../../directory/facts/types.ts";

/** Matches a name against a pattern in which `*` is any run of characters. It never backtracks. */
export function matchesPattern(pattern: string, name: string): boolean {
  const [first = "", ...rest] = pattern.split("*");
  const last = rest.pop();
  if (last === undefined) return name === pattern;
  if (!name.startsWith(first)) return false;
  let from = first.length;
  for (const part of rest) {
    const at = name.indexOf(part, from);
    if (at < 0) return false;
    from = at + part.length;
  }
  return name.length - last.length >= from && name.endsWith(last);
}

/** A key's patterns match public channels only. */
export function keyCovers({ named, patterns }: KeyChannels, channel: Pick<Conversation, "id" | "kind" | "name">) {
  if (named.some(({ id }) => id === channel.id)) return true;
  return channel.kind === "public" && patterns.some((pattern) => matchesPattern(pattern, channel.name ?? ""));
}
