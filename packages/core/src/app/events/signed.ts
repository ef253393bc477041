import { type Feed, feeds, type Workspace, workspaces } from "@belay/db";
import { verifySignature } from "@belay/slack";
import type { PgColumn } from "drizzle-orm/pg-core";
import { LRUCache } from "lru-cache";
import { type Core, perCore } from "../../platform/core/core.ts";
import { getFeed } from "../../tenancy/workspaces/feed.ts";
import { findWorkspace } from "../../tenancy/workspaces/store.ts";

export interface SignedRequest {
  body: string;
  timestamp: string | undefined;
  signature: string | undefined;
}

/** By column, row and sealed value, so that a changed secret is never served from here. */
const secretsOf = perCore(() => new LRUCache<string, string>({ max: 10_000 }));

/** Whether an app takes events over HTTP, and its secret signed this in the last five minutes. */
async function isSigned(core: Core, app: Workspace | Feed, column: PgColumn, request: SignedRequest) {
  if (app.events !== "http" || !app.signingSecret) return false;
  const key = `${column === feeds.signingSecret ? "feed" : "bot"}/${app.id}/${app.signingSecret}`;
  const signingSecret = secretsOf(core).get(key) ?? (await core.vault.open(column, app.id, app.signingSecret));
  secretsOf(core).set(key, signingSecret);
  return verifySignature({ ...request, signingSecret, now: core.now() });
}

/** The workspace at this slug, if its first app signed this. */
export async function signedBy(core: Core, slug: string, request: SignedRequest): Promise<Workspace | undefined> {
  const workspace = await findWorkspace(core, slug);
  return workspace && (await isSigned(core, workspace, workspaces.signingSecret, request)) ? workspace : undefined;
}

/** The workspace at this slug and its feed, if the feed signed this. */
export async function signedByFeed(core: Core, slug: string, request: SignedRequest) {
  const workspace = await findWorkspace(core, slug);
  const feed = workspace && (await getFeed(core, workspace.id));
  return feed && (await isSigned(core, feed, feeds.signingSecret, request)) ? { workspace, feed } : undefined;
}
