import { errorTraits, failure, SlackError, throttled } from "../error.ts";
import type { Reply } from "../http/exchange.ts";

interface Request {
  method: string;
  write: boolean;
}

const THROTTLED = /^(?:execution_failed: |error: )?(?:ratelimited|rate_limited|rate_limit_exceeded)\b/i;
const FAILED = /^execution_failed: (\w+)/;
const BAD_TOKEN = /^(missing_token|invalid_token|invalid_auth|not_authed)\b/;
const TOKEN_STATE = /^(token_expired|token_revoked|account_inactive|invalid_token_type)\b/;

/** Why Slack's MCP server refused a request. Its statuses are undocumented, so the message comes first. */
export function refusal(reply: Reply, error: { code?: number; message?: string } | undefined, request: Request) {
  const { method } = request;
  const message = String(error?.message ?? "");
  if (reply.status === 429 || THROTTLED.test(message)) return throttled(method, reply.header("retry-after"));
  if (/not enabled for Slack MCP/i.test(message)) {
    return new SlackError("mcp_disabled", method, { link: /https?:\/\/\S+\/apps\/[\w/-]+/.exec(message)?.[0] });
  }
  if (/not approved for Slack MCP/i.test(message)) return new SlackError("mcp_not_approved", method);
  const tokenState = TOKEN_STATE.exec(message)?.[1];
  if (tokenState) return new SlackError(tokenState, method);
  if (reply.status === 401 || BAD_TOKEN.test(message)) return new SlackError("invalid_auth", method);
  if (reply.status >= 300) return failure(`http_${reply.status}`, request);
  const neverRan = error?.code === -32600 || error?.code === -32601;
  return failure(neverRan ? "mcp_refused" : error ? "internal_error" : "bad_response", request);
}

/** Throttling and Slack's own faults can also arrive as the text of a failed tool result. */
export function faultInResult(text: string, request: Request): SlackError | undefined {
  if (THROTTLED.test(text)) return throttled(request.method);
  const code = FAILED.exec(text)?.[1];
  return code && errorTraits(code).worthRetrying ? failure(code, request) : undefined;
}
