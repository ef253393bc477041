import { Problem } from "../../platform/errors/problem.ts";

type OAuthCode =
  | "invalid_request"
  | "invalid_client"
  | "invalid_grant"
  | "invalid_target"
  | "invalid_redirect_uri"
  | "invalid_client_metadata"
  | "unauthorized_client"
  | "unsupported_grant_type"
  | "unsupported_response_type";

/** One check of the authorization server. Its code is the `error` that the specifications name for the fault. */
export function check(holds: unknown, code: OAuthCode, description: string): asserts holds {
  if (!holds) throw new Problem(code, description);
}
