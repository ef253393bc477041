import {
  ACCESS_TOKEN_MS,
  type Core,
  type OAuthParameters,
  Problem,
  parametersOf,
  redeemCode,
  refreshGrant,
  registerClient,
  revokeGrant,
  SCOPE,
  SECOND,
  type Tokens,
} from "@belay/core";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { every } from "hono/combine";
import { cors } from "hono/cors";
import { limitByAddress } from "../http/limit-by-address.ts";
import { GRANT_TYPES } from "./metadata.ts";

const MAX_BODY_BYTES = 16 * 1024;
const REGISTRATIONS_PER_MINUTE = 300;
/** A hosted client refreshes for all its users from a few addresses. */
const TOKENS_PER_MINUTE = 6000;

/** No cookie counts here, so a client that runs in any web page may call. */
function forPrograms(core: Core, perMinute: number) {
  const refuse = (c: Context, error: string, text: string, status: 413 | 429) =>
    c.json({ error, error_description: text }, status);
  return every(
    cors(),
    async (c, next) => {
      c.header("Cache-Control", "no-store");
      await next();
    },
    limitByAddress({ perMinute, now: core.now, refuse: (c, text) => refuse(c, "temporarily_unavailable", text, 429) }),
    bodyLimit({ maxSize: MAX_BODY_BYTES, onError: (c) => refuse(c, "invalid_request", "The limit is 16 KB.", 413) }),
  );
}

async function readParameters(c: Context): Promise<OAuthParameters> {
  if (!c.req.header("content-type")?.toLowerCase().startsWith("application/x-www-form-urlencoded"))
    throw new Problem("invalid_request", "Send the parameters as application/x-www-form-urlencoded.");
  return parametersOf(new URLSearchParams(await c.req.text()));
}

function grant(core: Core, sent: OAuthParameters): Promise<Tokens> {
  const type = sent.required("grant_type");
  if (!GRANT_TYPES.includes(type))
    throw new Problem("unsupported_grant_type", `grant_type must be ${GRANT_TYPES.join(" or ")}.`);
  const common = { clientId: sent.required("client_id"), resource: sent.optional("resource") };
  if (type === "refresh_token") return refreshGrant(core, { ...common, refreshToken: sent.required("refresh_token") });
  return redeemCode(core, {
    ...common,
    code: sent.required("code"),
    codeVerifier: sent.required("code_verifier"),
    redirectUri: sent.optional("redirect_uri"),
  });
}

/** Answers a Problem in OAuth's shape, whatever the client says that it accepts. */
const answering = (handle: (c: Context) => Promise<Response>) => (c: Context) =>
  handle(c).catch((problem) => {
    if (!(problem instanceof Problem)) throw problem;
    return c.json({ error: problem.code, error_description: problem.message }, 400);
  });

/** What a client calls by itself, with no browser. */
export function clientEndpoints(core: Core): Hono {
  const app = new Hono();
  app.use("/oauth/register", forPrograms(core, REGISTRATIONS_PER_MINUTE));
  for (const path of ["/oauth/token", "/oauth/revoke"]) app.use(path, forPrograms(core, TOKENS_PER_MINUTE));

  app.post(
    "/oauth/register",
    answering(async (c) => {
      const client = await registerClient(core, await c.req.text());
      const registration = {
        client_id: client.id,
        client_id_issued_at: Math.floor(core.now() / SECOND),
        client_name: client.name,
        redirect_uris: client.redirectUris,
        grant_types: GRANT_TYPES,
        response_types: ["code"],
        token_endpoint_auth_method: "none",
      };
      return c.json(registration, 201);
    }),
  );

  app.post(
    "/oauth/token",
    answering(async (c) => {
      const tokens = await grant(core, await readParameters(c));
      return c.json({
        access_token: tokens.accessToken,
        token_type: "Bearer",
        expires_in: ACCESS_TOKEN_MS / SECOND,
        refresh_token: tokens.refreshToken,
        scope: SCOPE,
      });
    }),
  );

  app.post(
    "/oauth/revoke",
    answering(async (c) => {
      const sent = await readParameters(c);
      await revokeGrant(core, { token: sent.required("token"), clientId: sent.required("client_id") });
      return c.json({});
    }),
  );

  return app;
}
