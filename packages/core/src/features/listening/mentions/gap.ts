import { type MentionInbox, mentionInboxes } from "@belay/db";
import { fetchSince } from "../../../calls/messages/read.ts";
import { inOrder, tsAt } from "../../../calls/messages/ts.ts";
import { readOwnList } from "../../../directory/facts/own-list.ts";
import type { Conversation } from "../../../directory/facts/types.ts";
import type { Core } from "../../../platform/core/core.ts";
import { isFinal } from "../../../platform/errors/is-final.ts";
import { type JobKind, schedule } from "../../../platform/jobs/schedule.ts";
import { keyCovers } from "../../../policy/decide/patterns.ts";
import { loadAgent } from "../../../tenancy/connections/agents.ts";
import type { SlackClient } from "../../../tenancy/tokens/slack-client.ts";
import { getWorkspace } from "../../../tenancy/workspaces/store.ts";
import { listeningBot } from "../sweep.ts";
import { inboxesInUse, inUse, KEPT_MS, LOOK_BACK_MS } from "./inbox.ts";
import { recordMention } from "./record.ts";

/** Slack's events may have been missed, for one workspace or for all. `resumeAt` is when they flow again. */
export async function onEventGap(core: Core, workspaceId?: string, resumeAt = core.now()): Promise<void> {
  const inboxes = await core.db
    .update(mentionInboxes)
    .set({ gapAt: core.now() })
    .where(inUse(core, workspaceId))
    .returning({ workspaceId: mentionInboxes.workspaceId });
  for (const id of new Set(inboxes.map((inbox) => inbox.workspaceId))) {
    await schedule(core, { kind: mentionPass.name, workspaceId: id, dueAt: resumeAt });
  }
}

/** The bot's conversations in which a mention could be for one of these inboxes, in order of ID. */
async function conversationsFor(core: Core, bot: SlackClient, inboxes: MentionInbox[]): Promise<Conversation[]> {
  const { workspace } = bot;
  const agents = await Promise.all(inboxes.map(({ connectionId }) => loadAgent(core, workspace.id, connectionId)));
  const { conversations } = await readOwnList(core, { workspace, member: undefined, slack: bot });
  const isWanted = (place: Conversation) =>
    agents.some((agent) => {
      if (agent?.member) return place.kind !== "dm" || place.user === agent.member.slackUserId;
      return agent?.connection.channels && keyCovers(agent.connection.channels, place);
    });
  return [...conversations.values()]
    .filter((place) => !place.archived && isWanted(place))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
}

function ifFinal(error: unknown): undefined {
  if (!isFinal(error)) throw error;
  return undefined;
}

/** Looks for mentions among top-level messages, one conversation a run. Its subject is the last that was read. */
const mentionPass: JobKind = {
  name: "mentions.pass",
  async run(core, { workspaceId, subject }) {
    const [workspace, inboxes] = await Promise.all([getWorkspace(core, workspaceId), inboxesInUse(core, workspaceId)]);
    if (!workspace || inboxes.length === 0) return undefined;
    const bot = listeningBot(core, workspace, true);
    const opened = Math.min(...inboxes.map(({ openedAt }) => openedAt));
    const oldest = tsAt(Math.max(core.now() - KEPT_MS, opened - LOOK_BACK_MS));
    const place = (await conversationsFor(core, bot, inboxes).catch(ifFinal))?.find(({ id }) => id > subject);
    if (!place) return undefined;
    const history = await fetchSince(bot, { channel: place.id, oldest }).catch(ifFinal);
    const where = { conversation: place.id, direct: place.kind === "dm" };
    for (const message of inOrder(history?.messages ?? [])) await recordMention(core, workspace, where, message);
    await schedule(core, { kind: mentionPass.name, workspaceId, subject: place.id, dueAt: core.now() });
    return undefined;
  },
};

/** Mentions may have come while the gateway was down. */
const mentionsAtStart: JobKind = {
  name: "mentions at start",
  atStart: true,
  run: (core) => onEventGap(core).then(() => undefined),
};

export const gapJobs = [mentionPass, mentionsAtStart];
