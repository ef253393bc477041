import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { serve } from "@hono/node-server";
import {
  createMcpHandler,
  hostHeaderValidationResponse,
  localhostAllowedHostnames,
  localhostAllowedOrigins,
  type McpServer,
  originValidationResponse,
} from "@modelcontextprotocol/server";
import { Hono } from "hono";
import { bearerAuth } from "hono/bearer-auth";

/** Serves MCP on loopback to holders of `token`, and returns its URL. Other sites' pages are refused, token or not. */
export async function serveHttp(createServer: () => McpServer, port: number, token: string): Promise<string> {
  const handler = createMcpHandler(createServer, { responseMode: "sse" });
  const app = new Hono().all(
    "/mcp",
    async ({ req }, next) =>
      hostHeaderValidationResponse(req.raw, localhostAllowedHostnames()) ??
      originValidationResponse(req.raw, localhostAllowedOrigins()) ??
      next(),
    bearerAuth({ token }),
    ({ req }) => handler.fetch(req.raw),
  );
  const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port });
  await once(server, "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`;
}
