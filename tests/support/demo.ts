import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { startProgram } from "./command.ts";
import { mcpClient } from "./mcp-client.ts";
import { registeredClient, submitConsent, throughSlack, visitor } from "./sign-in.ts";

/** Starts `belay demo`, and does what its output tells a newcomer to do. */
export async function tryDemo(command: string[], cwd: string, env = {}): Promise<void> {
  const demo = startProgram([...command, "demo"], { cwd, env: { ...env, PORT: "0" } });
  try {
    const [curl, url = ""] = await demo.printed(/^curl -s (\S+) .*\n/m);
    const read = execSync(curl, { encoding: "utf8", env: { PATH: process.env.PATH } });
    assert.match(read, /"result".*#general/);
    assert.doesNotMatch(read, /"isError":true/);

    const agent = await mcpClient(url, await signInAsAnyone(url));
    const sent = await agent.call("slack_post_message", { channel: "#general", text: "On belay?", as: "me" });
    assert.equal(sent.isError, false, sent.text);
    assert.match((await agent.call("slack_read_messages", { channel: "#general" })).text, /On belay\?/);
    await agent.close();
  } finally {
    await demo.stop();
  }
  assert.equal((await demo.ended).code, 0);
}

/** Registers, consents, and picks the first person that the sandbox offers. It gives the access token. */
async function signInAsAnyone(mcpUrl: string): Promise<string> {
  const [client, browser] = [await registeredClient(mcpUrl), visitor()];
  const toSlack = await submitConsent(browser, client.authorizeUrl(), { approval: "never" });
  const [, id] = /<option value="(\w+)"/.exec((await browser.go(toSlack.location)).text);
  const back = new URL((await throughSlack(browser, toSlack, { id })).location);
  return (await client.redeem(back.searchParams.get("code"))).access_token;
}
