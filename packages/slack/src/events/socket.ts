import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Dispatcher } from "undici";
import { SlackError } from "../error.ts";
import type { Log } from "../types.ts";
import { type Call, clientOptionsVia } from "../web-api/call.ts";
import { silentLogger, unwrap } from "../web-api/sdk.ts";
import type { SocketClient } from "./socket-client.ts";

const HELLO_TIMEOUT_MS = 30_000;
/** Slack's pong waits behind the events that it sent before it, so the SDK's five seconds end a connection in a burst. */
const PONG_TIMEOUT_MS = 20_000;
/** A connection that lasts this long clears the back-off. */
const STEADY_MS = 10_000;
const BACK_OFF_MS = { first: 250, most: 60_000 };

export type SocketState = "connected" | "disconnected";

export interface SocketOptions {
  appToken: string;
  /** Our workspace ID, for the rate budget and the log. */
  workspace?: string;
  /** The payload is acknowledged only once this resolves. What it gives for an interaction goes with that. */
  onPayload(kind: "event" | "interaction", payload: unknown): Promise<object | undefined>;
  /** `code` says why a connection could not be made. */
  onState?(state: SocketState, code?: string): void;
}

export interface SlackSocket {
  close(): Promise<void>;
}

interface Envelope {
  type: string;
  body: unknown;
  ack(response?: object): Promise<void>;
}

/** Keeps a Socket Mode connection open until it is closed, whatever goes wrong. */
export function openSocket(parts: { call: Call; dispatcher: Dispatcher; log: Log }, o: SocketOptions): SlackSocket {
  const { workspace = `socket:${randomUUID()}` } = o;
  const closing = new AbortController();
  const clients = new Set<SocketClient>();

  async function receive({ type, body, ack }: Envelope): Promise<void> {
    try {
      if (type === "events_api") await o.onPayload("event", body);
      await ack(type === "interactive" ? await o.onPayload("interaction", body) : undefined);
    } catch (error) {
      // The error's message could quote the payload.
      parts.log.warn({ workspace, type, error: (error as Error)?.name }, "A Socket Mode payload was not acknowledged");
    }
  }

  /** Serves one connection. Resolves when it needs replacing, and rejects if it could not be made. */
  async function serve(): Promise<void> {
    const { SocketClient } = await import("./socket-client.ts");
    if (closing.signal.aborted) return;
    const client = new SocketClient({
      appToken: o.appToken,
      autoReconnectEnabled: false,
      clientPingTimeout: PONG_TIMEOUT_MS,
      logger: silentLogger,
      dispatcher: parts.dispatcher,
      clientOptions: clientOptionsVia(parts.call, workspace),
    });
    clients.add(client);
    client.on("slack_event", receive).once("disconnected", () => clients.delete(client));
    const ended = new Promise((resolve) => client.once("retiring", resolve).once("disconnected", resolve));
    const silence = setTimeout(() => client.disconnect(), HELLO_TIMEOUT_MS).unref();
    try {
      await client.start();
    } catch (error) {
      clients.delete(client);
      throw unwrap(error);
    } finally {
      clearTimeout(silence);
    }
    o.onState?.("connected");
    await ended;
    if (clients.size === 0) o.onState?.("disconnected");
  }

  async function keepOpen(): Promise<void> {
    for (let failures = 0; !closing.signal.aborted; ) {
      const start = performance.now();
      try {
        await serve();
        failures = performance.now() - start > STEADY_MS ? 0 : failures + 1;
      } catch (error) {
        if (closing.signal.aborted) return;
        const code = error instanceof SlackError ? error.code : "unreachable";
        parts.log.warn({ workspace, code }, "Socket Mode could not connect, and will try again");
        o.onState?.("disconnected", code);
        failures++;
      }
      const wait = failures && Math.min(BACK_OFF_MS.first * 2 ** (failures - 1), BACK_OFF_MS.most);
      await sleep(wait * (0.5 + Math.random() / 2), undefined, { signal: closing.signal }).catch(() => {});
    }
  }

  keepOpen().catch((error) => parts.log.warn({ workspace, err: error }, "Socket Mode stopped"));

  return {
    async close() {
      closing.abort();
      await Promise.all([...clients].map((client) => client.disconnect()));
    },
  };
}
