import { type Connection, type Consent, connections, type Db, grants, type Member, type Workspace } from "@belay/db";
import type { Core } from "../../platform/core/core.ts";
import { hashSecret, newId, newSecret } from "../../platform/core/ids.ts";
import { recordChange } from "../../platform/ledger/changes.ts";
import { DAY } from "../../platform/time/durations.ts";
import { signAccessToken } from "../../tenancy/connections/access-tokens.ts";
import { resourceUrl } from "../../tenancy/connections/resources.ts";

/** A connection whose client has not refreshed for this long is over. */
export const IDLE_MS = 90 * DAY;

export interface Tokens {
  accessToken: string;
  refreshToken: string;
}

type Terms = Omit<Consent, "state" | "codeChallenge" | "resource"> & { resource?: string };

/** Makes a member's connection to a client, and its first tokens. */
export async function createGrant(
  core: Core,
  actor: { workspace: Workspace; member: Member },
  terms: Terms,
  tx: Db = core.db,
): Promise<Tokens & { connection: Connection }> {
  const { clientId, clientName: name, redirectUri, identities, level, approval } = terms;
  const workspaceId = actor.workspace.id;
  const made = { name, clientId, redirectUri, identities, level, approval };
  const [connection] = await tx
    .insert(connections)
    .values({
      ...made,
      id: newId("con"),
      workspaceId,
      kind: "grant",
      memberId: actor.member.id,
      expiresAt: core.now() + IDLE_MS,
      createdAt: core.now(),
    })
    .returning();
  if (!connection) throw new Error("The insert returned no connection");
  const secret = newSecret("blr");
  const resource = terms.resource ?? resourceUrl(core, actor.workspace.slug);
  const grant = { workspaceId, connectionId: connection.id, resource, generation: 0 };
  await tx.insert(grants).values({ ...grant, secretHash: hashSecret(secret), rotatedAt: [] });
  await recordChange(core, { ...actor, client: name }, "connection.add", { connection: connection.id, ...made }, tx);
  return { connection, accessToken: await signAccessToken(core, grant), refreshToken: refreshTokenOf(core, secret, 0) };
}

/**
 * `<secret>.<generation>.<keyed hash of both>`. The current one can be made again for a client that raced itself,
 * though none is stored. Making one takes both the secret, which only the client has, and the vault.
 */
export function refreshTokenOf(core: Core, secret: string, generation: number): string {
  return `${secret}.${generation}.${core.vault.fingerprint(`refresh token ${secret}.${generation}`)}`;
}
