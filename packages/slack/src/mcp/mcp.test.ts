import { expect, it } from "vitest";
import { context, scripted, tooMany } from "../../test/scripted.ts";

const text = (words, isError?) => ({ content: [{ type: "text", text: words }], isError });
const READ = { write: false };
const WRITE = { write: true };

/** Answers the handshake as Slack does, and leaves every later request to `answer`. */
async function mcpServer(answer) {
  const seen = [];
  let sessions = 0;
  const { slack } = await scripted(({ body, headers }, res) => {
    const { id, method, params } = JSON.parse(body);
    seen.push(method);
    if (id === undefined) return res.writeHead(202).end();
    if (method === "initialize") {
      res.setHeader("mcp-session-id", `s${++sessions}`);
      const serverInfo = { name: "Slack MCP", version: "1.0.0" };
      return { jsonrpc: "2.0", id, result: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo } };
    }
    const result = answer({ id, params, headers, session: headers["mcp-session-id"] }, res);
    return (result?.content || result?.tools) && { jsonrpc: "2.0", id, result };
  });
  return { mcp: slack.mcp, slack, seen, calls: () => seen.filter((method) => method === "tools/call").length };
}

it("initializes one session for each token, then makes one request a call", async () => {
  const { mcp, seen } = await mcpServer(({ headers, session }) => text(`${headers.authorization} ${session}`));
  await Promise.all([1, 2, 3].map((n) => mcp.callTool(context(), "t", { n }, READ)));
  expect(seen).toEqual(["initialize", "notifications/initialized", "tools/call", "tools/call", "tools/call"]);
  expect(await mcp.callTool(context({ token: "bo" }), "t", {}, READ)).toEqual(text("Bearer bo s2"));
  expect(await mcp.callTool(context(), "t", {}, READ)).toEqual(text("Bearer xoxp-ada s1"));
});

it("follows the tool list's pages, and keeps it until asked to refresh", async () => {
  const tool = (name) => ({ name, inputSchema: { type: "object" } });
  const { mcp, seen } = await mcpServer(({ params }) =>
    params?.cursor ? { tools: [tool("b")] } : { tools: [tool("a")], nextCursor: "2" },
  );
  expect(await mcp.listTools(context())).toEqual([tool("a"), tool("b")]);
  await mcp.listTools(context());
  expect(seen).toHaveLength(4);
  await mcp.listTools(context(), { refresh: true });
  expect(seen).toHaveLength(6);
});

it("starts a new session on a 404, once", async () => {
  const { mcp, calls } = await mcpServer(({ session, params }, res) =>
    session === "s1" || params.name === "lost" ? res.writeHead(404).end() : text(session),
  );
  expect(await mcp.callTool(context(), "t", {}, WRITE)).toEqual(text("s2"));
  await expect(mcp.callTool(context(), "lost", {}, WRITE)).rejects.toMatchObject({ code: "http_404", unknown: false });
  expect(calls()).toBe(4);
});

it("takes its answer from an event stream that stays open", async () => {
  const { mcp } = await mcpServer(({ id }, res) => {
    res.writeHead(200, { "content-type": "text/event-stream" });
    res.write('data: {"jsonrpc":"2.0","method":"notifications/message"}\n\n');
    res.write(`event: message\r\ndata: ${JSON.stringify({ jsonrpc: "2.0", id, result: text("é") })}\r\n\r\n`);
  });
  expect(await mcp.callTool(context(), "t", {}, READ)).toEqual(text("é"));
});

it.each([
  [401, "invalid_token", { code: "invalid_auth" }],
  [200, "invalid_token_type", { code: "invalid_token_type" }],
  [403, "App not approved for Slack MCP server access", { code: "mcp_not_approved" }],
  [
    200,
    "App is not enabled for Slack MCP server access. Enable it at https://api.slack.com/apps/A1/app-assistant.",
    { code: "mcp_disabled", link: "https://api.slack.com/apps/A1/app-assistant" },
  ],
])("reads a refusal with no ID: %i %s", async (status, message, error) => {
  const { slack } = await scripted((_, res) => {
    res.statusCode = status;
    return { jsonrpc: "2.0", id: null, error: { code: -32001, message } };
  });
  await expect(slack.mcp.callTool(context(), "t", {}, WRITE)).rejects.toMatchObject({ ...error, unknown: false });
});

it.each([
  ["HTTP 429", (_, res) => tooMany(res, 5)],
  ["ratelimited", () => text("execution_failed: ratelimited", true)],
  ["rate_limit_exceeded", () => text("rate_limit_exceeded", true)],
])("pauses a tool on %s, and does not repeat a write", async (_shape, answer) => {
  const { mcp, calls } = await mcpServer(answer);
  const throttled = { code: "ratelimited", retryAfter: 5, unknown: false };
  await expect(mcp.callTool(context(), "t", {}, WRITE)).rejects.toMatchObject(throttled);
  await expect(mcp.callTool(context({ ms: 2_000 }), "t", {}, WRITE)).rejects.toMatchObject({ code: "ratelimited" });
  expect(calls()).toBe(1);
});

it.each([
  ["a 500", (res) => res.writeHead(500).end()],
  ["a dropped connection", (res) => res.destroy()],
  ["an empty answer", (res) => res.writeHead(202).end()],
  ["a malformed result", () => ({ content: "words" })],
  ["Slack's internal error", () => text("execution_failed: internal_error", true)],
])("after %s, a write is unknown and a read is tried again", async (_fault, fault) => {
  const { mcp, calls } = await mcpServer((_, res) => (calls() < 3 ? fault(res) : text("fine")));
  await expect(mcp.callTool(context(), "t", {}, WRITE)).rejects.toMatchObject({ unknown: true });
  expect(calls()).toBe(1);
  expect(await mcp.callTool(context(), "t", {}, READ)).toEqual(text("fine"));
});

it("passes on a tool's own failure, and Slack's message about bad arguments", async () => {
  const failed = text("execution_failed: channel_not_found", true);
  const { mcp } = await mcpServer(({ id, params }, res) =>
    params.name === "t"
      ? failed
      : res.end(JSON.stringify({ jsonrpc: "2.0", id, error: { code: -32602, message: "No query" } })),
  );
  expect(await mcp.callTool(context(), "t", {}, READ)).toEqual(failed);
  expect(await mcp.callTool(context(), "u", {}, READ)).toEqual(text(expect.stringContaining("No query"), true));
});
