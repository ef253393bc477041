import { INVALID_REQUEST, PARSE_ERROR } from "@modelcontextprotocol/server";
import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";

const BODY_MB = 2;
const DEEPEST = 32;
const BATCH = 20;

/** What the route itself looks at. The SDK checks the rest. */
export interface Body {
  method?: string;
  params?: { name?: unknown; _meta?: { progressToken?: unknown } };
}

export function rpcError(status: number, code: number, message: string, headers?: Record<string, string>): Response {
  return Response.json({ jsonrpc: "2.0", id: null, error: { code, message } }, { status, headers });
}

const BODY_BYTES = BODY_MB * 1024 * 1024;

const countBody = bodyLimit({
  maxSize: BODY_BYTES,
  onError() {
    const fault = `The body is over ${BODY_MB} MB. For a file, call slack_upload_file without "content".`;
    // The rest of the body goes unread, so the connection cannot carry another request.
    return rpcError(413, INVALID_REQUEST, fault, { connection: "close" });
  },
});

/** Hono's limit opens the body as a web stream, which costs a tenth of a call. Node holds a body to its stated length. */
export const limitBody: MiddlewareHandler = (c, next) =>
  Number(c.req.header("content-length")) <= BODY_BYTES ? next() : countBody(c, next);

function deeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => deeperThan(inner, depth - 1));
}

export function parseBody(text: string): { body: Body } | Response {
  let body: unknown;
  try {
    body = JSON.parse(text);
  } catch {
    return rpcError(400, PARSE_ERROR, "The body is not valid JSON. Send one JSON-RPC message.");
  }
  if (typeof body !== "object" || body === null)
    return rpcError(400, INVALID_REQUEST, "Send one JSON-RPC message, as an object.");
  if (deeperThan(body, DEEPEST)) return rpcError(400, INVALID_REQUEST, `The body is nested more than ${DEEPEST} deep.`);
  if (Array.isArray(body) && body.length > BATCH)
    return rpcError(400, INVALID_REQUEST, `A batch holds at most ${BATCH} messages.`);
  return { body };
}
