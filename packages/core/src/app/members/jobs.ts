import { members, type Workspace, workspaces } from "@belay/db";
import { type ArgumentsOf, SlackError } from "@belay/slack";
import { and, count, eq, inArray, isNull, lt, or, sql } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { type JobKind, schedule } from "../../platform/jobs/schedule.ts";
import { HOUR, MINUTE } from "../../platform/time/durations.ts";
import { memberFacts } from "../../tenancy/members/facts.ts";
import { nextCursor } from "../../tenancy/tokens/pages.ts";
import { slackClientFor } from "../../tenancy/tokens/slack-client.ts";
import { getWorkspace } from "../../tenancy/workspaces/store.ts";
import { applyAccount, recheckMember, witnessOf } from "./recheck.ts";

/** Up to this many members are asked about one by one. Beyond it, pages of the whole team cost fewer calls. */
const ONE_BY_ONE = 100;
const PAGE = 500;
const BATCH = 5;
/** How long the pages get, before those whom they did not reach are asked about one by one. */
const HEAD_START_MS = 15 * MINUTE;

const activeIn = (workspaceId: string) => and(eq(members.workspaceId, workspaceId), eq(members.status, "active"));

async function markChecked(core: Core, ids: string[]): Promise<void> {
  await core.db.update(members).set({ checkedAt: core.now() }).where(inArray(members.id, ids));
}

/** Starts each hour's round. */
const hourly: JobKind = {
  name: "members.hourly",
  atStart: true,
  async run(core) {
    const sizes = await core.db
      .select({ workspaceId: members.workspaceId, size: count(), teamId: workspaces.teamId })
      .from(members)
      .innerJoin(workspaces, eq(workspaces.id, members.workspaceId))
      .where(and(eq(members.status, "active"), isUnchecked(core)))
      .groupBy(members.workspaceId, workspaces.teamId);
    for (const { workspaceId, size, teamId } of sizes) {
      const teams = size <= ONE_BY_ONE ? [] : teamId ? [teamId] : await teamsOf(core, workspaceId);
      for (const team of teams)
        await schedule(core, { kind: page.name, workspaceId, subject: team, dueAt: core.now() });
      await schedule(core, { kind: rest.name, workspaceId, dueAt: core.now() + (teams.length ? HEAD_START_MS : 0) });
    }
    return core.now() + HOUR;
  },
};

/** The margin only keeps a restart, or the round under way, from asking again about someone just checked. */
const isUnchecked = (core: Core) =>
  or(isNull(members.checkedAt), lt(members.checkedAt, core.now() - HEAD_START_MS - 5 * MINUTE));

async function teamsOf(core: Core, workspaceId: string): Promise<string[]> {
  const team = sql<string>`unnest(${members.teams})`;
  const rows = await core.db.selectDistinct({ team }).from(members).where(activeIn(workspaceId));
  return rows.map((row) => row.team);
}

/** One page of one team. Its subject is `<team>` or `<team> <cursor>`, and it queues the next page. */
const page: JobKind = {
  name: "members.page",
  async run(core, { workspaceId, subject }) {
    const [team, cursor] = subject.split(" ");
    const workspace = await getWorkspace(core, workspaceId);
    const listed = workspace && (await listPage(core, workspace, { team_id: team, cursor, limit: PAGE }));
    if (!listed) return undefined;
    const accounts = new Map(listed.members.map((user) => [user.id, user]));
    const known = await core.db
      .select()
      .from(members)
      .where(and(activeIn(workspaceId), inArray(members.slackUserId, [...accounts.keys()])));
    // On Grid, one team's list can show as gone someone who is still in another: ending a member takes `users.info`.
    const settled = known.filter((member) => memberFacts(workspace, accounts.get(member.slackUserId)));
    for (const member of settled) await applyAccount(core, workspace, member, accounts.get(member.slackUserId));
    await markChecked(
      core,
      settled.map(({ id }) => id),
    );
    const next = nextCursor(listed);
    if (next) await schedule(core, { kind: page.name, workspaceId, subject: `${team} ${next}`, dueAt: core.now() });
    return undefined;
  },
};

async function listPage(core: Core, workspace: Workspace, args: ArgumentsOf<"users.list">) {
  const owner = await witnessOf(core, workspace);
  if (!owner) return undefined;
  return slackClientFor(core, workspace, owner, { background: true })
    .call("users.list", args)
    .catch((error) => {
      if (error instanceof SlackError && ["invalid_cursor", "team_access_not_granted"].includes(error.code)) return;
      throw error;
    });
}

const rest: JobKind = {
  name: "members.rest",
  async run(core, { workspaceId }) {
    const workspace = await getWorkspace(core, workspaceId);
    if (!workspace) return undefined;
    // In no fixed order, so that one account that Slack always fails on cannot shield the others.
    const due = await core.db
      .select()
      .from(members)
      .where(and(activeIn(workspaceId), isUnchecked(core)))
      .orderBy(sql`random()`)
      .limit(BATCH);
    for (const member of due) {
      await recheckMember(core, workspace, member.slackUserId, { background: true });
      await markChecked(core, [member.id]);
    }
    return due.length === BATCH ? core.now() : undefined;
  },
};

export const recheckJobs = [hourly, page, rest];
