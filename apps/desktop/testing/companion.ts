import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const PACKAGE = fileURLToPath(new URL("..", import.meta.url));

/** Builds a private copy of the command, in a folder from which it finds its dependencies. */
export function buildCommand() {
  const cache = join(PACKAGE, "node_modules/.cache");
  mkdirSync(cache, { recursive: true });
  const folder = mkdtempSync(join(cache, "build-"));
  const file = join(folder, "belay-desktop.mjs");
  execFileSync(process.execPath, [join(PACKAGE, "build.js"), file]);
  return { file, remove: () => rmSync(folder, { recursive: true }) };
}

/** Starts the command as an editor would. */
export async function connect(file: string, env: Record<string, string>, ...flags: string[]) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [file, ...flags], env }));
  const expecting =
    (refusal: boolean) =>
    async (name: string, input: Record<string, unknown> = {}) => {
      const { content, isError = false } = await client.callTool({ name, arguments: input });
      const text = content.map((part) => (part.type === "text" ? part.text : "")).join("");
      if (isError !== refusal) throw new Error(`${name} was ${refusal ? "not " : ""}refused: ${text}`);
      return text;
    };
  return { client, call: expecting(false), refused: expecting(true), close: () => client.close() };
}
