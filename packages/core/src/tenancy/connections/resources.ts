import type { Workspace } from "@belay/db";
import { type Core, pageUrl } from "../../platform/core/core.ts";
import { check } from "./oauth-check.ts";

/** The one OAuth scope. What a connection may do is its level, which the member picks and can change later. */
export const SCOPE = "slack";

export function resourceUrl(core: Core, slug: string | undefined): string {
  return slug === undefined ? `${core.url}/mcp` : pageUrl(core, { slug }, "/mcp");
}

/** The bare URL and a workspace's own are two addresses of one resource. */
export function isResourceOf(core: Core, resource: string, workspace: Workspace): boolean {
  return resource === resourceUrl(core, workspace.slug) || resource === resourceUrl(core, undefined);
}

/** Reads a client's `resource` (RFC 8707). Clients differ in case and trailing slashes, and some leave it out. */
export function parseResource(core: Core, typed: string | undefined): { resource: string; slug: string | undefined } {
  const href = (URL.parse(typed ?? core.url)?.href ?? "").replace(/\/$/, "");
  const slug = /\/w\/([a-z\d-]+)\/mcp$/.exec(href)?.[1];
  const resource = resourceUrl(core, slug);
  check(
    href === resource || href === core.url,
    "invalid_target",
    `resource must be this gateway's MCP URL: ${core.url}/w/<workspace>/mcp or ${core.url}/mcp.`,
  );
  return { resource, slug };
}
