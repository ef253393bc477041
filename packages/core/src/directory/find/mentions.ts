import { inline, linkMentions, mentionsIn, type Written } from "@belay/markdown";
import type { Core } from "../../platform/core/core.ts";
import { entriesNamed, entryChannel, entryPerson, personKeys } from "../facts/entries.ts";
import { conversationFacts, mayKnowOf } from "../facts/facts.ts";
import { groupsOf } from "../facts/groups.ts";
import { readOwnList } from "../facts/own-list.ts";
import { personFacts } from "../facts/people.ts";
import { bestEffort, fewAtATime, inTeams } from "../facts/slack-requests.ts";
import { fold } from "../facts/spelling.ts";
import type { Conversation, LookupContext, Person } from "../facts/types.ts";
import { listState } from "../fill/fill.ts";
import { knowsEveryone, lookAgain } from "../fill/look-again.ts";
import { channelKey, confirm, isChannel } from "./find-channel.ts";
import { bearersOf, describePeople, stillNamed } from "./find-person.ts";

/** Of each sign. Every one costs a look-up at Slack. */
const MOST_LINKED = 40;
const MOST_NOTES = 10;
const LOOK_UP_MS = 5_000;
const UNANSWERED = "Slack did not say what it stands for";

/** A name's ID, or why it has none. */
type Link = { id: string } | { why: string };
type Links = Map<string, Link>;

/** Belay prints an ID where it has no name. */
const idIn = (name: string, pattern: RegExp) =>
  pattern.test(name) && /\d/.test(name) ? name.toUpperCase() : undefined;
const PERSON_ID = /^[uw][a-z\d]{8,12}$/;
const CHANNEL_ID = /^[cg][a-z\d]{8,12}$/;

/** For each mention, its longest reading that is known, or else its first word. Each is given once. */
function namesMeant(written: Written[], known: (name: string) => boolean): string[] {
  return [...new Set(written.flatMap(({ readings, word }) => readings.find(known) ?? word ?? []))];
}

/** Gives the names to look up, and says of those past the limit that they stay plain. */
function withinLimit(names: string[], links: Links): string[] {
  names.forEach((name, index) => {
    links.set(name, { why: index < MOST_LINKED ? UNANSWERED : `only ${MOST_LINKED} names are linked` });
  });
  return names.slice(0, MOST_LINKED);
}

async function linkPeople(core: Core, lookup: LookupContext, written: Written[], links: Links): Promise<void> {
  const byId = "Write <@their ID> to mention them";
  const { people, groups, fresh, why } = await whoCouldBeMeant(core, lookup, written);
  const byKey = new Map<string, Person[]>();
  for (const person of people)
    for (const key of personKeys(person)) byKey.set(key, [...(byKey.get(key) ?? []), person]);
  // A folded name has "-" for a space, but "@ops team" is not the handle ops-team.
  const spaced = (name: string) => /\s/.test(name);
  const peopleNamed = (name: string) =>
    bearersOf(fold(name), byKey.get(fold(name)) ?? []).filter(
      (person) =>
        !spaced(name) || [person.name, person.realName].some((own) => spaced(own) && fold(own) === fold(name)),
    );
  const groupsNamed = (name: string) =>
    spaced(name) ? [] : groups.filter(({ id, handle }) => [id, handle].map(fold).includes(fold(name)));

  async function linkOf(name: string): Promise<Link> {
    const [bearers, teams] = [peopleNamed(name), groupsNamed(name)];
    const active = bearers.filter(({ deactivated }) => !deactivated);
    if (active.length + teams.length > 1) {
      const all = [describePeople(active), ...teams.map(({ id }) => `the user group ${id}`)].filter(Boolean);
      return { why: `it could be ${all.join(" or ")}. ${byId}` };
    }
    const [person] = active;
    const match = teams[0] ?? (person && (fresh ? person : await stillNamed(core, lookup, fold(name), person)));
    if (match) return { id: match.id };
    const id = idIn(name, PERSON_ID);
    const holder = id && (await personFacts(core, lookup, id));
    if (holder && inTeams(lookup, holder.teams)) return { id: holder.id };
    if (why) return { why: `${why}. ${byId}` };
    return { why: bearers.length > active.length ? "they have been deactivated" : "nobody has that name" };
  }

  const names = namesMeant(written, (name) => peopleNamed(name).length + groupsNamed(name).length > 0);
  await fewAtATime(withinLimit(names, links), async (name) => links.set(name, await linkOf(name)));
}

