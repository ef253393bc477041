import { type Core, resourceUrl, SCOPE } from "@belay/core";

export const GRANT_TYPES = ["authorization_code", "refresh_token"];

/** RFC 9728. It is the same for a slug that no workspace has, so it tells nobody which ones exist. */
export function resourceMetadata(core: Core, slug: string | undefined) {
  return {
    resource: resourceUrl(core, slug),
    resource_name: "Belay",
    authorization_servers: [core.url],
    scopes_supported: [SCOPE],
    bearer_methods_supported: ["header"],
  };
}

/** RFC 8414. */
export function serverMetadata({ url }: Core) {
  return {
    issuer: url,
    authorization_endpoint: `${url}/oauth/authorize`,
    token_endpoint: `${url}/oauth/token`,
    registration_endpoint: `${url}/oauth/register`,
    revocation_endpoint: `${url}/oauth/revoke`,
    scopes_supported: [SCOPE, "offline_access"],
    response_types_supported: ["code"],
    response_modes_supported: ["query"],
    grant_types_supported: GRANT_TYPES,
    code_challenge_methods_supported: ["S256"],
    token_endpoint_auth_methods_supported: ["none"],
    revocation_endpoint_auth_methods_supported: ["none"],
    client_id_metadata_document_supported: true,
    authorization_response_iss_parameter_supported: true,
  };
}
