import { randomUUID } from "node:crypto";
import { Hono } from "hono";
import { type Answer, answer, bearer, type Env, jsonAnswer, limitedAnswer, textAnswer } from "../faults/answer.ts";
import { RateLimited } from "../faults/limits.ts";
import { type Grant, type Token, tokenError } from "../model/grant.ts";
import { isJson, type Json, parseJson, record, string } from "../model/json.ts";
import { MCP_SCOPES } from "../model/scopes.ts";
import type { World } from "../model/world.ts";
import { describe, failure, runTool, toolsFor } from "./catalog.ts";

const REVISIONS = ["2025-06-18", "2025-03-26", "2024-11-05"];

/** A refusal at the route has `id: null`, whatever the request's was. */
const refusal = (status: number, code: number, message: string, headers?: Answer["headers"]): Answer => ({
  ...jsonAnswer({ jsonrpc: "2.0", id: null, error: { code, message } }, status, headers),
  error: message,
});

class Endpoint {
  readonly #sessions = new Map<string, { grant: Grant; began: number }>();

  constructor(private readonly world: World) {}

  /** Gives the token, or why it may not come in. */
  admit(value: string | undefined): Token | Answer {
    const { switches, url, tokens } = this.world;
    const challenge = { "www-authenticate": `Bearer resource_metadata="${url}/.well-known/oauth-protected-resource"` };
    const token = tokens.get(value ?? "");
    if (!value) return refusal(401, -32001, "missing_token", challenge);
    if (!token || tokenError(token)) return refusal(401, -32001, switches.mcpBadTokenMessage, challenge);
    const { app } = token.grant.installation;
    const status = switches.mcpRefusalStatus;
    if (token.grant.kind === "bot") return refusal(status, -32001, "invalid_token_type");
    if (app.distribution === "unlisted") return refusal(status, -32600, "App not approved for Slack MCP server access");
    const link = `https://api.slack.com/apps/${app.id}/app-assistant`;
    const off = `App is not enabled for Slack MCP server access. Please enable it here: ${link}`;
    return app.mcp ? token : refusal(status, -32600, off);
  }

  reply(id: unknown, fields: Json, headers: Answer["headers"] = {}): Answer {
    const json = jsonAnswer({ jsonrpc: "2.0", id, ...fields }, 200, headers);
    if (this.world.switches.mcpAnswers === "json") return json;
    const body = `event: message\ndata: ${json.body}\n\n`;
    return { status: 200, headers: { ...headers, "content-type": "text/event-stream" }, body };
  }

  post(token: Token, { id, method, params }: Json, session: string, revision: string | undefined): Answer {
    const error = (code: number, message: string) => this.reply(id, { error: { code, message } });
    const { mcpSessionRequired, mcpSessionSeconds } = this.world.switches;
    if (method === "initialize") return this.#initialize(token, id, string(record(params).protocolVersion));
    if (method === "server/discover") return error(-32601, "Method not found");
    if (revision && !REVISIONS.includes(revision)) return refusal(400, -32600, "Unsupported protocol version");
    if (mcpSessionRequired) {
      const known = this.#sessions.get(session);
      const live = known?.grant === token.grant && this.world.seconds() - known.began < mcpSessionSeconds;
      if (!live) return refusal(404, -32001, "Session not found");
    }
    if (id === undefined) return textAnswer("", 202);
    if (method === "ping") return this.reply(id, { result: {} });
    const tools = toolsFor(token);
    if (method === "tools/list") return this.reply(id, { result: { tools: tools.map((t) => describe(t, token)) } });
    if (method !== "tools/call") return error(-32601, "Method not found");

    const { name, arguments: args } = record(params);
    const tool = tools.find((each) => each.name === name);
    try {
      return tool ? this.reply(id, { result: runTool(tool, token, record(args)) }) : error(-32602, "tool_not_found");
    } catch (thrown) {
      if (thrown instanceof RateLimited) return limitedAnswer(thrown.retryAfter);
      throw thrown;
    }
  }

  end(session: string): Answer {
    if (!this.world.switches.mcpDeleteEndsSession) return textAnswer("", 405);
    return textAnswer("", this.#sessions.delete(session) ? 200 : 404);
  }

  #initialize({ grant }: Token, id: unknown, wanted: string): Answer {
    const session = randomUUID();
    this.#sessions.set(session, { grant, began: this.world.seconds() });
    this.world.at(this.world.now() + this.world.switches.mcpSessionSeconds * 1000, () =>
      this.#sessions.delete(session),
    );
    const result = {
      protocolVersion: REVISIONS.includes(wanted) ? wanted : REVISIONS[0],
      capabilities: { tools: {} },
      serverInfo: { name: "Slack MCP", version: "1.0.0" },
    };
    return this.reply(id, { result }, { "mcp-session-id": session });
  }
}

/** Stands for mcp.slack.com. */
export function mcpServer(world: World): Hono<Env> {
  const endpoint = new Endpoint(world);
  return new Hono<Env>()
    .all("/mcp", async (c) => {
      const body = parseJson(await c.req.text());
      const request = record(body);
      const session = c.req.header("mcp-session-id") ?? "";
      const run = () => {
        const token = endpoint.admit(bearer(c));
        if ("status" in token) return token;
        if (c.req.method === "DELETE") return endpoint.end(session);
        if (c.req.method !== "POST") return textAnswer("", world.switches.mcpGetStatus);
        if (!isJson(body) || body.jsonrpc !== "2.0") return refusal(400, -32700, "Parse error");
        return endpoint.post(token, request, session, c.req.header("mcp-protocol-version"));
      };
      const refuse = (error: string) => endpoint.reply(request.id, { result: failure(error) });
      const method = `mcp:${request.method ?? c.req.method}`;
      return answer(world, c, { method, args: record(request.params), token: bearer(c), run, refuse });
    })
    .get("/.well-known/oauth-protected-resource", (c) =>
      c.json({
        resource: world.url,
        authorization_servers: [world.url],
        bearer_methods_supported: ["header", "form"],
        resource_name: "Slack API",
        scopes_supported: MCP_SCOPES,
      }),
    )
    .get("/.well-known/oauth-authorization-server", (c) =>
      c.json({
        issuer: world.url,
        authorization_endpoint: `${world.url}/oauth/v2_user/authorize`,
        token_endpoint: `${world.url}/api/oauth.v2.user.access`,
        response_types_supported: ["code"],
        grant_types_supported: ["authorization_code", "refresh_token"],
        token_endpoint_auth_methods_supported: ["client_secret_post"],
        code_challenge_methods_supported: ["S256"],
      }),
    );
}
