import { directoryLists, type Workspace } from "@belay/db";
import type { SlackUser } from "@belay/slack";
import { eq } from "drizzle-orm";
import { cancelHeldFor } from "../../calls/approvals/cancel-held.ts";
import type { Core } from "../../platform/core/core.ts";
import { startDirectory } from "../../tenancy/directory/fill.ts";
import { invalidateFacts } from "../../tenancy/directory/freshness.ts";
import { toPerson } from "../../tenancy/directory/shapes.ts";
import { holdsPerson } from "../../tenancy/directory/store.ts";
import { recheckScheduled } from "../../tenancy/revocation/scheduled.ts";
import { followUp } from "./follow-up.ts";

export async function onChannel(core: Core, workspace: Workspace, id: string): Promise<void> {
  await invalidateFacts(core, workspace.id, id);
  await recheckScheduled(core, workspace.id, { conversation: id });
  await followUp(core, workspace, "channel", id);
}

export async function onPerson(core: Core, workspace: Workspace, user: SlackUser): Promise<void> {
  const person = toPerson(workspace, user);
  // An approver need never have signed in, so this cannot wait for a change to a member.
  if (person.guest) await cancelHeldFor(core, workspace.id, user.id);
  if (await holdsPerson(core, workspace.id, person)) return;
  await invalidateFacts(core, workspace.id, user.id);
  await followUp(core, workspace, "person", user.id);
}

/** The app has gained or lost a team of its org, so the lists are no longer whole. */
export async function onTeams(core: Core, workspace: Workspace): Promise<void> {
  await core.db.delete(directoryLists).where(eq(directoryLists.workspaceId, workspace.id));
  await invalidateFacts(core, workspace.id);
  await startDirectory(core, workspace.id);
}
