import { linkMentions, mentionsIn } from "@belay/markdown";
import type { Call } from "../../calls/contract/call.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { entriesNamed, entryPerson, personKeys } from "../../tenancy/directory/entries.ts";
import { findPerson } from "../../tenancy/directory/find-person.ts";
import { groupsOf } from "../../tenancy/directory/groups.ts";
import { fold } from "../../tenancy/directory/spelling.ts";

/** A name that is not known costs a look at Slack's list. */
const MOST_NAMES = 5;

/**
 * Slack stores a mention as an ID, so `@marco` finds nothing until it is one. A user group stays as it was typed, since
 * nothing says that Slack finds one by its ID.
 */
export async function withMentions(call: Call, query: string): Promise<{ query: string; notes: string[] }> {
  const written = mentionsIn(query).people.slice(0, MOST_NAMES);
  if (written.length === 0) return { query, notes: [] };
  const keys = written.flatMap(({ readings }) => readings.map(fold));
  const [entries, groups] = await Promise.all([
    entriesNamed(call.core, call, "person", keys),
    groupsOf(call.core, call),
  ]);
  const known = new Set(entries.map(entryPerson).flatMap(personKeys));
  const names = written.flatMap(({ readings, word }) => readings.find((name) => known.has(fold(name))) ?? word ?? []);

  const people = new Map<string, string | undefined>();
  const notes: string[] = [];
  for (const name of new Set(names)) {
    if (groups.some(({ handle }) => fold(handle) === fold(name))) continue;
    try {
      people.set(name, (await findPerson(call.core, call, `@${name}`, { write: false })).id);
    } catch (error) {
      if (!(error instanceof Problem) || error.code === "ambiguous") throw error;
      notes.push(`[Searched for as text. ${error.message}]`);
    }
  }
  return { query: linkMentions(query, { people, channels: new Map() }), notes };
}
