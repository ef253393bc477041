export interface KnownClient {
  /** What an admin types in `settings.clients`. */
  key: string;
  name: string;
  metadataUrl: string;
  redirectUris: string[];
  /** Redirects that differ from one installation to the next. */
  variants?: RegExp;
}

export const KNOWN_CLIENTS: readonly KnownClient[] = [
  {
    key: "cursor",
    name: "Cursor",
    metadataUrl: "https://cursor.com/oauth/mcp-client.json",
    redirectUris: [
      "http://localhost:8787/callback",
      "http://127.0.0.1:8787/callback",
      "cursor://anysphere.cursor-mcp/oauth/callback",
      "https://www.cursor.com/agents/mcp/oauth/callback",
      "https://www.cursor.com/bot/mcp/oauth/callback",
    ],
  },
  {
    key: "vscode",
    name: "Visual Studio Code",
    metadataUrl: "https://vscode.dev/oauth/client-metadata.json",
    redirectUris: ["http://127.0.0.1:33418/", "https://vscode.dev/redirect", "https://insiders.vscode.dev/redirect"],
  },
  {
    key: "claude",
    name: "Claude",
    metadataUrl: "https://claude.ai/oauth/mcp-oauth-client-metadata",
    redirectUris: ["https://claude.ai/api/mcp/auth_callback"],
  },
  {
    key: "claude-code",
    name: "Claude Code",
    metadataUrl: "https://claude.ai/oauth/claude-code-client-metadata",
    redirectUris: ["http://localhost/callback", "http://127.0.0.1/callback"],
  },
  {
    key: "chatgpt",
    name: "ChatGPT",
    metadataUrl: "https://chatgpt.com/oauth/client.json",
    redirectUris: ["https://chatgpt.com/connector_platform_oauth_redirect"],
    variants: /^https:\/\/chatgpt\.com\/connector\/oauth\/[\w-]+$/,
  },
  {
    key: "codex",
    name: "Codex",
    metadataUrl: "https://chatgpt.com/oauth/codex/client.json",
    redirectUris: ["http://127.0.0.1/callback"],
  },
];
