import { inline } from "@belay/markdown";
import type { Core } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { DAY } from "../../platform/time/durations.ts";
import { entriesNamed } from "../facts/entries.ts";
import { factCache, stampNow } from "../facts/freshness.ts";
import { groupDmMembers, knownMembers, MOST_ASKED, ownDms } from "../facts/group-dms.ts";
import { knownOwnList, type OwnList, readOwnList } from "../facts/own-list.ts";
import { selfOf } from "../facts/slack-requests.ts";
import { fold } from "../facts/spelling.ts";
import type { Conversation, LookupContext, Person } from "../facts/types.ts";
import { describePeople, findPerson, namesAPerson } from "./find-person.ts";

/** Slack's limit, which counts the caller. */
const MOST_IN_A_GROUP_DM = 9;
const BETWEEN_PEOPLE = / ?[,;] ?(?:and )?| (?:and|&) | (?=<?@\S)/;

const dms = factCache<string>({ max: 5_000, ttlMs: DAY });

const isMe = (text: string) => /^me$/i.test(text);
const who = ({ name, id }: Person) => `${inline(name)} (${id})`;

/** The people in a text such as `@ana, @ben`. It is empty for one that names anything else. */
function peopleIn(text: string): string[] {
  const parts = text.replace(/\s+/g, " ").split(BETWEEN_PEOPLE).filter(Boolean);
  return parts.every((part) => isMe(part) || namesAPerson(part)) ? parts : [];
}

/** A key has no member, so for a key `me` can only be a channel's name. */
export const namesADm = ({ member }: LookupContext, text: string) =>
  isMe(text) ? member !== undefined : namesAPerson(text) || peopleIn(text).length > 0;

/** The DM with a person, or the group DM with several. Only a write opens one. */
export async function findDm(core: Core, lookup: LookupContext, text: string, write: boolean): Promise<string> {
  const { member, slack } = lookup;
  if (!member) throw new Problem("key_channels", "A service key cannot reach a DM. Name one of its channels.");
  const parts = peopleIn(text);
  // One person's name can read like two, as "Sam @home" does.
  const several = parts.length > 1 && (await entriesNamed(core, lookup, "person", [fold(text)])).length === 0;
  if (several && parts.length > MOST_IN_A_GROUP_DM) throw tooMany();
  const named = new Map<string, Person>();
  for (const part of several || parts.length === 1 ? parts : [text]) {
    const person = await findPerson(core, lookup, part, { write });
    if (write) requireWritable(person);
    named.set(person.id, person);
  }
  if (named.size > 1 && slack.identity === "me") named.delete(member.slackUserId);
  const [person, ...others] = named.values();
  if (person && others.length === 0) return findOneToOne(core, lookup, person, write);

  // The member is in the bot's group DM too, since they may use no other.
  const self = selfOf(lookup) ?? member.slackUserId;
  const everyone = new Set([...named.keys(), member.slackUserId, self]);
  if (everyone.size > MOST_IN_A_GROUP_DM) throw tooMany();
  if (!write) return findGroupDm(core, lookup, [...named.values()], everyone);
  const users = [...everyone].filter((id) => id !== self).join();
  return (await slack.call("conversations.open", { users })).channel.id;
}

const tooMany = () =>
  new Problem("too_many", `A group DM holds ${MOST_IN_A_GROUP_DM} people, with you. Name fewer, or a channel.`);

function requireWritable(person: Person): void {
  if (person.outsider)
    throw new Problem(
      "outsiders",
      `${who(person)} is outside this workspace, where Belay never writes. Send it in Slack yourself.`,
    );
  if (person.deactivated)
    throw new Problem("deactivated", `${who(person)} has been deactivated, and would never see it.`);
}

async function findOneToOne(core: Core, lookup: LookupContext, person: Person, write: boolean): Promise<string> {
  const { workspace, member, slack } = lookup;
  // Said before looking, since whether there is one is not the member's to know.
  if (!write && slack.identity === "bot" && person.id !== member?.slackUserId)
    throw new Problem("others_dm", 'The bot never shows its DM with another person. For your own, use as: "me".');

  const key = `${slack.owner}/${person.id}`;
  const dmIn = (list: OwnList | undefined) =>
    [...(list?.conversations.values() ?? [])].find(({ kind, user }) => kind === "dm" && user === person.id)?.id;
  const known = dms.get(core, workspace.id, key, [])?.value;
  if (known) return known;

  const stamp = stampNow(core);
  let id = dmIn(knownOwnList(core, lookup));
  if (write) id ??= (await slack.call("conversations.open", { users: person.id })).channel.id;
  else id ??= dmIn(await readOwnList(core, lookup, { anew: true, until: (list) => dmIn(list) !== undefined }));
  if (!id) throw new Problem("no_dm", `There is no DM with ${who(person)} yet, so there is nothing to read.`);
  dms.set(core, workspace.id, key, id, stamp);
  return id;
}

/**
 * Slack finds a group DM by its people only for a token that may write. Its name holds the handles that they had when
 * it began, which tells where to look first, and its members decide.
 */
async function findGroupDm(core: Core, lookup: LookupContext, named: Person[], everyone: Set<string>): Promise<string> {
  const likeness = ({ name = "" }: Conversation) => {
    const handles = name.replace(/^mpdm-|-\d+$/g, "").split("--");
    return named.filter(({ handle }) => handles.includes(handle)).length - Math.abs(handles.length - everyone.size);
  };
  let asked = 0;
  for (const anew of knownOwnList(core, lookup) ? [false, true] : [false]) {
    const groups = (await ownDms(core, lookup, { anew })).filter(({ kind }) => kind === "group-dm");
    asked = 0;
    for (const { id } of groups.sort((a, b) => likeness(b) - likeness(a))) {
      if (!knownMembers(core, lookup, id) && ++asked > MOST_ASKED / 2) continue;
      const members = await groupDmMembers(core, lookup, id);
      if (members.length === everyone.size && members.every((one) => everyone.has(one))) return id;
    }
  }
  throw new Problem(
    "no_dm",
    `No group DM with just ${describePeople(named)} was found. slack_list_channels with query "@" lists yours.`,
  );
}
