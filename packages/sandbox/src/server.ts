import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import { WebSocketServer } from "ws";
import { fileHost } from "./api/file-host.ts";
import { webApi } from "./api/web-api.ts";
import type { Env } from "./faults/answer.ts";
import { mcpServer } from "./mcp/endpoint.ts";
import { SlackError } from "./model/json.ts";
import type { World } from "./model/world.ts";
import { consentPages } from "./oauth/consent-page.ts";
import type { Codes } from "./oauth/exchange.ts";
import { appPages } from "./pages/apps.ts";
import { chatPage } from "./pages/chat.ts";
import { errorCard } from "./pages/layout.ts";

const TICK_MS = 50;

function routes(world: World): Hono<Env> {
  const codes: Codes = new Map();
  return new Hono<Env>()
    .route("/", webApi(world, codes))
    .route("/", fileHost(world))
    .route("/", consentPages(world, codes))
    .route("/", mcpServer(world))
    .route("/", appPages(world))
    .route("/", chatPage(world))
    .onError((error, c) => {
      if (error instanceof SlackError) return c.html(errorCard(error.error), 400);
      return error instanceof HTTPException ? error.getResponse() : c.text(`Sandbox fault: ${error.stack}`, 500);
    });
}

export async function listen(world: World, port: number) {
  // The sandbox often shares a process with the code under test, so it leaves the globals alone.
  const listener: RequestListener = getRequestListener(routes(world).fetch, { overrideGlobalObjects: false });
  const server = createServer({ keepAliveTimeout: 120_000 }, listener);
  const sockets = new WebSocketServer({ noServer: true });
  server.on("upgrade", (request, socket, head) => {
    const query = new URLSearchParams(request.url?.split("?")[1]);
    const app = world.apps.get(query.get("app_id") ?? "");
    if (!app?.sockets.tickets.delete(query.get("ticket") ?? "")) socket.end("HTTP/1.1 401 Unauthorized\r\n\r\n");
    else sockets.handleUpgrade(request, socket, head, (client) => app.sockets.accept(client));
  });
  await new Promise<void>((resolve, reject) => server.once("error", reject).listen(port, "127.0.0.1", resolve));
  world.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const ticker = setInterval(() => world.tick(), TICK_MS).unref();

  async function close(): Promise<void> {
    clearInterval(ticker);
    world.events.close();
    for (const client of sockets.clients) client.terminate();
    const closed = new Promise((resolve) => server.close(resolve));
    server.closeAllConnections();
    await closed;
  }
  return { listener, close };
}
