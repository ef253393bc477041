import type { CallToolResult } from "@modelcontextprotocol/client";
import { LRUCache } from "lru-cache";
import type { Dispatcher } from "undici";
import type { Budget } from "../budget/budget.ts";
import { SlackError } from "../error.ts";
import type { RequestContext, SlackTool } from "../types.ts";
import { SEARCH_LIMIT, TIER } from "../web-api/methods.ts";
import type { Session } from "./session.ts";
import type { Terms } from "./transport.ts";

const HOUR = 3_600_000;
const MAX_TOOL_PAGES = 20;

export interface SlackMcp {
  /** What Slack offers this member. The list differs by person and by scopes, so it is kept for each token and scopes. */
  listTools(context: RequestContext, options?: { refresh?: boolean }): Promise<SlackTool[]>;
  callTool(
    context: RequestContext,
    name: string,
    args: Record<string, unknown>,
    options: { write: boolean },
  ): Promise<CallToolResult>;
}

export function createMcp(mcpUrl: string, dispatcher: Dispatcher, budget: Budget): SlackMcp {
  const url = new URL(mcpUrl);
  const sessions = new LRUCache<string, Session>({ max: 5_000, ttl: HOUR });
  const toolLists = new LRUCache<string, SlackTool[]>({
    ttl: HOUR,
    maxSize: 24_000_000,
    sizeCalculation: (tools) => JSON.stringify(tools).length + 500,
  });
  const { flights } = budget;
  const keyOf = ({ workspace, member, token, scopes = [] }: RequestContext) =>
    `${workspace} ${member} ${token} ${scopes}`;

  function connect(context: RequestContext): Promise<Session> {
    const method = "mcp.initialize";
    return flights.share(context, method, "", async () => {
      const { openSession } = await import("./session.ts");
      const send = (timeoutMs: number) =>
        openSession(dispatcher, url, context.token, { method, write: false, timeoutMs });
      const session = await budget.run(context, { method, write: false, limit: method, perMinute: TIER[4], send });
      sessions.set(keyOf(context), session);
      return session;
    });
  }

  async function request<T>(
    context: RequestContext,
    { method, write, limit }: { method: string; write: boolean; limit: string },
    send: (session: Session, terms: Terms) => Promise<T>,
  ): Promise<T> {
    const run = (session: Session) =>
      budget.run(context, {
        method,
        write,
        limit,
        once: write,
        perMinute: TIER[2],
        send: (timeoutMs) => send(session, { method, write, timeoutMs }),
      });
    const key = keyOf(context);
    const session = sessions.get(key) ?? (await connect(context));
    try {
      return await run(session);
    } catch (error) {
      // A 404 says that Slack has forgotten the session, and so ran nothing.
      if (!(error instanceof SlackError && error.code === "http_404")) throw error;
      if (sessions.get(key) === session) sessions.delete(key);
      return run(sessions.get(key) ?? (await connect(context)));
    }
  }

  async function fetchTools(context: RequestContext, method: string): Promise<SlackTool[]> {
    const tools: SlackTool[] = [];
    let cursor: string | undefined;
    for (let pages = 0; pages < MAX_TOOL_PAGES; pages++) {
      const page = await request(context, { method, write: false, limit: method }, (session, terms) =>
        session.listTools(cursor, terms),
      );
      tools.push(...page.tools);
      cursor = page.nextCursor;
      if (cursor) continue;
      toolLists.set(keyOf(context), tools);
      return tools;
    }
    throw new SlackError("response_too_large", method);
  }

  return {
    async listTools(context, { refresh = false } = {}) {
      const method = "mcp.tools.list";
      const kept = refresh ? undefined : toolLists.get(keyOf(context));
      return kept ?? flights.share(context, method, "", () => fetchTools(context, method));
    },

    callTool(context, name, args, { write }) {
      const method = `mcp.${name}`;
      const limit = name.startsWith("slack_search_public") ? SEARCH_LIMIT : method;
      const run = () =>
        request(context, { method, write, limit }, (session, terms) => session.callTool(name, args, terms));
      if (write) return run().finally(() => flights.forget(context.workspace));
      return flights.share(context, method, JSON.stringify(args), run);
    },
  };
}
