import { EventEmitter } from "node:events";
import type { Bus } from "./types.ts";

const GAP = Symbol("gap");

/** The listeners of one process. It is the whole bus for the embedded database, which no other process can open. */
export function localBus(): Bus & { announceGap(): void } {
  const emitter = new EventEmitter().setMaxListeners(0);

  function listen(event: string | symbol, listener: (payload: string) => void) {
    emitter.on(event, listener);
    return () => void emitter.off(event, listener);
  }

  return {
    up: true,
    publish: async (topic, payload) => void emitter.emit(topic, payload),
    subscribe: listen,
    onGap: (listener) => listen(GAP, listener),
    announceGap: () => void emitter.emit(GAP),
  };
}
