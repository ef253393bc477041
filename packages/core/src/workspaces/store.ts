import { type Workspace, workspaces } from "@belay/db";
import { eq } from "drizzle-orm";
import { freshCache } from "../cache/fresh-cache.ts";
import type { Core } from "../core.ts";
import { MINUTE } from "../durations.ts";
import { Problem } from "../problem.ts";

/** Carries the ID of a workspace that was added, changed or removed. */
export const WORKSPACE_TOPIC = "workspace";
export const SLUG = /^[a-z0-9](?:[a-z0-9-]{0,38}[a-z0-9])?$/;

const rows = freshCache<Workspace | undefined>({ name: "workspaces", max: 10_000, ttlMs: 5 * MINUTE });
/** Slugs belong to no workspace until they are looked up, so they are all cached, and cleared, as one group. */
const slugs = freshCache<string | undefined>({ name: "slugs", max: 10_000, ttlMs: 5 * MINUTE });
const ALL = "all";

export function getWorkspace(core: Core, id: string): Promise<Workspace | undefined> {
  return rows.get(core, id, "", async () => {
    const [row] = await core.db.select().from(workspaces).where(eq(workspaces.id, id));
    return row;
  });
}

export async function findWorkspace(core: Core, typed: string): Promise<Workspace | undefined> {
  const slug = typed.trim().toLowerCase();
  if (!SLUG.test(slug)) return undefined;
  const id = await slugs.get(core, ALL, slug, async () => {
    const [row] = await core.db.select({ id: workspaces.id }).from(workspaces).where(eq(workspaces.slug, slug));
    return row?.id;
  });
  return id === undefined ? undefined : getWorkspace(core, id);
}

/** The gateway's workspace, when it has exactly one. */
export async function onlyWorkspace(core: Core): Promise<Workspace | undefined> {
  const id = await slugs.get(core, ALL, "", async () => {
    const found = await core.db.select({ id: workspaces.id }).from(workspaces).limit(2);
    return found.length === 1 ? found[0]?.id : undefined;
  });
  return id === undefined ? undefined : getWorkspace(core, id);
}

export async function updateWorkspace(core: Core, id: string, changes: Partial<Workspace>): Promise<Workspace> {
  const [row] = await core.db.update(workspaces).set(changes).where(eq(workspaces.id, id)).returning();
  if (!row) throw workspaceGone();
  await workspaceChanged(core, id);
  return row;
}

export const workspaceGone = () => new Problem("not_found", "This workspace has been removed.");

/** Tells every replica, after the commit. */
export async function workspaceChanged(core: Core, id: string): Promise<void> {
  await Promise.all([rows.forget(core, id), core.bus.publish(WORKSPACE_TOPIC, id)]);
}

export async function workspaceAddedOrRemoved(core: Core, id: string): Promise<void> {
  await Promise.all([slugs.forget(core, ALL), workspaceChanged(core, id)]);
}

export interface SlackApp {
  clientId: string;
  clientSecret?: string;
  pkce: boolean;
  sendSecret: boolean;
}

/** The workspace's Slack app, or nothing for one that has a bot token alone. */
export async function slackApp(core: Core, workspace: Workspace): Promise<SlackApp | undefined> {
  const { id, clientId, clientSecret: sealed, pkce, sendSecret } = workspace;
  if (!clientId) return undefined;
  const clientSecret = sealed ? await core.vault.open(workspaces.clientSecret, id, sealed) : undefined;
  return { clientId, clientSecret, pkce, sendSecret };
}
