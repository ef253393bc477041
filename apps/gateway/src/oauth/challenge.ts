import { type Core, resourceUrl, SCOPE } from "@belay/core";

/** The 401 that starts a client's sign-in (RFC 9728 section 5.1). With no token there is no error code (RFC 6750). */
export function challenge(core: Core, slug: string | undefined, hadToken: boolean): Response {
  const { origin, pathname } = new URL(resourceUrl(core, slug && encodeURIComponent(slug)));
  const metadata = `resource_metadata="${origin}/.well-known/oauth-protected-resource${pathname}", scope="${SCOPE}"`;
  const body = hadToken
    ? { error: "invalid_token", error_description: "This token or key is expired, revoked or for another workspace." }
    : { error_description: "Sign in from your MCP client, or send a service key as a bearer token." };
  return Response.json(body, {
    status: 401,
    headers: { "WWW-Authenticate": `Bearer ${hadToken ? 'error="invalid_token", ' : ""}${metadata}` },
  });
}
