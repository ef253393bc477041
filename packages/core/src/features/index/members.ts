import type { Member, Workspace } from "@belay/db";
import { indexConcerns, indexListeners, indexMessages, indexPeriods, indexReads, indexWaits } from "@belay/db";
import { and, eq } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import type { Core } from "../../platform/core/core.ts";
import { schedule } from "../../platform/jobs/schedule.ts";
import { anyOf } from "./hearing.ts";
import { forgetRoster } from "./roster.ts";
import { dropText } from "./text-cache.ts";

export const LIST_JOB = "index.list";

/** For a member who has just agreed to the feed. A job lists their conversations, and fills the last two weeks. */
export async function startListening(core: Core, workspace: Workspace, member: Pick<Member, "id">): Promise<void> {
  await forgetRoster(core, workspace.id);
  await schedule(core, { kind: LIST_JOB, workspaceId: workspace.id, subject: member.id, dueAt: core.now() });
}

/** Erases a member's rows, and all that the index and the cache have of conversations that only they brought in. */
export async function eraseMember(core: Core, workspaceId: string, memberId: string): Promise<void> {
  await forgetRoster(core, workspaceId);
  const here = (table: { workspaceId: PgColumn }) => eq(table.workspaceId, workspaceId);
  const conversations = await core.db.transaction(async (tx) => {
    const owners = [
      [indexListeners, indexListeners.owner],
      [indexPeriods, indexPeriods.memberId],
      [indexReads, indexReads.memberId],
      [indexConcerns, indexConcerns.owner],
    ] as const;
    const theirs = new Set<string>();
    for (const [table, owner] of owners) {
      const own = and(here(table), eq(owner, memberId));
      for (const { conversation } of await tx
        .selectDistinct({ conversation: table.conversation })
        .from(table)
        .where(own))
        theirs.add(conversation);
      await tx.delete(table).where(own);
    }
    for (const [table] of owners.slice(0, 3)) {
      const shared = and(here(table), anyOf(table.conversation, [...theirs]));
      for (const { conversation } of await tx
        .selectDistinct({ conversation: table.conversation })
        .from(table)
        .where(shared))
        theirs.delete(conversation);
    }
    for (const table of [indexConcerns, indexMessages, indexWaits])
      await tx.delete(table).where(and(here(table), anyOf(table.conversation, [...theirs])));
    return theirs;
  });
  await Promise.all([...conversations].map((conversation) => dropText(core, workspaceId, conversation)));
}
