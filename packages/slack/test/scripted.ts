import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { createSlack } from "../src/index.ts";

/** A server whose every answer the test decides, for what must be exact on the wire. */
export async function listen(answer) {
  const requests = [];
  const server = createServer(async (req, res) => {
    const body = await buffer(req).catch(() => undefined);
    if (!body) return;
    const request = {
      path: req.url,
      headers: req.headers,
      body,
      args: Object.fromEntries(new URLSearchParams(`${body}`)),
    };
    requests.push(request);
    const json = await answer(request, res, requests.length);
    if (json?.ok !== undefined || json?.jsonrpc)
      res.setHeader("content-type", "application/json").end(JSON.stringify(json));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${server.address().port}`, requests, server, stop };
}

export function slackAt(url, now = Date.now) {
  const logged = [];
  const slack = createSlack({ url, mcpUrl: `${url}/mcp`, now, log: { warn: (...line) => logged.push(line) } });
  onTestFinished(() => slack.close());
  return { slack, logged };
}

export async function scripted(answer, now?) {
  const server = await listen(answer);
  return { ...server, ...slackAt(server.url, now) };
}

export function context({ ms = 30_000, ...rest } = {}) {
  return { token: "xoxp-ada", workspace: "w1", member: "ada", deadline: performance.now() + ms, ...rest };
}

export const tooMany = (res, seconds) => res.writeHead(429, { "retry-after": seconds }).end();
