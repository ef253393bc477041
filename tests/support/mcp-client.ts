import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

export type McpClient = Awaited<ReturnType<typeof mcpClient>>;

/** The SDK's own client, connected. `legacy` keeps it to the 2025 revisions. */
export async function mcpClient(url: string, bearer: string | (() => Promise<string>), { legacy = false } = {}) {
  const versionNegotiation = { mode: legacy ? "legacy" : "auto" } as const;
  const client = new Client({ name: "belay-tests", version: "1.0.0" }, { versionNegotiation });
  const authProvider = { token: async () => (typeof bearer === "string" ? bearer : bearer()) };
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { authProvider }));
  return {
    client,
    async call(name: string, args: Record<string, unknown> = {}) {
      const { content, isError } = await client.callTool({ name, arguments: args });
      const text = content.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n");
      // Not enumerable, so that a result can be compared whole.
      const result = Object.defineProperty({ text, isError: isError === true }, "content", { value: content });
      return result as typeof result & { content: typeof content };
    },
    toolNames: async () => (await client.listTools()).tools.map(({ name }) => name),
    close: () => client.close(),
  };
}
