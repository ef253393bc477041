import { inline, linkMentions, mentionsIn } from "@belay/markdown";
import type { Core } from "../core.ts";
import { fewAtATime, hurried } from "./asking.ts";
import { entriesNamed, entryChannel, entryPerson } from "./entries.ts";
import { mayKnowOf } from "./facts.ts";
import { listState } from "./fill.ts";
import { channelKey, confirm } from "./find-channel.ts";
import { bearersOf, describePeople, stillNamed } from "./find-person.ts";
import { groupsOf } from "./groups.ts";
import { knowsEveryone, lookAgain } from "./look-again.ts";
import { readOwnList } from "./own-list.ts";
import { fold } from "./spelling.ts";
import type { Asker, Conversation } from "./types.ts";

/** Of each sign. Every one costs a look-up at Slack. */
const MOST_LINKED = 40;
const MOST_NOTES = 10;
const LOOK_UP_MS = 5_000;

/** A name's ID, or why it has none. */
type Link = { id: string } | { why: string };
type Links = Map<string, Link>;

async function linkPeople(core: Core, asker: Asker, names: string[], links: Links): Promise<void> {
  const byId = "Write <@their ID> to mention them";
  const leaveAll = (why: string) => {
    for (const name of names) links.set(name, { why });
  };
  if (asker.member?.guest) return leaveAll(`a guest cannot look people up by name. ${byId}`);

  const complete = await knowsEveryone(core, asker);
  const live = complete ? undefined : await lookAgain(core, asker, "person");
  if (live && !live.whole)
    return leaveAll(`Belay is still reading this workspace's people, and never guesses. ${byId}`);
  const people = live?.items ?? (await entriesNamed(core, asker, "person", names.map(fold))).map(entryPerson);
  const groups = await groupsOf(core, asker);

  await fewAtATime(names, async (name) => {
    const key = fold(name);
    const bearers = bearersOf(key, people).filter(({ deactivated }) => !deactivated);
    const teams = groups.filter(({ handle }) => fold(handle) === key);
    const [person] = bearers;
    if (bearers.length + teams.length > 1) {
      const all = [describePeople(bearers), ...teams.map(({ id }) => `the user group ${id}`)].filter(Boolean);
      return links.set(name, { why: `it could be ${all.join(" or ")}. ${byId}` });
    }
    const match = teams[0] ?? (person && (live ? person : await stillNamed(core, asker, key, person)));
    return links.set(name, match ? { id: match.id } : { why: "nobody has that name" });
  });
}

async function linkChannels(core: Core, asker: Asker, names: string[], links: Links): Promise<void> {
  const keys = new Set(names.map(fold));
  const named = (channel: Conversation) => keys.has(channelKey(channel));
  const found = new Map<string, Conversation>();
  const unfound = () => new Set([...found.values()].map(channelKey)).size < keys.size || asker.workspace.orgWide;
  async function take(facts: Conversation[]): Promise<void> {
    for (const fact of facts.filter(named)) {
      if ((asker.member || fact.kind === "public") && (await mayKnowOf(core, asker, fact))) found.set(fact.id, fact);
    }
  }

  await take(
    await confirm(core, asker, (await entriesNamed(core, asker, "channel", [...keys])).map(entryChannel), true),
  );
  if (unfound()) {
    const own = await readOwnList(core, asker, { pages: 3 });
    await take(await confirm(core, asker, [...own.conversations.values()].filter(named)));
  }
  let complete = Boolean(asker.member?.guest || (await listState(core, asker.workspace.id, "channel"))?.completeAt);
  if (unfound() && !complete) {
    const live = await lookAgain(core, asker, "channel");
    await take(live.items);
    complete = live.whole;
  }

  for (const name of names) {
    const [match, ...others] = [...found.values()].filter((channel) => channelKey(channel) === fold(name));
    if (others.length > 0) links.set(name, { why: "several channels have that name. Write <#its ID> to link one" });
    else if (match && (complete || !asker.workspace.orgWide)) links.set(name, { id: match.id });
    else
      links.set(name, { why: complete ? "no channel of that name was found" : "Belay is still reading the channels" });
  }
}

/** Links each `@name` and `#channel` that stands for exactly one thing, and says why others stay plain. */
export async function resolveMentions(
  core: Core,
  asker: Asker,
  markdown: string,
): Promise<{ text: string; notes: string[] }> {
  const written = mentionsIn(markdown);
  const notes: string[] = [];

  async function idsFor(sign: string, names: string[], link: typeof linkPeople): Promise<Map<string, string>> {
    const links: Links = new Map();
    if (names.length > 0)
      await hurried(core, asker, LOOK_UP_MS, (quick) => link(core, quick, names.slice(0, MOST_LINKED), links));
    const ids = new Map<string, string>();
    names.forEach((name, index) => {
      const unasked =
        index < MOST_LINKED ? "Slack did not say what it stands for" : `only ${MOST_LINKED} names are linked`;
      const result = links.get(name) ?? { why: unasked };
      if ("id" in result) ids.set(name, result.id);
      else notes.push(`${sign}${inline(name)} was left as plain text: ${result.why}.`);
    });
    return ids;
  }

  const people = await idsFor("@", written.people, linkPeople);
  const channels = await idsFor("#", written.channels, linkChannels);
  const more = notes.splice(MOST_NOTES).length;
  if (more > 0) notes.push(`${more} more names were left as plain text.`);
  return { text: linkMentions(markdown, { people, channels }), notes };
}
