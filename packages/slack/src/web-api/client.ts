import { WebAPIRequestError, WebClient } from "@slack/web-api";
import type { Dispatcher } from "undici";
import { failure, throttled } from "../error.ts";
import { exchange, type Reply } from "../http/exchange.ts";
import { parseObject } from "../json.ts";
import { jsonResponse, SAFE_OPTIONS } from "./sdk.ts";

interface Request {
  method: string;
  write: boolean;
  token: string;
  args: Record<string, unknown>;
  timeoutMs: number;
}

interface Answer {
  ok?: boolean;
  error?: string;
  needed?: string;
  scopes?: string[];
}

/**
 * Sends one Web API request. A WebClient is costly to make, so one serves every token, and it copies each answer for
 * a debug line, so it is handed only the envelope. A URL fragment, which is never sent, pairs a fetch with its call.
 */
export function createClient(url: string, dispatcher: Dispatcher) {
  const { origin, pathname } = new URL(`${url}/api/`);
  const pending = new Map<string, { request: Request; answer?: Answer }>();
  const envelope = jsonResponse({ ok: true });
  let serial = 0;

  const client = new WebClient(undefined, {
    ...SAFE_OPTIONS,
    slackApiUrl: "/",
    async fetch(target, init) {
      const call = pending.get(String(target).slice(1));
      if (!call || typeof init?.body !== "string") throw new TypeError("Web API arguments must not be binary");
      const { method, write, token, timeoutMs } = call.request;
      const headers = token ? { ...init.headers, Authorization: `Bearer ${token}` } : { ...init.headers };
      const path = pathname + encodeURIComponent(method);
      const reply = await exchange(dispatcher, { method, write, origin, path, headers, body: init.body, timeoutMs });
      call.answer = readAnswer(reply, call.request);
      return envelope;
    },
  });

  return async function send(request: Request): Promise<unknown> {
    const name = `${request.method}#${serial++}`;
    const call: { request: Request; answer?: Answer } = { request };
    pending.set(name, call);
    try {
      await client.apiCall(name, request.args);
      return call.answer;
    } catch (error) {
      throw unwrap(error);
    } finally {
      pending.delete(name);
    }
  };
}

/** WebClient wraps whatever its `fetch` throws. */
export const unwrap = (error: unknown): unknown => (error instanceof WebAPIRequestError ? error.original : error);

export const splitScopes = (list = ""): string[] => list.split(/[\s,]+/).filter(Boolean);

function readAnswer(reply: Reply, request: Request): Answer {
  if (reply.status === 429) throw throttled(request.method, reply.header("retry-after"));
  if (reply.status !== 200) throw failure(`http_${reply.status}`, request);
  const answer = parseObject<Answer>(reply.body.toString());
  if (answer?.ok === true) {
    if (request.method === "auth.test") answer.scopes = splitScopes(reply.header("x-oauth-scopes"));
    return answer;
  }
  // Only a plain code may enter an error, which is logged.
  const code =
    typeof answer?.error === "string" && /^[\w.:-]{1,100}$/.test(answer.error) ? answer.error : "bad_response";
  if (code === "ratelimited" || code === "rate_limited") throw throttled(request.method, reply.header("retry-after"));
  throw failure(code, request, { needed: answer?.needed });
}
