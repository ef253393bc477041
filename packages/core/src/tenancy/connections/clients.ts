import type { WorkspaceSettings } from "@belay/db";
import { Problem } from "../../platform/errors/problem.ts";
import { KNOWN_CLIENTS, type KnownClient } from "./known-clients.ts";
import { isLoopback } from "./redirects.ts";

interface ClientFacts {
  clientId: string | null;
  redirectUri: string | null;
}

/** Tells a client by its metadata URL, or else by where its codes go. The name it claims counts for nothing. */
export function knownClient({ clientId, redirectUri }: ClientFacts): KnownClient | undefined {
  const uri = redirectUri ?? "";
  return (
    KNOWN_CLIENTS.find((known) => known.metadataUrl === clientId) ??
    KNOWN_CLIENTS.find((known) => known.redirectUris.includes(uri) || known.variants?.test(uri))
  );
}

/** Whether a workspace admits an MCP client. Keys and the console have no client, and always pass. */
export function clientAllowed(settings: Pick<WorkspaceSettings, "clients">, client: ClientFacts): boolean {
  if (settings.clients.length === 0 || client.clientId === null) return true;
  const names = [knownClient(client)?.key, redirectHost(client.redirectUri)];
  if (client.clientId.startsWith("https://")) names.push(client.clientId);
  return settings.clients.some((entry) => names.includes(entry));
}

/** An app's own scheme has no host that means anything: `evil://claude.ai/` is not claude.ai. */
function redirectHost(redirectUri: string | null): string | undefined {
  const url = URL.parse(redirectUri ?? "");
  if (url && isLoopback(url)) return "localhost";
  return url?.protocol === "https:" ? url.hostname : undefined;
}

/** Reads one entry of `settings.clients` as an admin typed it: a known client, a metadata URL or a redirect host. */
export function parseClientEntry(typed: string): string {
  const text = typed.trim();
  const squeeze = (name: string) => name.toLowerCase().replace(/[\s_-]/g, "");
  const known = KNOWN_CLIENTS.find(({ key, name }) => [key, name].map(squeeze).includes(squeeze(text)));
  if (known) return known.key;
  const url = URL.parse(text.includes("://") ? text : `https://${text}`);
  if (url && isLoopback(url)) return "localhost";
  if (url?.protocol === "https:" && /^[a-z\d-]+(\.[a-z\d-]+)+$/.test(url.hostname))
    return url.pathname === "/" ? url.hostname : url.href;
  const keys = KNOWN_CLIENTS.map(({ key }) => key).join(", ");
  throw new Problem(
    "invalid_client",
    `"${text}" is not a client. Give one of ${keys}; the https URL of a client's metadata document; ` +
      "or the host that it redirects to, such as agents.example.com or localhost.",
    "clients",
  );
}