/** The people and groups that any reading could name. `why` says why there are none to choose from. */
async function whoCouldBeMeant(core: Core, lookup: LookupContext, written: Written[]) {
  const nobody = (why: string) => ({ people: [], groups: [], fresh: false, why });
  if (lookup.member?.guest) return nobody("a guest cannot look people up by name");
  const live = (await knowsEveryone(core, lookup)) ? undefined : await lookAgain(core, lookup, "person");
  if (live && !live.whole) return nobody("Belay is still reading this workspace's people, and never guesses");
  const people = live?.items ?? (await entriesNamed(core, lookup, "person", keysOf(written))).map(entryPerson);
  return { people, groups: await groupsOf(core, lookup), fresh: Boolean(live), why: undefined };
}

const keysOf = (written: Written[]) => [...new Set(written.flatMap(({ readings }) => readings.map(fold)))];

async function linkChannels(core: Core, lookup: LookupContext, written: Written[], links: Links): Promise<void> {
  const firstWord = ({ word, readings }: Written) => word ?? readings[0] ?? "";
  const words = new Set([...new Set(written.map(firstWord))].slice(0, MOST_LINKED));
  const keys = new Set(keysOf(written.filter((mention) => words.has(firstWord(mention)))));
  const named = (channel: Conversation) => keys.has(channelKey(channel));
  const found = new Map<string, Conversation>();
  const bearers = (name: string) => [...found.values()].filter((channel) => channelKey(channel) === fold(name));
  const unfound = () => [...words].some((word) => bearers(word).length === 0) || lookup.workspace.orgWide;
  const mayLink = async (fact: Conversation) =>
    isChannel(fact) && (lookup.member || fact.kind === "public") && (await mayKnowOf(core, lookup, fact));
  async function take(facts: Conversation[]): Promise<void> {
    for (const fact of facts.filter(named)) if (await mayLink(fact)) found.set(fact.id, fact);
  }

  await take(
    await confirm(core, lookup, (await entriesNamed(core, lookup, "channel", [...keys])).map(entryChannel), true),
  );
  if (unfound()) {
    const own = await readOwnList(core, lookup, { pages: 3 });
    await take(await confirm(core, lookup, [...own.conversations.values()].filter(named)));
  }
  let complete = Boolean(lookup.member?.guest || (await listState(core, lookup.workspace.id, "channel"))?.completeAt);
  if (unfound() && !complete) {
    const live = await lookAgain(core, lookup, "channel");
    await take(live.items);
    complete = live.whole;
  }

  const names = namesMeant(written, (name) => bearers(name).length > 0);
  for (const name of withinLimit(names, links)) {
    const [match, ...others] = bearers(name);
    const id = match ? undefined : idIn(name, CHANNEL_ID);
    const holder = id && (await conversationFacts(core, lookup, [id])).get(id);
    if (holder && (await mayLink(holder))) links.set(name, { id: holder.id });
    else if (others.length > 0)
      links.set(name, { why: "several channels have that name. Write <#its ID> to link one" });
    else if (match && (complete || !lookup.workspace.orgWide)) links.set(name, { id: match.id });
    else
      links.set(name, { why: complete ? "no channel of that name was found" : "Belay is still reading the channels" });
  }
}

/** Links each `@name` and `#channel` that stands for exactly one thing, and says why others stay plain. */
export async function resolveMentions(
  core: Core,
  lookup: LookupContext,
  markdown: string,
): Promise<{ text: string; notes: string[] }> {
  const written = mentionsIn(markdown);
  const notes: string[] = [];

  async function idsFor(sign: string, mentions: Written[], link: typeof linkPeople) {
    const links: Links = new Map();
    if (mentions.length > 0) await bestEffort(core, lookup, LOOK_UP_MS, (quick) => link(core, quick, mentions, links));
    const ids = new Map<string, string | undefined>();
    for (const name of namesMeant(mentions, (reading) => links.has(reading))) {
      const result = links.get(name) ?? { why: UNANSWERED };
      ids.set(name, "id" in result ? result.id : undefined);
      if ("why" in result) notes.push(`${sign}${inline(name)} was left as plain text: ${result.why}.`);
    }
    return ids;
  }

  const people = await idsFor("@", written.people, linkPeople);
  const channels = await idsFor("#", written.channels, linkChannels);
  const more = notes.splice(MOST_NOTES).length;
  if (more > 0) notes.push(`${more} more names were left as plain text.`);
  return { text: linkMentions(markdown, { people, channels }), notes };
}
