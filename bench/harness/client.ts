import { Agent, type IncomingHttpHeaders, request } from "node:http";

export const REVISIONS = { legacy: "2025-06-18", modern: "2026-07-28" };
const CLIENT = { name: "belay-bench", version: "1.0.0" };
const MODERN_META = {
  "io.modelcontextprotocol/protocolVersion": REVISIONS.modern,
  "io.modelcontextprotocol/clientCapabilities": {},
  "io.modelcontextprotocol/clientInfo": CLIENT,
};
const SILENCE_MS = 300_000;
/** Sockets are dropped before either server would drop them, so that no call is written to a closing one. */
const agent = new Agent({ keepAlive: true, timeout: 4000 });

type Args = Record<string, unknown>;
type Listener = (soFar: string) => void;

/** One request on a kept-alive connection. Any status but 2xx throws. */
export function send(
  url: string,
  headers: Record<string, string>,
  body: string | Buffer,
  o: { method?: string; onData?: Listener } = {},
) {
  return new Promise<{ text: string; headers: IncomingHttpHeaders }>((resolve, reject) => {
    const sent = request(url, { method: o.method ?? "POST", agent, headers, timeout: SILENCE_MS }, (response) => {
      let text = "";
      response.setEncoding("utf8").on("error", reject);
      response.on("data", (chunk) => {
        text += chunk;
        o.onData?.(text);
      });
      response.on("end", () => {
        if (response.statusCode < 300) resolve({ text, headers: response.headers });
        else reject(new Error(`HTTP ${response.statusCode}: ${text.slice(0, 400)}`));
      });
    });
    sent.on("timeout", () => sent.destroy(new Error("No answer in five minutes."))).on("error", reject);
    sent.end(body);
  });
}

/** Throws unless an answer has what it should. */
export function expectIn(text: string, wanted: string | RegExp): string {
  if (typeof wanted === "string" ? text.includes(wanted) : wanted.test(text)) return text;
  throw new Error(`Expected ${wanted} in: ${text.slice(0, 600)}`);
}

export type Client = ReturnType<typeof rawClient>;

/** MCP by hand. The SDK's client would spend more CPU than the servers that it is there to load. */
export function rawClient(url: string, bearer: string, modern = false) {
  const common: Record<string, string> = {
    authorization: `Bearer ${bearer}`,
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
    "mcp-protocol-version": modern ? REVISIONS.modern : REVISIONS.legacy,
  };
  let id = 0;

  async function rpc(method: string, params: Args = {}, onData?: Listener) {
    const named = params.name ? { "mcp-name": String(params.name) } : {};
    const headers = modern ? { ...common, "mcp-method": method, ...named } : common;
    const meta = { ...(modern && MODERN_META), ...(onData && { progressToken: id }) };
    const body = { jsonrpc: "2.0", id: ++id, method, params: modern || onData ? { ...params, _meta: meta } : params };
    const { text, headers: answered } = await send(url, headers, JSON.stringify(body), { onData });
    if (answered["mcp-session-id"]) common["mcp-session-id"] = String(answered["mcp-session-id"]);
    const streamed = answered["content-type"] === "text/event-stream";
    const answer = JSON.parse(streamed ? [...text.matchAll(/^data: (.+)/gm)].at(-1)[1] : text);
    if (answer.id !== body.id) throw new Error(`The answer is to another request: ${text.slice(0, 400)}`);
    return answer.result ?? { isError: true, content: [{ text: answer.error.message }] };
  }

  /** A tool's whole result, error or not. With `onData` it asks for progress. */
  async function attempt(name: string, args: Args = {}, onData?: Listener) {
    const result = await rpc("tools/call", { name, arguments: args }, onData);
    const text: string = result.content.map((part) => part.text ?? `[${part.type}]`).join("\n");
    return { ...result, text };
  }

  return {
    rpc,
    attempt,
    async call(name: string, args?: Args, onData?: Listener): Promise<string> {
      const { isError, text } = await attempt(name, args, onData);
      if (isError) throw new Error(`${name} failed: ${text}`);
      return text;
    },
    /** The older revisions' opening. Belay keeps no session, but the peer does. */
    async initialize() {
      await rpc("initialize", { protocolVersion: REVISIONS.legacy, capabilities: {}, clientInfo: CLIENT });
      await send(url, common, JSON.stringify({ jsonrpc: "2.0", method: "notifications/initialized" }));
    },
  };
}
