import type { McpClient } from "./mcp-client.ts";

/** Calls `slack_wait`, and returns once the call has found nothing and is waiting. */
export async function startWait({ client }: Pick<McpClient, "client">, args: Record<string, unknown>) {
  let onprogress = () => {};
  const waiting = new Promise<void>((resolve) => {
    onprogress = () => resolve();
  });
  const result = client
    .callTool({ name: "slack_wait", arguments: args }, { onprogress })
    .then(({ content, isError }) => ({
      text: content.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n"),
      isError: isError === true,
    }));
  const early = await Promise.race([waiting, result]);
  if (early) throw new Error(`The call did not wait: ${early.text}`);
  return { result };
}
