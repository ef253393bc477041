import type { JSONRPCMessage, Transport, TransportSendOptions } from "@modelcontextprotocol/client";
import { createParser } from "eventsource-parser";
import type { Dispatcher } from "undici";
import { exchange, type Head } from "../http/exchange.ts";
import { parseObject } from "../json.ts";
import { refusal } from "./refusals.ts";

const INVALID_PARAMS = -32602;

/** What the transport must know of a request that the SDK does not. */
export interface Terms {
  method: string;
  write: boolean;
  timeoutMs: number;
}

interface Answer {
  id?: string | number | null;
  result?: unknown;
  error?: { code?: number; message?: string };
}

/**
 * Streamable HTTP as Slack speaks it. The SDK's own transport would hold a GET stream open for each member, wait for
 * ever on a refusal with `id: null`, and hide whether a failed write was sent.
 */
export class SlackTransport implements Transport {
  onmessage?: Transport["onmessage"];
  onclose?: () => void;
  readonly #headers: Record<string, string>;
  readonly #terms = new Map<unknown, Terms>();
  readonly #dispatcher: Dispatcher;
  readonly #url: URL;
  readonly #handshake: Terms;
  #serial = 0;

  constructor(dispatcher: Dispatcher, url: URL, token: string, handshake: Terms) {
    this.#dispatcher = dispatcher;
    this.#url = url;
    this.#handshake = handshake;
    this.#headers = {
      authorization: `Bearer ${token}`,
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
    };
  }

  /** Runs one SDK request on these terms. `relatedRequestId` is the option that the SDK passes through to `send`. */
  async on<T>(terms: Terms, request: (options: { relatedRequestId: number }) => Promise<T>): Promise<T> {
    const relatedRequestId = this.#serial++;
    this.#terms.set(relatedRequestId, terms);
    try {
      return await request({ relatedRequestId });
    } finally {
      this.#terms.delete(relatedRequestId);
    }
  }

  async send(message: JSONRPCMessage, options?: TransportSendOptions): Promise<void> {
    const terms = this.#terms.get(options?.relatedRequestId) ?? this.#handshake;
    const stream = answerInStream();
    const reply = await exchange(this.#dispatcher, {
      ...terms,
      origin: this.#url.origin,
      path: this.#url.pathname + this.#url.search,
      headers: this.#headers,
      body: JSON.stringify(message),
      isComplete: stream.feed,
    });
    const session = reply.header("mcp-session-id");
    if (session) this.#headers["mcp-session-id"] = session;

    if (!("id" in message) && reply.status < 300) return;
    const answer = stream.answer() ?? parseObject<Answer>(reply.body.toString());
    const ours = "id" in message && answer?.id === message.id;
    const forClient = answer?.error ? answer.error.code === INVALID_PARAMS : answer?.result && reply.status === 200;
    if (!ours || !forClient) throw refusal(reply, answer?.error, terms);
    this.onmessage?.(answer as JSONRPCMessage);
  }

  setProtocolVersion(version: string): void {
    this.#headers["mcp-protocol-version"] = version;
  }

  async start(): Promise<void> {}

  async close(): Promise<void> {
    this.onclose?.();
  }
}

/** Picks the answer out of an event stream, skipping any notifications before it. */
function answerInStream() {
  let answer: Answer | undefined;
  const decoder = new TextDecoder();
  const parser = createParser({
    onEvent({ data }) {
      const message = parseObject<Answer>(data);
      if (message?.result || message?.error) answer ??= message;
    },
  });
  return {
    answer: () => answer,
    feed(chunk: Buffer, head: Head): boolean {
      if (!head.header("content-type")?.startsWith("text/event-stream")) return false;
      parser.feed(decoder.decode(chunk, { stream: true }));
      return answer !== undefined;
    },
  };
}
