import { type Mention, mentionClaims, mentions, type Workspace } from "@belay/db";
import { and, eq, isNotNull } from "drizzle-orm";
import { startCall } from "../../../calls/contract/call.ts";
import type { Core } from "../../../platform/core/core.ts";
import { loggable } from "../../../platform/errors/problem.ts";
import type { JobKind } from "../../../platform/jobs/schedule.ts";
import { loadAgent } from "../../../tenancy/connections/agents.ts";
import { getWorkspace } from "../../../tenancy/workspaces/store.ts";
import { listeningBot } from "../sweep.ts";
import { eligibleIn } from "./eligible.ts";
import { inboxesInUse, KEPT_MS } from "./inbox.ts";

const WAIT_TOOL = { name: "slack_wait", level: "read", access: "read" } as const;
const NOBODY_WAITING =
  "No agent is waiting for mentions just now. Yours is kept for a day, and the next to wait gets it.";

/** Whether an inbox that is in use has yet to deliver it. */
async function isWaiting(core: Core, mention: Mention): Promise<boolean> {
  const claims = await core.db.select().from(mentionClaims).where(eq(mentionClaims.mentionId, mention.id));
  if (claims.some(({ leasedUntil }) => leasedUntil !== null)) return false;
  for (const { id, connectionId, identity } of await inboxesInUse(core, mention.workspaceId)) {
    if (claims.some(({ inboxId }) => inboxId === id)) continue;
    const agent = await loadAgent(core, mention.workspaceId, connectionId);
    if (agent && (await eligibleIn(startCall(core, agent, WAIT_TOOL).with({ identity }), mention))) return true;
  }
  return false;
}

async function tellIfNobodyWaits(core: Core, workspace: Workspace, mention: Mention): Promise<void> {
  if (!(await isWaiting(core, mention))) return;
  if ((await core.db.$count(mentions, and(eq(mentions.id, mention.id), isNotNull(mentions.takenAt)))) > 0) return;
  const { conversation: channel, author: user, threadTs } = mention;
  const notice = { channel, user, thread_ts: threadTs ?? undefined, text: NOBODY_WAITING };
  await listeningBot(core, workspace).call("chat.postEphemeral", notice);
}

/** Runs twice for a mention: soon after it, to tell its author if no agent took it, and to erase it. */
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
      await core.db.update(mentions).set({ checkedAt: core.now() }).where(same);
      // Best effort: a retry would come too late to help.
      await tellIfNobodyWaits(core, workspace, mention).catch((error) =>
        core.log.warn({ error: loggable(error) }, "could not say that no agent is waiting"),
      );
    }
    return eraseAt;
  },
};
