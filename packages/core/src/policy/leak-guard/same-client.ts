import type { Connection } from "@belay/db";
import { knownClient } from "../../tenancy/connections/clients.ts";
import { KNOWN_CLIENTS } from "../../tenancy/connections/known-clients.ts";
import { isLoopback } from "../../tenancy/connections/redirects.ts";

export type Client = Pick<Connection, "name" | "clientId" | "redirectUri">;

const isPublished = ({ clientId }: Client) => KNOWN_CLIENTS.some(({ metadataUrl }) => metadataUrl === clientId);

/** The part of a redirect that a client keeps from one sign-in to the next. On loopback, the port and host may change. */
function lastingPart(redirectUri: string | null): string | undefined {
  const url = URL.parse(redirectUri ?? "");
  if (!url) return undefined;
  if (isLoopback(url)) return `/${url.pathname.split("/")[1]}`;
  return url.protocol === "https:" ? url.origin : url.protocol;
}

const SIGNS: ((client: Client) => string | null | undefined)[] = [
  ({ clientId }) => clientId,
  ({ name }) => name.toLowerCase(),
  ({ redirectUri }) => lastingPart(redirectUri),
  (client) => knownClient(client)?.key,
];

/**
 * Whether two of a member's connections may be sign-ins of one MCP client, and so of one agent. Many clients register
 * afresh at each sign-in, so any one sign is enough. A wrong yes costs a card, and a wrong no could leak.
 */
export function mayBeSameClient(a: Client, b: Client): boolean {
  if (a.clientId === null || b.clientId === null) return false;
  if (isPublished(a) && isPublished(b)) return a.clientId === b.clientId;
  return SIGNS.some((signOf) => signOf(a) && signOf(a) === signOf(b));
}
