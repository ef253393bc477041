import { type Mention, mentionClaims, mentions, type Workspace } from "@belay/db";
import { and, eq, isNotNull } from "drizzle-orm";
import { startCall } from "../../../calls/contract/call.ts";
import type { Core } from "../../../platform/core/core.ts";
import { loggable } from "../../../platform/errors/problem.ts";
import type { JobKind } from "../../../platform/jobs/schedule.ts";
import { SECOND } from "../../../platform/time/durations.ts";
import { loadAgent } from "../../../tenancy/connections/agents.ts";
import { getWorkspace } from "../../../tenancy/workspaces/store.ts";
import { listeningBot, WAIT_TOOL } from "../readers.ts";
import { eligibleIn } from "./eligible.ts";
import { inboxesInUse, KEPT_MS } from "./inbox.ts";

const NOBODY_WAITING =
  "No agent is waiting for mentions just now. Yours is kept for a day, and the next to wait gets it.";

/** An agent that is in a loop begins its next wait within this time. */
const BETWEEN_WAITS_MS = 5 * SECOND;

/** Until when an agent may be waiting on the inboxes that have yet to deliver it. Nothing if there are none. */
async function awaitedUntil(core: Core, mention: Mention): Promise<number | undefined> {
  const claims = await core.db.select().from(mentionClaims).where(eq(mentionClaims.mentionId, mention.id));
  if (claims.some(({ leasedUntil }) => leasedUntil !== null)) return undefined;
  const inboxes = await inboxesInUse(core, mention.workspaceId);
  for (const { id, connectionId, identity, usedAt } of inboxes.sort((a, b) => b.usedAt - a.usedAt)) {
    if (claims.some(({ inboxId }) => inboxId === id)) continue;
    const agent = await loadAgent(core, mention.workspaceId, connectionId);
    if (agent && (await eligibleIn(startCall(core, agent, WAIT_TOOL).with({ identity }), mention)))
      return usedAt + core.callMs + BETWEEN_WAITS_MS;
  }
  return undefined;
}

async function tellThatNobodyWaits(core: Core, workspace: Workspace, mention: Mention): Promise<void> {
  if ((await core.db.$count(mentions, and(eq(mentions.id, mention.id), isNotNull(mentions.takenAt)))) > 0) return;
  const { conversation: channel, author: user, threadTs } = mention;
  const notice = { channel, user, thread_ts: threadTs ?? undefined, text: NOBODY_WAITING };
  await listeningBot(core, workspace).call("chat.postEphemeral", notice);
}

/** Runs soon after a mention, to tell its author if no agent is waiting for it, and a day later to erase it. */
export const mentionJob: JobKind = {
  name: "mention",
  async run(core, { workspaceId, subject }) {
    const same = eq(mentions.id, subject);
    const [mention] = await core.db.select().from(mentions).where(same);
    const workspace = await getWorkspace(core, workspaceId);
    if (!mention || !workspace) return undefined;
    const eraseAt = mention.writtenAt + KEPT_MS;
    if (core.now() >= eraseAt) {
      await core.db.delete(mentions).where(same);
      return undefined;
    }
    if (mention.checkedAt === null && mention.takenAt === null) {
      // Best effort: a retry would come too late to help.
      const report = (error: unknown) =>
        void core.log.warn({ error: loggable(error) }, "could not say that no agent is waiting");
      const until = await awaitedUntil(core, mention).catch(report);
      // In a burst, the agents that are waiting take a while to come to it.
      if (until !== undefined && until > core.now()) return until;
      await core.db.update(mentions).set({ checkedAt: core.now() }).where(same);
      if (until !== undefined) await tellThatNobodyWaits(core, workspace, mention).catch(report);
    }
    return eraseAt;
  },
};
