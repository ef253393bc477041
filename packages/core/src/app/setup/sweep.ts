import { installStates, members, setupLinks, workspaces } from "@belay/db";
import { and, eq, isNull, lte, or } from "drizzle-orm";
import type { JobKind } from "../../platform/jobs/schedule.ts";
import { DAY, HOUR } from "../../platform/time/durations.ts";
import { SETUP_MS } from "../../tenancy/workspaces/links.ts";
import { updateWorkspace } from "../../tenancy/workspaces/store.ts";
import { removeWorkspace } from "./remove.ts";

/** Clears expired links and installs, and frees the slugs of sign-ups that were abandoned. */
export const sweepSetups: JobKind = {
  name: "sweep setups",
  atStart: true,
  async run(core) {
    const now = core.now();
    await core.db.delete(setupLinks).where(lte(setupLinks.expiresAt, now));
    await core.db.delete(installStates).where(lte(installStates.expiresAt, now));
    // Only one that has given credentials can be waiting for Slack's approval.
    const idle = and(isNull(workspaces.clientId), isNull(workspaces.botUserId), lte(workspaces.createdAt, now - DAY));
    const abandoned = await core.db
      .select()
      .from(workspaces)
      .where(
        and(
          eq(workspaces.openSignup, true),
          isNull(workspaces.setupDoneAt),
          or(idle, lte(workspaces.createdAt, now - SETUP_MS)),
        ),
      );
    for (const workspace of abandoned) {
      // People can sign in once there is a bot, whether or not the link's holder ever did.
      const inUse = (await core.db.$count(members, eq(members.workspaceId, workspace.id))) > 0;
      if (inUse) await updateWorkspace(core, workspace.id, { setupDoneAt: now });
      else await removeWorkspace(core, { workspace, member: undefined });
    }
    return now + HOUR;
  },
};
