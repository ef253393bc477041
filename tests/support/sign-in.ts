import { hash, randomBytes } from "node:crypto";
import { consent } from "@belay/sandbox";

export interface Choices {
  identities?: string[];
  level?: string;
  approval?: string;
  /** `[]` unticks the feed. */
  feed?: string[];
  /** For the bare `/mcp` on a gateway with several workspaces. */
  workspace?: string;
}

export type Visitor = ReturnType<typeof visitor>;

/**
 * As much of a browser as signing in takes: it keeps cookies, and follows no redirect by itself. With `address`, it
 * sends every request there, whatever host the URL names.
 */
export function visitor(address?: string) {
  const cookies = new Map<string, string>();
  async function go(url: string | URL, form?: string[][] | Record<string, string>, headers = {}) {
    const { origin, pathname, search } = new URL(url);
    const cookie = [...cookies].map((pair) => pair.join("=")).join("; ");
    const response = await fetch(`${address ?? origin}${pathname}${search}`, {
      redirect: "manual",
      headers: { accept: "text/html", cookie, ...(form && { origin }), ...headers },
      ...(form && { method: "POST", body: new URLSearchParams(form) }),
    });
    for (const line of response.headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line);
      if (value) cookies.set(name, value);
      else cookies.delete(name);
    }
    const { status, headers: answered } = response;
    return { status, headers: answered, location: answered.get("location"), text: await response.text() };
  }
  return { cookies, go };
}

type Answer = Awaited<ReturnType<Visitor["go"]>>;

function locationOf({ location, status, text }: Answer): string {
  if (location) return location;
  throw new Error(`HTTP ${status}: ${(/<main.*/s.exec(text)?.[0] ?? text).replace(/<[^>]*>/g, " ").slice(0, 600)}`);
}

export const proofIn = (page: Answer) => /name="proof" value="([^"]*)"/.exec(page.text)?.[1];

/** Opens Belay's consent page and submits it, with the page's own defaults for whatever is not chosen. */
export async function submitConsent(browser: Visitor, authorizeUrl: string | URL, choices: Choices = {}) {
  const { workspace, ...chosen } = choices;
  const url = new URL(authorizeUrl);
  if (workspace) url.searchParams.set("workspace", workspace);
  const page = await browser.go(url);
  const proof = proofIn(page);
  if (!proof) return page;
  const defaults = [...page.text.matchAll(/name="(\w+)" value="(\w+)" checked/g)].map((match) => match.slice(1));
  const fields = Object.entries(chosen).flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
  return browser.go(url, [["proof", proof], ...defaults.filter(([name]) => !(name in chosen)), ...fields]);
}

/** Follows an answer that leads to the sandbox, allows the app there as `person`, and gives Belay's answer to that. */
export async function throughSlack(browser: Visitor, toSlack: Answer, person: { id: string }) {
  return browser.go(await consent(locationOf(toSlack), person));
}

/** Takes an authorize URL through consent and Slack. It gives the client's redirect, with the code, unvisited. */
export async function signIn(
  authorizeUrl: string | URL,
  person: { id: string },
  choices?: Choices,
  browser = visitor(),
) {
  const back = await throughSlack(browser, await submitConsent(browser, authorizeUrl, choices), person);
  const asksAboutFeed = new URL(locationOf(back)).searchParams.has("user_scope");
  return new URL(locationOf(asksAboutFeed ? await throughSlack(browser, back, person) : back));
}

type Fields = Record<string, string | undefined>;

const formOf = (fields: Fields) =>
  new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== undefined));

export type OAuthClient = ReturnType<typeof oauthClient>;

/** An MCP client's side of OAuth, by hand. Each step takes `changes`, where `undefined` leaves a parameter out. */
export function oauthClient(o: { mcpUrl: string; clientId: string; redirectUri: string; address?: string }) {
  const { origin } = new URL(o.mcpUrl);
  const verifier = randomBytes(32).toString("base64url");
  const common = { client_id: o.clientId, resource: o.mcpUrl };

  async function post(path: string, fields: Fields) {
    const body = formOf({ ...common, ...fields });
    const response = await fetch(`${o.address ?? origin}/oauth/${path}`, { method: "POST", body });
    return { status: response.status, headers: response.headers, ...(await response.json()) };
  }

  const client = {
    ...o,
    authorizeUrl: (changes?: Fields) =>
      `${origin}/oauth/authorize?${formOf({
        ...common,
        response_type: "code",
        redirect_uri: o.redirectUri,
        state: "the client's state",
        code_challenge: hash("sha256", verifier, "base64url"),
        code_challenge_method: "S256",
        ...changes,
      })}`,
    code: async (person: { id: string }, choices?: Choices) =>
      (await signIn(client.authorizeUrl(), person, choices, visitor(o.address))).searchParams.get("code"),
    redeem: (code: string, changes?: Fields) =>
      post("token", {
        grant_type: "authorization_code",
        code,
        code_verifier: verifier,
        redirect_uri: o.redirectUri,
        ...changes,
      }),
    refresh: (token: string, changes?: Fields) =>
      post("token", { grant_type: "refresh_token", refresh_token: token, ...changes }),
    revoke: (token: string, changes?: Fields) => post("revoke", { token, ...changes }),
    /** The whole sign-in. It gives the token endpoint's answer. */
    connect: async (person: { id: string }, choices?: Choices) => client.redeem(await client.code(person, choices)),
  };
  return client;
}

export async function register(gatewayUrl: string, metadata: unknown) {
  const response = await fetch(new URL("/oauth/register", gatewayUrl), {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(metadata),
  });
  return { status: response.status, ...(await response.json()) };
}

/** Registers a client. Nothing listens at its redirect, and nothing here goes there. */
export async function registeredClient(
  mcpUrl: string,
  o: { name?: string; redirectUri?: string; address?: string } = {},
) {
  const { name = "Test client", redirectUri = "http://127.0.0.1:4321/callback", address } = o;
  const { client_id } = await register(address ?? mcpUrl, { client_name: name, redirect_uris: [redirectUri] });
  return oauthClient({ mcpUrl, clientId: client_id, redirectUri, address });
}

/** Whether the MCP endpoint lets a bearer token in. */
export async function isAccepted(mcpUrl: string, bearer: string): Promise<boolean> {
  const response = await fetch(mcpUrl, {
    method: "POST",
    headers: {
      authorization: `Bearer ${bearer}`,
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" }),
  });
  const text = await response.text();
  if (response.status !== 200 && response.status !== 401) throw new Error(`HTTP ${response.status}: ${text}`);
  return response.status === 200;
}
