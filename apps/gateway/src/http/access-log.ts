import { randomUUID } from "node:crypto";
import type { Core } from "@belay/core";
import type { HttpBindings } from "@hono/node-server";
import type { MiddlewareHandler } from "hono";
import { routePath } from "hono/route";
import { clientAddress } from "./client-address.ts";

declare module "hono" {
  interface ContextVariableMap {
    requestId: string;
  }
}

/** These are frequent, and the ledger already has each call. */
const ROUTINE = /\/(mcp|events|healthz|readyz|metrics)$|^\/assets\//;

/**
 * Gives each request an ID and a line in the log. The line has the route's pattern and never the path or the query,
 * which can hold a setup link, an upload's token or a code. It is the only middleware that an MCP call passes.
 */
export function accessLog(core: Core, proxies: number): MiddlewareHandler {
  return async (c, next) => {
    const began = performance.now();
    const given = proxies ? c.req.header("x-request-id") : undefined;
    const id = given && /^[\w-]{8,64}$/.test(given) ? given : randomUUID();
    c.set("requestId", id);
    c.set("proxies", proxies);
    // On Node's own response, since a header added to a route's would make Hono copy that.
    (c.env as HttpBindings | undefined)?.outgoing?.setHeader("x-request-id", id);
    await next();
    const { status } = c.res;
    const route = routePath(c);
    const level = status >= 500 ? "warn" : status < 400 && ROUTINE.test(route) ? "debug" : "info";
    if (!core.log.isLevelEnabled(level)) return;
    const ms = Math.round(performance.now() - began);
    const slug = c.req.param("slug")?.slice(0, 40);
    core.log[level]({ id, method: c.req.method, route, slug, status, ms, address: clientAddress(c) }, "request");
  };
}
