import { type Connection, connections, type Member, members, type Workspace } from "@belay/db";
import { and, eq } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { freshCache } from "../cache/fresh-cache.ts";
import { type Agent, type Core, perCore } from "../core.ts";
import { MINUTE } from "../durations.ts";
import { readAccessToken } from "../grants/access-tokens.ts";
import { isResourceOf } from "../grants/resources.ts";
import { hashSecret } from "../ids.ts";
import { Problem } from "../problem.ts";
import type { Actor } from "../roles/actor.ts";
import { getWorkspace } from "../workspaces/store.ts";

const MAX_WARM = 50_000;

/** What a bearer token says of itself. That never changes, so it needs no clearing; whether it still holds does. */
interface Credential {
  workspaceId: string;
  connectionId: string;
  /** An access token has both. A key has neither: its expiry is its connection's. */
  resource?: string;
  expiresAt?: number;
}

const credentialsOf = perCore(() => new LRUCache<string, Credential>({ max: MAX_WARM }));

const holders = freshCache<{ connections: Connection; members: Member | null } | undefined>({
  name: "connection",
  max: MAX_WARM,
  ttlMs: 5 * MINUTE,
});

/** The agent behind an access token or a service key. `slug` is the one in the URL, if it has one. */
export async function authenticate(core: Core, bearer: string, slug: string | undefined): Promise<Agent | undefined> {
  const known = credentialsOf(core);
  let credential = known.get(bearer);
  if (!credential) {
    credential = await (bearer.startsWith("bly_") ? readKey(core, bearer) : readAccessToken(core, bearer));
    if (!credential) return undefined;
    known.set(bearer, credential);
  }
  if (credential.expiresAt !== undefined && credential.expiresAt <= core.now()) return undefined;
  const agent = await loadAgent(core, credential.workspaceId, credential.connectionId);
  if (!agent || (slug !== undefined && slug !== agent.workspace.slug)) return undefined;
  if (credential.resource !== undefined && !isResourceOf(core, credential.resource, agent.workspace)) return undefined;
  return agent;
}

async function readKey(core: Core, key: string): Promise<Credential | undefined> {
  const [found] = await core.db
    .select({ workspaceId: connections.workspaceId, connectionId: connections.id })
    .from(connections)
    .where(eq(connections.keyHash, hashSecret(key)));
  return found;
}

/** A connection as it stands now, or nothing if it, or its member, may no longer act. */
export async function loadAgent(core: Core, workspaceId: string, connectionId: string): Promise<Agent | undefined> {
  const holder = await holders.get(core, workspaceId, connectionId, async () => {
    const [row] = await core.db
      .select()
      .from(connections)
      .leftJoin(members, eq(members.id, connections.memberId))
      .where(and(eq(connections.workspaceId, workspaceId), eq(connections.id, connectionId)));
    return row;
  });
  if (!holder) return undefined;
  const { connections: connection, members: member } = holder;
  if (connection.revokedAt !== null || (connection.expiresAt ?? Infinity) <= core.now()) return undefined;
  const workspace = await getWorkspace(core, workspaceId);
  if (!workspace || (member && !isAdmitted(workspace, member))) return undefined;
  if (!member?.guest) return { workspace, connection, member: member ?? undefined };
  const identities = connection.identities.filter((identity) => identity === "me");
  return { workspace, connection: { ...connection, identities }, member };
}

export function isAdmitted(workspace: Workspace, member: Member): boolean {
  return member.status === "active" && (!member.guest || workspace.settings.guests);
}

/** The member's own hand in the console, as a connection, so that it takes the same way as any other call. */
export async function consoleAgent(core: Core, { workspace, member }: Actor): Promise<Agent> {
  if (!member) throw new Problem("forbidden", "Only a signed-in member can run tools in the console.");
  const id = `con_${member.id}`;
  await core.db
    .insert(connections)
    .values({
      id,
      workspaceId: workspace.id,
      kind: "console",
      memberId: member.id,
      name: "console",
      identities: ["me", "bot"],
      level: "everything",
      approval: "never",
      createdAt: core.now(),
    })
    .onConflictDoNothing();
  const agent = await loadAgent(core, workspace.id, id);
  if (!agent) throw new Problem("forbidden", "You no longer have access to this workspace. Ask one of its admins.");
  return agent;
}

/** Call it after a commit that changed a connection. */
export function forgetConnection(core: Core, workspaceId: string, connectionId: string): Promise<void> {
  return holders.forget(core, workspaceId, connectionId);
}

/** Call it after a commit that changed a member, or their connections. That is rare enough to clear the workspace. */
export function forgetMembers(core: Core, workspaceId: string): Promise<void> {
  return holders.forget(core, workspaceId);
}
