import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import type { WebSocket } from "ws";
import { type Json, parseJson, record, string } from "../model/json.ts";
import { ACK_MS, type Outcome } from "./transport.ts";

const MAX_CONNECTIONS = 10;
const PING_MS = 10_000;

/** One app's Socket Mode connections. Each payload goes to one of them, in turn. */
export class Sockets {
  /** Handed out by `apps.connections.open`, each good for one connection. */
  readonly tickets = new Set<string>();
  readonly #open = new Set<WebSocket>();
  readonly #signals = new EventEmitter();
  /** By envelope ID. An emitter's listeners would take quadratic time in a burst. */
  readonly #unacknowledged = new Map<string, (payload: unknown) => void>();
  #turn = 0;

  constructor(private readonly appId: string) {}

  get size(): number {
    return this.#open.size;
  }

  accept(socket: WebSocket): void {
    socket.on("error", () => socket.terminate());
    if (this.size >= MAX_CONNECTIONS) {
      socket.send(JSON.stringify({ type: "disconnect", reason: "too_many_websockets" }), () => socket.close());
      return;
    }
    this.#open.add(socket);
    const pinger = setInterval(() => socket.ping(), PING_MS).unref();
    socket.on("close", () => {
      clearInterval(pinger);
      this.#open.delete(socket);
    });
    socket.on("message", (data) => {
      const { envelope_id, payload } = record(parseJson(String(data)));
      this.#unacknowledged.get(string(envelope_id))?.(payload);
    });
    const info = { connection_info: { app_id: this.appId }, debug_info: { approximate_connection_time: 18_060 } };
    socket.send(JSON.stringify({ type: "hello", num_connections: this.size, ...info }));
    this.#signals.emit("open");
  }

  async connected(count: number): Promise<void> {
    while (this.size < count) await once(this.#signals, "open");
  }

  disconnect(reason: string): void {
    for (const socket of this.#open) socket.send(JSON.stringify({ type: "disconnect", reason }), () => socket.close());
    this.#open.clear();
  }

  async send(envelope: Json): Promise<Outcome> {
    const socket = [...this.#open][this.#turn++ % this.size];
    if (!socket) return { ok: false, reason: "connection_failed" };
    const envelope_id = randomUUID();
    socket.send(JSON.stringify({ envelope_id, accepts_response_payload: false, ...envelope }));
    return new Promise<Outcome>((resolve) => {
      const timer = setTimeout(resolve, ACK_MS, { ok: false, reason: "timeout" }).unref();
      this.#unacknowledged.set(envelope_id, (payload) => {
        clearTimeout(timer);
        resolve({ ok: true, body: envelope.accepts_response_payload ? JSON.stringify(payload) : undefined });
      });
    }).finally(() => this.#unacknowledged.delete(envelope_id));
  }
}
