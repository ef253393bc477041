import { type Rule, rules } from "@belay/db";
import { eq } from "drizzle-orm";
import { loadingCache } from "../../platform/cache/loading-cache.ts";
import type { Core } from "../../platform/core/core.ts";
import { MINUTE } from "../../platform/time/durations.ts";

const cache = loadingCache<Rule[]>({ name: "rules", max: 5000, ttlMs: 5 * MINUTE });

export function rulesOf(core: Core, workspaceId: string): Promise<Rule[]> {
  return cache.get(core, workspaceId, "", async () =>
    core.db.select().from(rules).where(eq(rules.workspaceId, workspaceId)).orderBy(rules.createdAt, rules.id),
  );
}

export function forgetRules(core: Core, workspaceId: string): Promise<void> {
  return cache.forget(core, workspaceId);
}
