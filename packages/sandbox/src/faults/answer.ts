import { setTimeout as sleep } from "node:timers/promises";
import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import type { Context } from "hono";
import type { Json } from "../model/json.ts";
import type { World } from "../model/world.ts";
import type { FaultOptions } from "./faults.ts";

export type Env = { Bindings: HttpBindings };

export interface Answer {
  status: number;
  headers: Record<string, string>;
  body: string | Uint8Array;
  error?: string;
}

export const jsonAnswer = (body: Json, status = 200, headers: Answer["headers"] = {}): Answer => ({
  status,
  headers: { "content-type": "application/json; charset=utf-8", ...headers },
  body: JSON.stringify(body),
  error: typeof body.error === "string" ? body.error : undefined,
});

export const textAnswer = (body: string, status = 200, type = "text/plain"): Answer => ({
  status,
  headers: { "content-type": type },
  body,
});

export const limitedAnswer = (retryAfter: number): Answer =>
  jsonAnswer({ ok: false, error: "ratelimited" }, 429, { "retry-after": String(retryAfter) });

export const bearer = (c: Context<Env>): string | undefined =>
  /^Bearer (.+)$/i.exec(c.env.incoming.headers.authorization ?? "")?.[1];

interface Request {
  method: string;
  args: Json;
  token?: string;
  run(): Answer;
  /** How this endpoint words an injected error, if not as the Web API does. */
  refuse?(error: string): Answer;
}

function injected({ kind, retryAfter = 1, status = 500, error = "internal_error" }: FaultOptions, request: Request) {
  if (kind === "ratelimited") return limitedAnswer(retryAfter);
  if (kind === "http") return textAnswer("<h1>Server Error</h1>", status, "text/html");
  return kind === "error" ? (request.refuse?.(error) ?? jsonAnswer({ ok: false, error })) : undefined;
}

/** Records a request and answers it, unless a fault gets in the way. */
export async function answer(world: World, c: Context<Env>, request: Request): Promise<Response> {
  world.tick();
  const { method, args, token } = request;
  const grant = (world.tokens.get(token ?? "") ?? world.refreshTokens.get(String(args.refresh_token)))?.grant;
  const who = grant && { workspace: grant.installation.id, user: grant.person.id, kind: grant.kind };
  const call = world.calls.add({ method, args, token, at: world.now(), ...who });
  const fault = world.faults.find(call);
  const { kind, after, ms = 1000 } = fault?.options ?? {};

  let result = !fault || after || kind === "hold" ? request.run() : undefined;
  if (fault) {
    fault.reach();
    if (kind === "hold") await fault.released;
    else if (kind === "delay") result = await sleep(ms, result, { ref: false }).then((done) => done ?? request.run());
    else result = injected(fault.options, request);
  }
  const { outgoing } = c.env;
  if (kind === "drop") outgoing.destroy();
  if (result) {
    call.status = result.status;
    call.error = result.error;
    outgoing.writeHead(result.status, { ...result.headers, "content-length": Buffer.byteLength(result.body) });
    outgoing.end(result.body);
  }
  return RESPONSE_ALREADY_SENT;
}
