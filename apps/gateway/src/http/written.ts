import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";

/** Calls the listener once the last byte of the response has gone to the system, if the client is still connected. */
export function onWritten(c: Context, listener: () => void): void {
  const { incoming, outgoing } = c.env as HttpBindings;
  const { socket } = incoming;
  // Ahead of Node's own listener, which closes a connection that is not kept alive.
  outgoing.prependOnceListener("finish", () => {
    if (socket.writable) listener();
  });
}
