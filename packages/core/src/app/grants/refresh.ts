import { clients, connections, grants, members, workspaces } from "@belay/db";
import { and, eq } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { hashSecret } from "../../platform/core/ids.ts";
import { DAY, MINUTE } from "../../platform/time/durations.ts";
import { readAccessToken, signAccessToken } from "../../tenancy/connections/access-tokens.ts";
import { forgetConnection, loadAgent } from "../../tenancy/connections/agents.ts";
import { check } from "../../tenancy/connections/oauth-check.ts";
import { isResourceOf, parseResource } from "../../tenancy/connections/resources.ts";
import { endConnection } from "../revocation/connections.ts";
import { IDLE_MS, refreshTokenOf, type Tokens } from "./grant.ts";

/** Windows of one editor share a token, and have been seen to send it almost eight minutes apart. */
const GRACE_MS = 10 * MINUTE;
const ROTATIONS_KEPT = 50;
const DEAD = "This refresh token is expired or revoked. Sign in again.";

async function readRefreshToken(core: Core, token: string) {
  const [secret = "", number] = token.split(".");
  const generation = Number(number);
  if (hashSecret(token) !== hashSecret(refreshTokenOf(core, secret, generation))) return undefined;
  const [grant] = await core.db
    .select()
    .from(grants)
    .where(eq(grants.secretHash, hashSecret(secret)));
  return grant && { ...grant, secret, behind: grant.generation - generation };
}

/** The `refresh_token` grant (OAuth 2.1 section 4.3), with rotation. */
export async function refreshGrant(
  core: Core,
  request: { refreshToken: string; clientId: string; resource: string | undefined },
): Promise<Tokens> {
  const grant = await readRefreshToken(core, request.refreshToken);
  const agent = grant && (await loadAgent(core, grant.workspaceId, grant.connectionId));
  check(grant && agent, "invalid_grant", DEAD);
  const { workspace, connection } = agent;
  check(connection.clientId === request.clientId, "invalid_grant", "This refresh token belongs to another client.");
  const { resource } = parseResource(core, request.resource ?? grant.resource);
  check(isResourceOf(core, resource, workspace), "invalid_target", "This refresh token is for another workspace.");

  let { generation } = grant;
  if (grant.behind > 0) {
    const inGrace = core.now() - (grant.rotatedAt[grant.behind - 1] ?? -Infinity) <= GRACE_MS;
    // Two parties hold tokens of this family, and either could be the thief.
    if (!inGrace) await endConnection(core, { ...agent, client: "Belay" }, connection.id, "refresh_token_reused");
    check(inGrace, "invalid_grant", DEAD);
  } else {
    // A token from ahead of the row means that a backup was restored: the row catches up.
    generation += 1 - grant.behind;
    // Whoever loses a race here changes nothing, and hands out the same successor as the winner.
    const earlier = grant.behind === 0 ? grant.rotatedAt : [];
    await core.db
      .update(grants)
      .set({ generation, rotatedAt: [core.now(), ...earlier].slice(0, ROTATIONS_KEPT) })
      .where(and(eq(grants.connectionId, connection.id), eq(grants.generation, grant.generation)));
  }
  const expiresAt = core.now() + IDLE_MS;
  if (expiresAt - (connection.expiresAt ?? 0) >= DAY) {
    await core.db.update(connections).set({ expiresAt }).where(eq(connections.id, connection.id));
    await markUsed(core, request.clientId);
    await forgetConnection(core, workspace.id, connection.id);
  }
  return {
    accessToken: await signAccessToken(core, { ...grant, resource }),
    refreshToken: refreshTokenOf(core, grant.secret, generation),
  };
}

/** Keeps a client from the sweep. */
export async function markUsed(core: Core, clientId: string): Promise<void> {
  await core.db.update(clients).set({ usedAt: core.now() }).where(eq(clients.id, clientId));
}

/** RFC 7009. Either kind of token ends the whole connection, and an unknown one is no error. */
export async function revokeGrant(core: Core, request: { token: string; clientId: string }): Promise<void> {
  const holder = (await readRefreshToken(core, request.token)) ?? (await readAccessToken(core, request.token));
  if (!holder) return;
  const { workspaceId, connectionId } = holder;
  // Not `loadAgent`: a guest who is shut out for now must still be able to end a connection for good.
  const [found] = await core.db
    .select()
    .from(connections)
    .innerJoin(members, eq(members.id, connections.memberId))
    .innerJoin(workspaces, eq(workspaces.id, connections.workspaceId))
    .where(and(eq(connections.workspaceId, workspaceId), eq(connections.id, connectionId)));
  if (!found) return;
  check(found.connections.clientId === request.clientId, "invalid_grant", "This token belongs to another client.");
  const actor = { workspace: found.workspaces, member: found.members, client: found.connections.name };
  await endConnection(core, actor, connectionId, "client_revoked");
}
