import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

type Reply = { id: number; value?: unknown; error?: string };

/** Serves the page, and runs code in it. No debugger is attached, since one changes how Chromium treats focus. */
export async function servePage() {
  const waiting = new Map<number, (reply: Reply) => void>();
  let commands: ServerResponse | undefined;
  let lastId = 0;
  const server = createServer(async (request, response) => {
    if (request.url === "/commands") {
      response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
      commands = response;
    } else if (request.url === "/replies") {
      const reply = (await json(request)) as Reply;
      waiting.get(reply.id)?.(reply);
      response.end();
    } else if (request.url === "/freeze") {
      server.emit("freeze", response);
    } else {
      const [, file = "index.html", type = "html"] = /^\/(\w+\.(js|css))$/.exec(request.url ?? "") ?? [];
      response.writeHead(200, { "content-type": `text/${type === "js" ? "javascript" : type}` });
      response.end(readFileSync(new URL(`page/${file}`, import.meta.url)));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    connected: () => commands !== undefined,
    /** Evaluates an expression in the page, where `it` is the argument. */
    run(expression: string, argument?: unknown) {
      const id = ++lastId;
      commands?.write(`data: ${JSON.stringify({ id, source: `(it) => ${expression}`, argument })}\n\n`);
      return new Promise((resolve, reject) => {
        waiting.set(id, ({ value, error }) => (error ? reject(new Error(error)) : resolve(value)));
      });
    },
    /** Resolves when the page calls `slack.freeze()`, which freezes it until the returned function is called. */
    async frozen() {
      const [response] = await once(server, "freeze");
      return () => response.end();
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
