import {
  type DirectoryList,
  directoryEntries,
  directoryLists,
  type EntryKind,
  members,
  slackTokens,
  type Workspace,
} from "@belay/db";
import { SlackError } from "@belay/slack";
import { and, desc, eq, isNotNull, lt, sql } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { type JobKind, schedule } from "../../platform/jobs/schedule.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../platform/time/durations.ts";
import { type SlackClient, slackClientFor } from "../../tenancy/tokens/slack-client.ts";
import { getWorkspace } from "../../tenancy/workspaces/store.ts";
import { factCache, invalidateFacts, stampNow } from "../facts/freshness.ts";
import { teamsOf } from "../facts/slack-requests.ts";
import { readPage } from "./slack-lists.ts";
import { listOf, saveEntries } from "./store.ts";

const PAGE_MS = 15 * SECOND;
const KINDS: EntryKind[] = ["channel", "person"];

const lists = factCache<DirectoryList>({ max: 4_000 });
const requested = factCache<true>({ max: 4_000 });

async function loadList(core: Core, workspaceId: string, kind: EntryKind): Promise<DirectoryList | undefined> {
  const [list] = await core.db.select().from(directoryLists).where(listOf(workspaceId, kind));
  return list;
}

/** How far a list has been read. Nothing, before its first page. */
export async function listState(core: Core, workspaceId: string, kind: EntryKind): Promise<DirectoryList | undefined> {
  const known = lists.get(core, workspaceId, kind, [kind]);
  if (known) return known.value;
  const stamp = stampNow(core);
  const list = await loadList(core, workspaceId, kind);
  if (list?.completeAt) lists.set(core, workspaceId, kind, list, stamp);
  return list;
}

/** The bot, or with no bot a full member. Either sees the public channels and people that all members do. */
export async function directoryReader(core: Core, workspace: Workspace, ms: number): Promise<SlackClient | undefined> {
  const options = { background: true, deadline: performance.now() + ms };
  if (workspace.botUserId) return slackClientFor(core, workspace, "bot", options);
  const [reader] = await core.db
    .select({ id: members.id })
    .from(slackTokens)
    .innerJoin(members, eq(members.id, slackTokens.owner))
    .where(
      and(
        eq(slackTokens.workspaceId, workspace.id),
        isNotNull(slackTokens.level),
        eq(members.status, "active"),
        eq(members.guest, false),
      ),
    )
    .orderBy(desc(slackTokens.updatedAt))
    .limit(1);
  return reader && slackClientFor(core, workspace, reader.id, options);
}

/** Whether events can be counted on to bring changes between passes. */
export const eventsFlow = (core: Core, { botUserId, eventsHeardAt }: Workspace) =>
  botUserId !== null && eventsHeardAt !== null && core.now() - eventsHeardAt < DAY;

/** However often a pass is asked for, a long list is not read over and over. */
const restUntil = (list: DirectoryList) => list.startedAt + Math.max(list.pages, 5) * MINUTE;

/** Reads one page. The page and the place after it are committed together, so any replica can go on from there. */
export async function readOn(core: Core, slack: SlackClient, kind: EntryKind, before: DirectoryList | undefined) {
  const { workspace } = slack;
  const seenAt = core.now();
  const pass = before?.teams.length
    ? before
    : { teams: await teamsOf(core, workspace, slack), cursor: null, pages: 0, startedAt: seenAt };
  // An org that has given the app no team yet.
  if (pass.teams.length === 0) return true;
  const { items, place } = await readPage(slack, kind, pass);
  const ended = place.teams.length === 0;
  const { startedAt } = pass;
  const after = {
    ...place,
    startedAt,
    pages: pass.pages + 1,
    completeAt: ended ? seenAt : (before?.completeAt ?? null),
  };

  const finished = await core.db.transaction(async (tx) => {
    const [current] = await tx.select().from(directoryLists).where(listOf(workspace.id, kind)).for("update");
    // Someone else has read on, or the directory was emptied and the earlier pages are gone.
    if (current?.startedAt !== before?.startedAt || current?.pages !== before?.pages) return false;
    await saveEntries(tx, workspace.id, items, seenAt, workspace.orgWide ? startedAt : undefined);
    await tx
      .insert(directoryLists)
      .values({ workspaceId: workspace.id, kind, ...after })
      .onConflictDoUpdate({ target: [directoryLists.workspaceId, directoryLists.kind], set: after });
    if (!ended) return false;
    const { workspaceId, seenAt: lastSeen } = directoryEntries;
    await tx
      .delete(directoryEntries)
      .where(and(eq(workspaceId, workspace.id), eq(directoryEntries.kind, kind), lt(lastSeen, startedAt)));
    return true;
  });
  // The planner needs statistics to use the indexes of a long list, and the embedded database gathers none itself.
  const grown = !before?.completeAt && after.pages > 1 && (finished || Number.isInteger(Math.log2(after.pages) / 2));
  if (grown)
    await core.db.execute(
      sql`analyze (skip_locked) ${directoryEntries} (workspace_id, kind, key, handle_key, real_key)`,
    );
  if (finished) await invalidateFacts(core, workspace.id, kind);
  return finished;
}

export const fillDirectory: JobKind = {
  name: "directory.fill",
  async run(core, { workspaceId, subject }) {
    const kind = subject as EntryKind;
    const workspace = await getWorkspace(core, workspaceId);
    const slack = workspace && (await directoryReader(core, workspace, PAGE_MS));
    if (!slack) return undefined;
    const list = await loadList(core, workspaceId, kind);
    if (list?.completeAt && list.teams.length === 0 && restUntil(list) > core.now()) return restUntil(list);
    try {
      if (!(await readOn(core, slack, kind, list))) return core.now();
      return core.now() + (eventsFlow(core, workspace) ? 12 * HOUR : HOUR);
    } catch (error) {
      if (!(error instanceof SlackError)) throw error;
      // The place is lost, so the next run begins a new pass.
      if (error.code === "invalid_cursor" || error.code === "team_access_not_granted")
        await core.db.update(directoryLists).set({ teams: [], cursor: null }).where(listOf(workspaceId, kind));
      throw error;
    }
  },
};

const queue = (core: Core, workspaceId: string, kind: EntryKind) =>
  schedule(core, { kind: fillDirectory.name, workspaceId, subject: kind, dueAt: core.now() });

/** Queues the reading of a workspace's channels and people. Call it when the workspace gains a token. */
export async function startDirectory(core: Core, workspaceId: string): Promise<void> {
  for (const kind of KINDS) await queue(core, workspaceId, kind);
}

/** Asks for a pass because a look-up missed. It costs a query at most once a minute. */
export async function requestFill(core: Core, workspaceId: string, kind: EntryKind): Promise<void> {
  if (requested.get(core, workspaceId, kind, [])) return;
  requested.set(core, workspaceId, kind, true, stampNow(core));
  await queue(core, workspaceId, kind);
}
