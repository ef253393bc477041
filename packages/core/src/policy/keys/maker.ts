import type { Connection, Member } from "@belay/db";
import type { Core } from "../../platform/core/core.ts";
import { isAdmitted, loadMember } from "../../tenancy/connections/agents.ts";
import { conversationFacts, memberIsIn } from "../../tenancy/directory/facts.ts";
import { fewAtATime } from "../../tenancy/directory/slack-requests.ts";
import type { Asker } from "../../tenancy/directory/types.ts";

export const namedIds = ({ channels }: Pick<Connection, "channels">) => channels?.named.map(({ id }) => id) ?? [];

/** Sorts those of these channels that are private today by whether a member is in them. `asker` acts as the bot. */
export async function privateChannelsOf(core: Core, asker: Asker, member: Member | undefined, ids: string[]) {
  const admitted = member && isAdmitted(asker.workspace, member);
  const sorted = { joined: new Set<string>(), closed: new Set<string>() };
  await fewAtATime([...(await conversationFacts(core, asker, ids)).values()], async ({ id, kind }) => {
    if (kind !== "private") return;
    const isIn = admitted && (await memberIsIn(core, { ...asker, member }, id));
    (isIn ? sorted.joined : sorted.closed).add(id);
  });
  return sorted;
}

/** The same for a key's maker, which says what the key keeps and what it has lost. With no maker, it loses none. */
export async function makersChannels(
  core: Core,
  asker: Asker,
  key: Pick<Connection, "makerId" | "channels">,
  ids = namedIds(key),
) {
  if (!key.makerId) return { joined: new Set<string>(), closed: new Set<string>() };
  return privateChannelsOf(core, asker, await loadMember(core, asker.workspace.id, key.makerId), ids);
}
