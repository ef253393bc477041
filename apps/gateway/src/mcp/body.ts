import { setTimeout as sleep } from "node:timers/promises";
import { type Core, SECOND } from "@belay/core";
import { INVALID_REQUEST, PARSE_ERROR } from "@modelcontextprotocol/server";
import type { Context } from "hono";
import { bodyReader, refusalHeaders } from "../http/read-body.ts";
import { fairShare, shareOf, weightOf } from "./fair-share.ts";

const BODY_MB = 2;
const DEEPEST = 32;
const BATCH = 20;

/** What the route itself looks at. The SDK checks the rest. */
export interface Body {
  method?: string;
  params?: { name?: unknown };
}

export function rpcError(status: number, code: number, message: string, headers?: Record<string, string>): Response {
  return Response.json({ jsonrpc: "2.0", id: null, error: { code, message } }, { status, headers });
}

function deeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => deeperThan(inner, depth - 1));
}

function parseBody(text: string): { body: Body } | Response {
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

/** Takes the body of a request whose token is good: in its workspace's turn, and within the limits on bodies. */
export function bodyReceiver(core: Core) {
  const perSecond = shareOf(core.callsPerMinute);
  const share = fairShare(perSecond);
  const read = bodyReader({ maxMb: BODY_MB });

  return async (c: Context, workspaceId: string): Promise<{ body: Body } | Response> => {
    const stated = Number(c.req.header("content-length") ?? 0);
    const booked = weightOf(stated > BODY_MB * 2 ** 20 ? 0 : stated);
    const wait = share.book(workspaceId, booked);
    // A refusal waits too, since a client that tried again at once would be a flood of its own.
    if (wait !== 0) await sleep(wait ?? SECOND);
    if (wait === undefined) {
      const fault = `This workspace is past its share of ${perSecond} requests a second. Try again in 5 s.`;
      return rpcError(429, -32000, fault, { "retry-after": "5" });
    }

    const text = await read(c, workspaceId);
    if (typeof text !== "string") {
      const instead = text.status === 413 ? ' For a file, call slack_upload_file without "content".' : "";
      return rpcError(text.status, INVALID_REQUEST, text.message + instead, refusalHeaders(text));
    }
    const parsed = parseBody(text);
    const messages = !(parsed instanceof Response) && Array.isArray(parsed.body) ? parsed.body.length : 1;
    share.charge(workspaceId, Math.max(weightOf(text.length, messages) - booked, 0));
    return parsed;
  };
}
