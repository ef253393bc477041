import { personFacts } from "../../directory/facts/people.ts";
import type { LookupContext } from "../../directory/facts/types.ts";
import { findPerson } from "../../directory/find/find-person.ts";
import type { Core } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { findMember } from "../../tenancy/members/facts.ts";

/** An approver sees the text of a key's writes and the names of its private channels, so must be a full member. */
export async function mayApprove(core: Core, lookup: LookupContext, slackUserId: string): Promise<boolean> {
  const [person, member] = await Promise.all([
    personFacts(core, lookup, slackUserId),
    findMember(core, lookup.workspace.id, slackUserId),
  ]);
  if (!person || person.guest || person.outsider || person.bot || person.deactivated) return false;
  return member?.status !== "cut-off";
}

export async function readPerson(core: Core, lookup: LookupContext, typed: string): Promise<string> {
  const person = await findPerson(core, lookup, typed, { write: true });
  const unadmitted = person.guest && !lookup.workspace.settings.guests;
  if (!(person.bot || person.outsider || person.deactivated || unadmitted)) return person.id;
  throw new Problem("invalid_person", `${person.name} is not someone who can sign in to this workspace. Name another.`);
}

export async function readApprover(core: Core, lookup: LookupContext, typed: string): Promise<string> {
  const id = await readPerson(core, lookup, typed);
  if (await mayApprove(core, lookup, id)) return id;
  throw new Problem(
    "invalid_person",
    "An approver sees the key's writes, so cannot be a guest or be cut off. Name a full member.",
  );
}
