import type { Core } from "../../platform/core/core.ts";
import { personFacts } from "../../tenancy/directory/people.ts";
import type { Asker } from "../../tenancy/directory/types.ts";
import { findMember } from "../../tenancy/members/facts.ts";

/** An approver sees the text of a key's writes and the names of its private channels, so must be a full member. */
export async function mayApprove(core: Core, asker: Asker, slackUserId: string): Promise<boolean> {
  const [person, member] = await Promise.all([
    personFacts(core, asker, slackUserId),
    findMember(core, asker.workspace.id, slackUserId),
  ]);
  if (!person || person.guest || person.outsider || person.bot || person.deactivated) return false;
  return member?.status !== "cut-off";
}
