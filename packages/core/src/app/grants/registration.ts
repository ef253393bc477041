import { clients } from "@belay/db";
import type { Core } from "../../platform/core/core.ts";
import { hashSecret } from "../../platform/core/ids.ts";
import { check } from "../../tenancy/connections/oauth-check.ts";
import { isRedirectUri } from "../../tenancy/connections/redirects.ts";

const MAX_REDIRECTS = 20;
const MAX_NAME = 80;

export interface Client {
  id: string;
  name: string;
  redirectUris: string[];
}

export function parseMetadata(json: string): Record<string, unknown> {
  let metadata: unknown;
  try {
    metadata = JSON.parse(json);
  } catch {}
  const isObject = typeof metadata === "object" && metadata !== null && !Array.isArray(metadata);
  check(isObject, "invalid_client_metadata", "A client's metadata must be a JSON object.");
  return metadata as Record<string, unknown>;
}

const lists = (value: unknown, needed: string) => value == null || (Array.isArray(value) && value.includes(needed));

/** What Belay keeps of a client's metadata (RFC 7591 section 2). Other fields, and other grants, are ignored. */
export function readMetadata(metadata: Record<string, unknown>): Omit<Client, "id"> {
  const { redirect_uris: uris, client_name: name } = metadata;
  check(
    Array.isArray(uris) && uris.length > 0 && uris.length <= MAX_REDIRECTS,
    "invalid_redirect_uri",
    `redirect_uris must list from 1 to ${MAX_REDIRECTS} URIs.`,
  );
  check(
    uris.every((uri) => typeof uri === "string" && isRedirectUri(uri)),
    "invalid_redirect_uri",
    "Each redirect URI must be https, http on loopback, or an app's own scheme, with no fragment or user name.",
  );
  check(
    lists(metadata.grant_types, "authorization_code"),
    "invalid_client_metadata",
    "grant_types needs authorization_code.",
  );
  check(lists(metadata.response_types, "code"), "invalid_client_metadata", "response_types needs code.");
  check(name == null || typeof name === "string", "invalid_client_metadata", "client_name must be a string.");
  // People are shown the name, so nothing in it may hide or turn other text round.
  const visible = (name ?? "").replace(/\s+/g, " ").replace(/\p{C}/gu, "").trim();
  return { name: [...visible].slice(0, MAX_NAME).join("") || "Unnamed client", redirectUris: uris };
}

/**
 * Dynamic registration (RFC 7591). Every client is public, so equal registrations are one client: those that register
 * again for each connection add no rows.
 */
export async function registerClient(core: Core, json: string): Promise<Client> {
  const metadata = readMetadata(parseMetadata(json));
  const client = { id: `client_${hashSecret(JSON.stringify(metadata))}`, ...metadata };
  const seenAt = core.now();
  await core.db
    .insert(clients)
    .values({ ...client, seenAt })
    .onConflictDoUpdate({ target: clients.id, set: { seenAt } });
  return client;
}
