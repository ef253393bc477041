import { setupLinks, workspaces } from "@belay/db";
import { eq } from "drizzle-orm";
import type { Core, MemberOrOperator } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { recordChange } from "../../platform/ledger/changes.ts";
import { requireRole } from "../members/roles.ts";
import { endLinks, unusedStartLinks } from "./links.ts";
import { workspaceAddedOrRemoved } from "./store.ts";

/** Ends every link into the workspace, once it has an admin, or a bot token and no app to sign in with. */
export async function finishSetup(core: Core, actor: MemberOrOperator): Promise<void> {
  requireRole(actor, "admin");
  const { id, clientId, botUserId, setupDoneAt, openSignup } = actor.workspace;
  if (!actor.member && (clientId || !botUserId))
    throw new Problem("unfinished", clientId ? "Sign in with Slack to finish." : "Give a bot token first.");
  await core.db.transaction(async (tx) => {
    await endLinks(tx, id);
    if (!openSignup) await tx.delete(setupLinks).where(unusedStartLinks());
    await tx
      .update(workspaces)
      .set({ setupDoneAt: setupDoneAt ?? core.now() })
      .where(eq(workspaces.id, id));
    await recordChange(core, actor, "workspace.setup", { reopened: setupDoneAt !== null }, tx);
  });
  await workspaceAddedOrRemoved(core, id);
}
