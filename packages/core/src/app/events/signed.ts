import { type Workspace, workspaces } from "@belay/db";
import { verifySignature } from "@belay/slack";
import { LRUCache } from "lru-cache";
import { type Core, perCore } from "../../platform/core/core.ts";
import { findWorkspace } from "../../tenancy/workspaces/store.ts";

/** By workspace and sealed value, so that a changed secret is never served from here. */
const secretsOf = perCore(() => new LRUCache<string, string>({ max: 5_000 }));

/** The workspace at this slug, if it takes events over HTTP and its secret signed this in the last five minutes. */
export async function signedBy(
  core: Core,
  slug: string,
  request: { body: string; timestamp: string | undefined; signature: string | undefined },
): Promise<Workspace | undefined> {
  const workspace = await findWorkspace(core, slug);
  if (workspace?.events !== "http" || !workspace.signingSecret) return undefined;
  const key = `${workspace.id}/${workspace.signingSecret}`;
  const signingSecret =
    secretsOf(core).get(key) ??
    (await core.vault.open(workspaces.signingSecret, workspace.id, workspace.signingSecret));
  secretsOf(core).set(key, signingSecret);
  return verifySignature({ ...request, signingSecret, now: core.now() }) ? workspace : undefined;
}
