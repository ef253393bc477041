import type { KeyChannels } from "@belay/db";
import { conversationFacts, mayKnowOf } from "../../directory/facts/facts.ts";
import type { Conversation, LookupContext } from "../../directory/facts/types.ts";
import { findConversation } from "../../directory/find/find.ts";
import type { Core } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";

const MAX_ENTRIES = 100;
const PATTERN = /^[\p{L}\p{M}\p{N}_.*-]{1,80}$/u;

const refuse = (message: string) => new Problem("invalid_channels", message);
const noDms = () => refuse("A key names channels, never a person or a DM.");

/** Sorts a pasted list into patterns and the rest, whatever divides it: commas, spaces, lines, or JSON's brackets. */
export function splitChannels(typed: string): { names: string[]; patterns: string[] } {
  const entries = typed.split(/[\s,;，、"'`“”‘’[\]]+/).filter((entry) => entry !== "" && entry !== "#");
  if (entries.length === 0)
    throw refuse("Name at least one channel, such as #deploys, or a pattern, such as #alerts-*.");
  if (entries.length > MAX_ENTRIES) throw refuse(`Name at most ${MAX_ENTRIES} channels. A pattern can cover more.`);
  const patterns = entries.filter((entry) => entry.includes("*")).map((entry) => entry.replace(/^#/, "").toLowerCase());
  const wrong = patterns.find((pattern) => !PATTERN.test(pattern));
  if (wrong) throw refuse(`"${wrong.slice(0, 80)}" is not a pattern. Write part of a name and *, as in #alerts-*.`);
  return { names: [...new Set(entries.filter((entry) => !entry.includes("*")))], patterns: [...new Set(patterns)] };
}

/** A channel that the bot can see and that, if it is private, the key's maker is in. */
export async function findKeyChannel(core: Core, lookup: LookupContext, typed: string): Promise<Conversation> {
  if (typed.includes("@")) throw noDms();
  const { id } = await findConversation(core, lookup, typed, { write: false });
  const channel = (await conversationFacts(core, lookup, [id])).get(id);
  if (channel?.kind === "dm" || channel?.kind === "group-dm") throw noDms();
  // One answer for both, so that it does not reveal which private channels exist.
  if (!channel || !(await mayKnowOf(core, lookup, channel)))
    throw refuse(`There is no channel ${typed.slice(0, 80)}. If it is private, both you and the bot must be in it.`);
  return channel;
}

export async function readChannels(core: Core, lookup: LookupContext, typed: string): Promise<KeyChannels> {
  const { names, patterns } = splitChannels(typed);
  if (patterns.length > 0 && lookup.member && lookup.workspace.orgWide)
    throw refuse("A pattern would reach teams of this org that you are not in. Name channels, or ask the operator.");
  const named = new Map<string, KeyChannels["named"][number]>();
  for (const text of names) {
    const { id, name = id } = await findKeyChannel(core, lookup, text);
    named.set(id, { id, name });
  }
  return { named: [...named.values()], patterns };
}
