import { type Connection, connections } from "@belay/db";
import { and, desc, eq, getTableColumns, isNull } from "drizzle-orm";
import { lastUse } from "../connections/manage.ts";
import type { Core } from "../core.ts";
import { namesFor } from "../directory/names.ts";
import { askerOf } from "../policy/rules.ts";
import { type Actor, requireRole } from "../roles/actor.ts";

export interface ListedKey extends Omit<Connection, "keyHash" | "channels"> {
  /** `#name` or `#pattern-*`. A private channel that the viewer is not in stands as its ID. */
  channels: string[];
  approverName: string | undefined;
  lastUsedAt: number | null;
}

/** The keys that have not been revoked, expired ones too, newest first. */
export async function listKeys(core: Core, actor: Actor): Promise<ListedKey[]> {
  requireRole(actor, "admin");
  const { workspace, member } = actor;
  const { keyHash: _, ...columns } = getTableColumns(connections);
  const keys = await core.db
    .select({ ...columns, lastUsedAt: lastUse(core) })
    .from(connections)
    .where(and(eq(connections.workspaceId, workspace.id), eq(connections.kind, "key"), isNull(connections.revokedAt)))
    .orderBy(desc(connections.createdAt));
  const names = await namesFor(core, askerOf(core, actor), {
    users: new Set(keys.flatMap((key) => key.approver ?? [])),
    channels: new Set(keys.flatMap((key) => key.channels?.named.map(({ id }) => id) ?? [])),
    groups: new Set(),
  });
  return keys.map((key) => {
    const { named = [], patterns = [] } = key.channels ?? {};
    const labels = named.map(({ id, name }) => {
      const shown = names.channel(id) ?? (member ? undefined : name);
      return shown ? `#${shown}` : id;
    });
    return {
      ...key,
      channels: [...labels, ...patterns.map((pattern) => `#${pattern}`)],
      approverName: key.approver ? (names.user(key.approver)?.name ?? key.approver) : undefined,
    };
  });
}
