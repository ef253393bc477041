import { expect, test } from "vitest";
import { mayBeSameClient } from "../facts/history.ts";

let registered = 0;
const client = (name, redirectUri, clientId = `client_${++registered}`) => ({ name, redirectUri, clientId });
const CLAUDE_CODE = "https://claude.ai/oauth/claude-code-client-metadata";
const CODEX = "https://chatgpt.com/oauth/codex/client.json";

test.each([
  ["one client ID", true, client("A", "a://x", "one"), client("B", "b://x", "one")],
  ["one name", true, client("Zed", "http://127.0.0.1:1/a"), client("zed", "https://zed.example/b")],
  ["one loopback path", true, client("A", "http://localhost:1/callback/x"), client("B", "http://[::1]:2/callback/y")],
  ["one host", true, client("A", "https://agents.example/1"), client("B", "https://agents.example/2")],
  ["one app's scheme", true, client("A", "zed://one/"), client("B", "zed://two/")],
  ["one known client", true, client("A", "http://127.0.0.1:33418/"), client("B", "https://vscode.dev/redirect")],
  [
    "a published client and one that registered with its redirect",
    true,
    client("Claude Code", "http://localhost:1/callback", CLAUDE_CODE),
    client("Claude Code (belay)", "http://localhost:2/callback"),
  ],
  [
    "two published clients",
    false,
    client("Claude Code", "http://localhost:1/callback", CLAUDE_CODE),
    client("Codex", "http://127.0.0.1:2/callback", CODEX),
  ],
  ["nothing in common", false, client("A", "http://localhost:1/callback"), client("B", "http://localhost:1/oauth")],
  ["the console and a client of its name", false, client("console", null, null), client("console", "a://x")],
])("%s: %s", (_, same, a, b) => {
  expect([mayBeSameClient(a, b), mayBeSameClient(b, a)]).toEqual([same, same]);
});
