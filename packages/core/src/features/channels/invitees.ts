import { inline } from "@belay/markdown";
import type { Call } from "../../calls/contract/call.ts";
import { exactName } from "../../calls/conversations/places.ts";
import { findGroup, groupMembers } from "../../directory/facts/groups.ts";
import { personFacts } from "../../directory/facts/people.ts";
import { fewAtATime } from "../../directory/facts/slack-requests.ts";
import type { Person } from "../../directory/facts/types.ts";
import { findPerson } from "../../directory/find/find-person.ts";
import { Problem } from "../../platform/errors/problem.ts";

/** Each is looked up at Slack, which allows a hundred look-ups a minute. */
const MOST_INVITED = 50;

export interface Invitee {
  id: string;
  name: string;
  /** As a card names them. */
  exactName?: string;
}

const refuse = (code: string, text: string) => new Problem(code, text, "invite");
const tooMany = () => refuse("too_many", `One call invites ${MOST_INVITED} people at most. Invite the rest in Slack.`);

async function peopleNamed(call: Call, typed: string): Promise<Person[]> {
  const group = await findGroup(call.core, call, typed);
  if (!group) {
    const person = await findPerson(call.core, call, typed, { write: true });
    if (person.deactivated) throw refuse("deactivated", `${inline(person.name)} has been deactivated. Leave them out.`);
    return [person];
  }
  const ids = await groupMembers(call.core, call, group.id);
  if (ids.length > MOST_INVITED) throw tooMany();
  const found = new Map<string, Person | undefined>();
  await fewAtATime(ids, async (id) => found.set(id, await personFacts(call.core, call, id)));
  const people = ids.flatMap((id) => found.get(id) ?? []).filter(({ deactivated }) => !deactivated);
  if (people.length === 0) throw refuse("empty_group", `Nobody is in @${inline(group.handle)}. Name the people.`);
  return people;
}

/** The people that names and user groups stand for, each once. */
export async function resolveInvitees(call: Call, given: string[]): Promise<Invitee[]> {
  const names = given.map((name) => name.trim()).filter(Boolean);
  if (names.length > MOST_INVITED) throw tooMany();
  const invitees = new Map<string, Invitee>();
  for (const typed of names) {
    for (const person of await peopleNamed(call, typed)) {
      const { id, name, guest } = person;
      // Slack limits who may add a guest to a channel, and Belay cannot see whether this member may.
      if (guest && call.identity === "bot")
        throw refuse("guest", `${inline(name)} is a guest, whom the bot does not invite. A person must do that.`);
      invitees.set(id, { id, name: `${inline(name)}${guest ? " (guest)" : ""}`, exactName: exactName(person) });
    }
    if (invitees.size > MOST_INVITED) throw tooMany();
  }
  return [...invitees.values()];
}
