import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { startProgram } from "./command.ts";
import { mcpClient } from "./mcp-client.ts";

/** Starts `belay demo`, and does what its output tells a newcomer to do. */
export async function tryDemo(command: string[], cwd: string, env = {}): Promise<void> {
  const demo = startProgram([...command, "demo"], { cwd, env: { ...env, PORT: "0" } });
  try {
    const [curl, url = "", key = ""] = await demo.printed(/^curl -s (\S+) .*Bearer ([\w-]+).*\n/m);
    const read = execSync(curl, { encoding: "utf8", env: { PATH: process.env.PATH } });
    assert.match(read, /"result".*#general/);
    assert.doesNotMatch(read, /"isError":true/);

    const agent = await mcpClient(url, key);
    const sent = await agent.call("slack_post_message", { channel: "#general", text: "On belay?" });
    assert.equal(sent.isError, false, sent.text);
    assert.match((await agent.call("slack_read_messages", { channel: "#general" })).text, /On belay\?/);
    await agent.close();

    const [, consoleUrl = ""] = await demo.printed(/Console +(\S+)/);
    assert.ok((await fetch(consoleUrl, { redirect: "manual" })).status < 400, "The console does not answer");
  } finally {
    await demo.stop();
  }
  assert.equal((await demo.ended).code, 0);
}
