import { describe, expect, test } from "vitest";
import { clientAllowed, parseClientEntry } from "./clients.ts";

const CODEX = "https://chatgpt.com/oauth/codex/client.json";

describe("a workspace's list of clients", () => {
  test.each([
    ["cursor", "client_1", "cursor://anysphere.cursor-mcp/oauth/callback", true],
    ["cursor", "client_1", "http://localhost:8787/callback", true],
    ["cursor", "client_1", "http://localhost:9999/callback", false],
    ["cursor", "client_1", "https://www.cursor.com.evil.example/agents/mcp/oauth/callback", false],
    ["cursor", CODEX, "http://127.0.0.1:8787/callback", false],
    ["cursor", "cursor", "https://evil.example/", false],
    ["codex", CODEX, "http://127.0.0.1:50123/callback", true],
    ["chatgpt", CODEX, "http://127.0.0.1:50123/callback", false],
    ["chatgpt", "client_1", "https://chatgpt.com/connector/oauth/a1-B2", true],
    ["chatgpt", "client_1", "https://chatgpt.com/connector/oauth/../../share", false],
    ["https://a.example/c.json", "https://a.example/c.json", "http://localhost:1/", true],
    ["https://a.example/c.json", "client_1", "https://a.example/c.json", false],
    ["a.example", "client_1", "https://a.example/back", true],
    ["a.example", "client_1", "https://b.a.example/back", false],
    ["a.example", "client_1", "evil://a.example/back", false],
    ["a.example", "https://a.example/c.json", "https://b.example/back", false],
    ["localhost", "client_1", "http://[::1]:4000/", true],
    ["localhost", "client_1", "evil://localhost/", false],
  ])("%s, for %s at %s: %s", (entry, clientId, redirectUri, allowed) => {
    expect(clientAllowed({ clients: [entry] }, { clientId, redirectUri })).toBe(allowed);
  });

  test("admits every client when empty, and never concerns a key", () => {
    expect(clientAllowed({ clients: [] }, { clientId: "client_1", redirectUri: "x:y" })).toBe(true);
    expect(clientAllowed({ clients: ["cursor"] }, { clientId: null, redirectUri: null })).toBe(true);
  });

  test.each([
    [" Cursor ", "cursor"],
    ["VS Code", "vscode"],
    ["Visual Studio Code", "vscode"],
    ["Claude Code", "claude-code"],
    ["Agents.Example.com", "agents.example.com"],
    ["https://agents.example.com/", "agents.example.com"],
    ["HTTPS://Agents.example.com/Client.json", "https://agents.example.com/Client.json"],
    ["http://127.0.0.1:8080/back", "localhost"],
  ])("reads %j as %s", (typed, entry) => expect(parseClientEntry(typed)).toBe(entry));

  test.each(["curser", "my agent", "http://agents.example.com", "*.example.com", ""])("refuses %j", (typed) => {
    expect(() => parseClientEntry(typed)).toThrow(/Give one of cursor, vscode/);
  });
});
