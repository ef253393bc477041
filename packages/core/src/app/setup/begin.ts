import { type Db, type SetupLink, setupLinks, type Workspace, workspaces } from "@belay/db";
import { and, eq, isNull } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { newId } from "../../platform/core/ids.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { type AppChoices, onLoopback, readChoices } from "../../tenancy/workspaces/app.ts";
import { issueLink, LINK_HOLDER } from "../../tenancy/workspaces/links.ts";
import { readSlug } from "../../tenancy/workspaces/slug.ts";
import { workspaceAddedOrRemoved } from "../../tenancy/workspaces/store.ts";
import { insertWorkspace } from "./add.ts";
import { removeWorkspace } from "./remove.ts";

/** How many sign-ups may be unfinished at once. The sweep makes room again. */
const MAX_UNFINISHED = 100;

type FirstStep = AppChoices & { slug: string };

function insertChosen(core: Core, tx: Db, typed: FirstStep, openSignup = false): Promise<Workspace> {
  const slug = readSlug(typed.slug);
  const chosen = { ...readChoices(core, typed), pkce: !onLoopback(core.url) };
  return insertWorkspace(core, tx, { id: newId("ws"), slug, openSignup, ...chosen }, LINK_HOLDER);
}

/** Makes the one workspace that a link is good for. From then on the link resumes it. */
export async function beginSetup(core: Core, link: SetupLink, typed: FirstStep): Promise<Workspace> {
  const workspace = await core.db.transaction(async (tx) => {
    const made = await insertChosen(core, tx, { ...typed, slug: link.slug ?? typed.slug });
    // Every start printed a link for the same first workspace, and none of them may outlive its setup.
    const same = link.kind === "start" ? eq(setupLinks.kind, "start") : eq(setupLinks.secretHash, link.secretHash);
    const bound = await tx
      .update(setupLinks)
      .set({ workspaceId: made.id })
      .where(and(same, isNull(setupLinks.workspaceId)))
      .returning();
    if (bound.length === 0) throw new Problem("link_used", "This link has made its workspace. Open it again to go on.");
    return made;
  });
  await workspaceAddedOrRemoved(core, workspace.id);
  return workspace;
}

/** Under open sign-up: makes a visitor's workspace, and the secret of the link that resumes it. */
export async function signUp(core: Core, typed: FirstStep): Promise<{ workspace: Workspace; secret: string }> {
  const begun = await core.db.transaction(async (tx) => {
    const unfinished = and(eq(workspaces.openSignup, true), isNull(workspaces.setupDoneAt));
    if ((await tx.$count(workspaces, unfinished)) >= MAX_UNFINISHED)
      throw new Problem(
        "signup_full",
        "Too many setups are under way. Try tomorrow, or ask the operator for an invite.",
      );
    const workspace = await insertChosen(core, tx, typed, true);
    return { workspace, secret: await issueLink(core, { kind: "signup", workspaceId: workspace.id }, tx) };
  });
  await workspaceAddedOrRemoved(core, begun.workspace.id);
  return begun;
}

/** Deletes a workspace whose setup is unfinished, which frees its name and its Slack team. The link then begins anew. */
export async function startOver(core: Core, link: SetupLink, workspace: Workspace): Promise<void> {
  if (workspace.setupDoneAt || link.workspaceId !== workspace.id)
    throw new Problem("setup_done", "This workspace is set up. An admin can delete it under Settings.");
  // A token that was pasted by mistake may be one that another program relies on.
  await removeWorkspace(core, { workspace, member: undefined }, { keepBot: true });
  // Open sign-up needs no link, and one without a workspace would be an invite.
  if (link.kind === "signup") return;
  await core.db
    .insert(setupLinks)
    .values({ ...link, workspaceId: null })
    .onConflictDoNothing();
}
