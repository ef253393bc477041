import { indexWaits, type MentionInbox, type Workspace } from "@belay/db";
import { and, eq, not, sql } from "drizzle-orm";
import { readOwnList } from "../../../directory/facts/own-list.ts";
import type { Conversation } from "../../../directory/facts/types.ts";
import type { Core } from "../../../platform/core/core.ts";
import { keyCovers } from "../../../policy/decide/patterns.ts";
import { loadAgent } from "../../../tenancy/connections/agents.ts";
import { anyOf } from "../../index/hearing.ts";
import { matchListeners } from "../../index/listeners.ts";
import { KEPT_MS, LOOK_BACK_MS } from "../mentions/inbox.ts";
import { listeningBot } from "../readers.ts";

const ROWS_AT_ONCE = 1000;

/** Reads the bot's conversations. All count as heard, and those where a mention could be for an inbox are checked. */
export async function readBotList(core: Core, workspace: Workspace, inboxes: MentionInbox[]): Promise<void> {
  const lookup = { workspace, member: undefined, slack: listeningBot(core, workspace, true) };
  const { conversations, stamp } = await readOwnList(core, lookup, { anew: true });
  await matchListeners(core, workspace.id, "bot", [...conversations.keys()], stamp.at);

  const agents = await Promise.all(inboxes.map(({ connectionId }) => loadAgent(core, workspace.id, connectionId)));
  const isWanted = (place: Conversation) =>
    agents.some((agent) => {
      if (agent?.member) return place.kind !== "dm" || place.user === agent.member.slackUserId;
      return agent?.connection.channels && keyCovers(agent.connection.channels, place);
    });
  const ids = [...conversations.values()].filter((place) => !place.archived && isWanted(place)).map(({ id }) => id);
  const { workspaceId, conversation, threadTs, forInbox } = indexWaits;
  await core.db
    .update(indexWaits)
    .set({ forInbox: false })
    .where(and(eq(workspaceId, workspace.id), forInbox, not(anyOf(conversation, ids))));

  const opened = Math.min(...inboxes.map(({ openedAt }) => openedAt));
  const checkedAt = Math.max(core.now() - KEPT_MS, opened - LOOK_BACK_MS);
  const shared = { workspaceId: workspace.id, threadTs: "", forInbox: true, checkedAt };
  for (let start = 0; start < ids.length; start += ROWS_AT_ONCE) {
    await core.db
      .insert(indexWaits)
      .values(ids.slice(start, start + ROWS_AT_ONCE).map((id) => ({ ...shared, conversation: id })))
      .onConflictDoUpdate({
        target: [workspaceId, conversation, threadTs],
        set: { forInbox: true, checkedAt: sql`least(${indexWaits.checkedAt}, excluded.checked_at)` },
        setWhere: not(forInbox),
      });
  }
}
