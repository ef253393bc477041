import { once } from "node:events";
import { Agent, createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { pipeline } from "node:stream";
import { buffer } from "node:stream/consumers";

/**
 * Takes loopback ports in turn. Like a load balancer, it skips one that refuses the connection, and never repeats
 * a request that one may have seen. It can add `headers` to every request, and `rewrite` its body.
 */
export async function startProxy(ports: () => number[], { headers = {}, rewrite = (body: Buffer) => body } = {}) {
  const agent = new Agent({ keepAlive: true, timeout: 2000 });
  const inFlight = new Map<number, number>();
  const tally = (port: number, by: number) => inFlight.set(port, (inFlight.get(port) ?? 0) + by);
  let turn = 0;

  const server = createServer(async (incoming, outgoing) => {
    const body = await buffer(incoming).then(rewrite, () => undefined);
    const all = ports();
    const first = turn++;

    function forward(tried: number) {
      const port = all[(first + tried) % all.length];
      const to = { host: "127.0.0.1", port, agent, method: incoming.method, path: incoming.url };
      const length = incoming.headers["content-length"] && { "content-length": body.length };
      const upstream = request({ ...to, headers: { ...incoming.headers, ...length, ...headers } }, (answer) => {
        outgoing.writeHead(answer.statusCode, answer.headers).flushHeaders();
        pipeline(answer, outgoing, () => {});
      });
      tally(port, 1);
      upstream.on("close", () => tally(port, -1));
      upstream.on("error", ({ code }: NodeJS.ErrnoException) => {
        if (code === "ECONNREFUSED" && tried + 1 < all.length) forward(tried + 1);
        else if (outgoing.headersSent) outgoing.destroy();
        else outgoing.writeHead(502).end("Bad gateway");
      });
      outgoing.on("close", () => outgoing.writableFinished || upstream.destroy());
      upstream.end(body);
    }
    if (body) forward(0);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    inFlight: (port: number) => inFlight.get(port) ?? 0,
    close() {
      server.close().closeAllConnections();
      agent.destroy();
    },
  };
}
