import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { freePort, startBelay, until } from "../support/index.ts";
import { signIn } from "../support/sign-in.ts";
import { startTool, toolCommand } from "./tools.ts";

let belay;
beforeAll(async () => {
  belay = await startBelay();
});
afterAll(() => belay.close());

test.each(["legacy", "auto"])("mcp-remote (%s) signs in, posts, reads and renews its token", async (protocol) => {
  const acme = await belay.addWorkspace();
  const args = [acme.mcpUrl, String(await freePort()), "--host", "127.0.0.1", "--protocol", protocol];
  const transport = new StdioClientTransport({ ...(await toolCommand("mcp-remote", args)), stderr: "pipe" });
  let log = "";
  transport.stderr.on("data", (text) => {
    log += text;
  });
  const client = new Client({ name: "belay-tests", version: "1.0.0" }, { versionNegotiation: { mode: "legacy" } });
  onTestFinished(() => client.close());
  const connected = client.connect(transport);

  const [authorizeUrl] = await until(() => /http\S+\/oauth\/authorize\?\S+(?=\s)/.exec(log));
  await fetch(await signIn(authorizeUrl, acme.people.ben, { identities: ["me"], level: "send", approval: "never" }));
  await connected;
  const call = async (name, more) => (await client.callTool({ name, arguments: { channel: "#eng", ...more } })).content;
  await call("slack_post_message", { text: "walnut" });
  expect(acme.channels.eng.messages.at(-1)).toMatchObject({ text: "walnut", author: acme.people.ben });
  expect(/2026-07-28/.test(log), log).toBe(protocol === "auto");

  await belay.advance(2 * 3_600_000);
  expect((await call("slack_read_messages"))[0].text).toContain("walnut");
  expect(log).not.toContain("Browser opened");
});

test.each([
  ["legacy", "a member with both identities"],
  ["modern", "a member with both identities"],
  ["modern", "a service key"],
])("the Inspector (%s) finds nothing unportable in the schemas offered to %s", async (era, who) => {
  const acme = await belay.addWorkspace();
  const agent = await (who === "a service key" ? acme.key({ level: "everything" }) : acme.connect(acme.people.ana));
  const target = [acme.mcpUrl, "--protocol-era", era, "--header", `Authorization: Bearer ${agent.bearer}`];
  const inspector = await startTool("mcp-inspector", ["--cli", ...target, "--method", "tools/list", "--strict"]);
  const { code, stdout, stderr } = await inspector.ended;
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(JSON.parse(stdout).tools.map(({ name }) => name)).toEqual(await agent.toolNames());
});
