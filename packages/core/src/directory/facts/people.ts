import type { Stamp } from "../../platform/cache/invalidation.ts";
import type { Core } from "../../platform/core/core.ts";
import { HOUR } from "../../platform/time/durations.ts";
import { entriesById, entryPerson } from "./entries.ts";
import { factCache, stampNow } from "./freshness.ts";
import { toPerson } from "./shapes.ts";
import { bestEffort, fewAtATime, ifUnseen } from "./slack-requests.ts";
import type { LookupContext, Person } from "./types.ts";

/** Half of what Slack allows the whole workspace in a minute. */
const MOST_FETCHED = 50;
const FETCH_MS = 2_000;

const facts = factCache<Person>({ max: 5_000 });
/** For showing names only. It remembers, too, whom a token could not see. */
const shown = factCache<Person | undefined>({ max: 20_000, ttlMs: HOUR });

/** The workspace's own people are the same to every full member. All else is known to one token alone. */
function remember(
  core: Core,
  { workspace, member, slack }: LookupContext,
  id: string,
  person: Person | undefined,
  stamp: Stamp,
) {
  const common = person && !person.outsider && !member?.guest;
  shown.set(core, workspace.id, common ? id : `${slack.owner}/${id}`, person, stamp);
}

/** What Slack has told the acting identity of a person in the last minute. */
export async function personFacts(core: Core, lookup: LookupContext, id: string): Promise<Person | undefined> {
  const { workspace, slack } = lookup;
  const key = `${slack.owner}/${id}`;
  const known = facts.get(core, workspace.id, key, [id]);
  if (known) return known.value;
  const stamp = stampNow(core);
  const answer = await slack.call("users.info", { user: id }).catch(ifUnseen);
  const person = answer && toPerson(workspace, answer.user);
  if (person) facts.set(core, workspace.id, key, person, stamp);
  remember(core, lookup, id, person, stamp);
  return person;
}

/** People by ID, from memory, then the directory, then Slack. Whoever cannot be had quickly is left out. */
export async function knownPeople(
  core: Core,
  lookup: LookupContext,
  ids: Iterable<string>,
  mostFetched = MOST_FETCHED,
): Promise<Map<string, Person>> {
  const { workspace, member, slack } = lookup;
  const found = new Map<string, Person>();
  const missing: string[] = [];
  for (const id of ids) {
    const subjects = [id];
    const known =
      (member?.guest ? undefined : shown.get(core, workspace.id, id, subjects)) ??
      shown.get(core, workspace.id, `${slack.owner}/${id}`, subjects);
    if (known?.value) found.set(id, known.value);
    else if (!known && /^[UW][A-Z\d]{1,30}$/.test(id)) missing.push(id);
  }
  if (missing.length === 0) return found;

  const stamp = stampNow(core);
  for (const entry of await entriesById(core, lookup, "person", missing)) {
    const person = entryPerson(entry);
    found.set(person.id, person);
    remember(core, lookup, person.id, person, stamp);
  }
  const unlisted = missing.filter((id) => !found.has(id)).slice(0, mostFetched);
  await bestEffort(core, lookup, FETCH_MS, (quick) =>
    fewAtATime(unlisted, async (id) => {
      const person = await personFacts(core, quick, id);
      if (person) found.set(id, person);
    }),
  );
  return found;
}

/** Stands in for someone whom `knownPeople` left out, where a list must not be short of them. */
export function unnamedPerson(id: string): Person {
  const flags = { bot: false, guest: false, outsider: false, deactivated: false };
  return { id, name: id, handle: id, realName: "", teams: [], ...flags };
}
