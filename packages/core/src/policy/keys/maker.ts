import type { Connection, Member } from "@belay/db";
import { conversationFacts, memberIsIn } from "../../directory/facts/facts.ts";
import { fewAtATime } from "../../directory/facts/slack-requests.ts";
import type { LookupContext } from "../../directory/facts/types.ts";
import type { Core } from "../../platform/core/core.ts";
import { isAdmitted, loadMember } from "../../tenancy/connections/agents.ts";

export const namedIds = ({ channels }: Pick<Connection, "channels">) => channels?.named.map(({ id }) => id) ?? [];

/** Sorts those of these channels that are private today by whether a member is in them. `lookup` acts as the bot. */
export async function privateChannelsOf(core: Core, lookup: LookupContext, member: Member | undefined, ids: string[]) {
  const admitted = member && isAdmitted(lookup.workspace, member);
  const sorted = { joined: new Set<string>(), closed: new Set<string>() };
  await fewAtATime([...(await conversationFacts(core, lookup, ids)).values()], async ({ id, kind }) => {
    if (kind !== "private") return;
    const isIn = admitted && (await memberIsIn(core, { ...lookup, member }, id));
    (isIn ? sorted.joined : sorted.closed).add(id);
  });
  return sorted;
}

/** The same for a key's maker, which says what the key keeps and what it has lost. With no maker, it loses none. */
export async function makersChannels(
  core: Core,
  lookup: LookupContext,
  key: Pick<Connection, "makerId" | "channels">,
  ids = namedIds(key),
) {
  if (!key.makerId) return { joined: new Set<string>(), closed: new Set<string>() };
  return privateChannelsOf(core, lookup, await loadMember(core, lookup.workspace.id, key.makerId), ids);
}
