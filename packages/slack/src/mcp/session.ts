import { type CallToolResult, Client, ProtocolError } from "@modelcontextprotocol/client";
import type { Dispatcher } from "undici";
import { failure, SlackError } from "../error.ts";
import { faultInResult } from "./refusals.ts";
import { SlackTransport, type Terms } from "./transport.ts";

export type Session = Awaited<ReturnType<typeof openSession>>;

/** Initializes a session with Slack's MCP server. A session holds no connection, so it ends by being forgotten. */
export async function openSession(dispatcher: Dispatcher, url: URL, token: string, handshake: Terms) {
  const transport = new SlackTransport(dispatcher, url, token, handshake);
  const client = new Client({ name: "belay", version: "1" });
  await client.connect(transport).catch((error) => rethrow(error, handshake));

  return {
    listTools: (cursor: string | undefined, terms: Terms) =>
      transport
        .on(terms, (options) => client.request({ method: "tools/list", params: { cursor } }, options))
        .catch((error) => rethrow(error, terms)),

    async callTool(name: string, args: Record<string, unknown>, terms: Terms): Promise<CallToolResult> {
      const result = await transport
        .on(terms, (options) => client.request({ method: "tools/call", params: { name, arguments: args } }, options))
        .catch((error): CallToolResult => {
          // Slack's message about bad arguments goes to the model, and never into an error, which is logged.
          if (error instanceof ProtocolError)
            return { isError: true, content: [{ type: "text", text: error.message }] };
          return rethrow(error, terms);
        });
      const [first] = result.content;
      const fault = result.isError && first?.type === "text" && faultInResult(first.text, terms);
      if (fault) throw fault;
      return result;
    },
  };
}

/** The SDK's errors quote the answer that they could not read. */
function rethrow(error: unknown, terms: Terms): never {
  throw error instanceof SlackError ? error : failure("bad_response", terms);
}
