import { type RelayRun, relayRuns } from "@belay/db";
import { escapeMrkdwn } from "@belay/markdown";
import { and, eq, lt } from "drizzle-orm";
import { actions, button, context, plain } from "../../calls/conversations/blocks.ts";
import type { AgentConnection, Core } from "../../platform/core/core.ts";
import type { JobKind } from "../../platform/jobs/schedule.ts";
import { DAY } from "../../platform/time/durations.ts";
import { AWAY_BUTTON } from "./card.ts";
import { postForHook, relayBot } from "./record.ts";
import { shown } from "./show.ts";
import type { RelayAgent } from "./switches.ts";

const KEPT_MS = 30 * DAY;

const idOf = (core: Core, { connection }: AgentConnection, session: string) =>
  core.vault.fingerprint(`relay ${connection.id} ${session}`);

export const projectOf = (folder: string) => shown(folder.split(/[\\/]/).findLast(Boolean) ?? "A project", 80);

export async function findRun(core: Core, agent: AgentConnection, session: string): Promise<RelayRun | undefined> {
  const [run] = await core.db
    .select()
    .from(relayRuns)
    .where(eq(relayRuns.id, idOf(core, agent, session)));
  return run;
}

export async function runAt(core: Core, workspaceId: string, conversation: string, threadTs: string) {
  if (!conversation.startsWith("D")) return undefined;
  const thread = and(eq(relayRuns.conversation, conversation), eq(relayRuns.threadTs, threadTs));
  const [run] = await core.db
    .select()
    .from(relayRuns)
    .where(and(eq(relayRuns.workspaceId, workspaceId), thread));
  return run;
}

/** A run with its thread, which is started the first time that there is something to say. */
export async function openRun(
  core: Core,
  agent: RelayAgent,
  { session, folder }: { session: string; folder: string },
): Promise<RelayRun> {
  const id = idOf(core, agent, session);
  const usedAt = core.now();
  const [known] = await core.db.update(relayRuns).set({ usedAt }).where(eq(relayRuns.id, id)).returning();
  if (known) return known;

  const person = agent.member.slackUserId;
  const bot = relayBot(core, agent);
  const { channel } = await bot.call("conversations.open", { users: person });
  const project = projectOf(folder);
  const blocks = [
    { type: "header", text: plain(project, 150) },
    context(`Belay relay for ${shown(agent.connection.name, 80)}. This run's prompts arrive in the thread.`),
    actions(button(AWAY_BUTTON, "Switch Away off", "off")),
  ];
  const message = { text: escapeMrkdwn(project), parse: "none" as const, blocks };
  const { ts } = await postForHook(core, agent, { post: "thread" }, { channel: channel.id, ...message });
  const owner = { workspaceId: agent.workspace.id, connectionId: agent.connection.id, person };
  const [run] = (await core.db
    .insert(relayRuns)
    .values({ id, ...owner, conversation: channel.id, threadTs: ts, handled: [], usedAt })
    .onConflictDoUpdate({ target: relayRuns.id, set: { usedAt } })
    .returning()) as [RelayRun];
  // Another hook of the same run started its thread first.
  if (run.threadTs !== ts) await bot.call("chat.delete", { channel: channel.id, ts });
  return run;
}

export async function setContinued(core: Core, run: RelayRun, continued: number): Promise<void> {
  if (continued !== run.continued) await core.db.update(relayRuns).set({ continued }).where(eq(relayRuns.id, run.id));
}

/** Where a post in a run's thread goes. */
export const inRun = (run: RelayRun) => ({ channel: run.conversation, thread_ts: run.threadTs });

export const sweepRuns: JobKind = {
  name: "relay.sweep",
  atStart: true,
  async run(core) {
    await core.db.delete(relayRuns).where(lt(relayRuns.usedAt, core.now() - KEPT_MS));
    return core.now() + DAY;
  },
};
