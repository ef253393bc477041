import { type Db, type SetupLink, setupLinks, signIns, type Workspace, workspaces } from "@belay/db";
import { and, eq, gt, isNotNull, isNull, sql } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { hashSecret, newSecret } from "../../platform/core/ids.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { recordChange } from "../../platform/ledger/changes.ts";
import { DAY } from "../../platform/time/durations.ts";
import { readSlug } from "./slug.ts";
import { findWorkspace } from "./store.ts";

/** Slack's approval of an app can take days. */
export const SETUP_MS = 14 * DAY;
/** A link into a workspace that is in use makes an admin, so it is short-lived. */
const REOPEN_MS = DAY;
/** Who the ledger says made a change in setup, before anyone has signed in. */
export const LINK_HOLDER = "setup link";

export async function issueLink(
  core: Core,
  link: Pick<SetupLink, "kind"> & Partial<SetupLink>,
  tx: Db = core.db,
): Promise<string> {
  const secret = newSecret("set");
  await tx.insert(setupLinks).values({ secretHash: hashSecret(secret), expiresAt: core.now() + SETUP_MS, ...link });
  return secret;
}

/** Ends a workspace's links, and the sign-ins begun with them, each of which would still make an admin. */
export async function endLinks(tx: Db, workspaceId: string): Promise<void> {
  await tx.delete(setupLinks).where(eq(setupLinks.workspaceId, workspaceId));
  const makesAdmin = sql`${signIns.purpose} ->> 'makeAdmin' = 'true'`;
  await tx.delete(signIns).where(and(eq(signIns.workspaceId, workspaceId), makesAdmin));
}

/** Links printed at a start that have made no workspace. They remain in logs, so they end once there is one. */
export const unusedStartLinks = () => and(eq(setupLinks.kind, "start"), isNull(setupLinks.workspaceId));

export const setupUrl = (core: Core, secret: string) => `${core.url}/setup/${secret}`;

export async function findSetupLink(core: Core, secret: string | undefined): Promise<SetupLink | undefined> {
  if (!secret) return undefined;
  const [link] = await core.db
    .select()
    .from(setupLinks)
    .where(and(eq(setupLinks.secretHash, hashSecret(secret)), gt(setupLinks.expiresAt, core.now())));
  return link;
}

/** A link to print at start, until some workspace is set up. It resumes the operator's unfinished one. */
export async function setupLinkIfNeeded(core: Core): Promise<string | undefined> {
  if ((await core.db.$count(workspaces, isNotNull(workspaces.setupDoneAt))) > 0) return undefined;
  const [unfinished] = await core.db
    .select({ id: workspaces.id })
    .from(workspaces)
    .where(and(isNull(workspaces.setupDoneAt), eq(workspaces.openSignup, false)))
    .orderBy(workspaces.createdAt)
    .limit(1);
  return setupUrl(core, await issueLink(core, { kind: "start", workspaceId: unfinished?.id }));
}

/** A link that sets up a new workspace. */
export async function inviteLink(core: Core, typedSlug?: string): Promise<string> {
  const slug = typedSlug ? readSlug(typedSlug) : undefined;
  if (slug && (await findWorkspace(core, slug)))
    throw new Problem(
      "slug_taken",
      `There is already a workspace named ${slug}, and a link into it makes its holder an admin there. ` +
        "Add --reopen for that, or choose another name for a new workspace.",
    );
  return setupUrl(core, await issueLink(core, { kind: "invite", slug }));
}

/**
 * A link that reopens a workspace's setup. Its holder can then fix the app's credentials and sign in, as themselves and
 * from the same Slack team, to become an admin.
 */
export function reopenLink(core: Core, workspace: Workspace): Promise<string> {
  const { id: workspaceId, slug } = workspace;
  const expiresAt = core.now() + (workspace.setupDoneAt ? REOPEN_MS : SETUP_MS);
  return core.db.transaction(async (tx) => {
    // The newest link is the only one, so that making another revokes one that was lost.
    await endLinks(tx, workspaceId);
    await recordChange(core, { workspace, member: undefined }, "workspace.reopen", { expiresAt }, tx);
    return setupUrl(core, await issueLink(core, { kind: "invite", workspaceId, slug, expiresAt }, tx));
  });
}
