import type { Core } from "../../platform/core/core.ts";
import { personFacts } from "../../tenancy/directory/people.ts";
import type { LookupContext } from "../../tenancy/directory/types.ts";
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
