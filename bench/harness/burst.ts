import { createHmac } from "node:crypto";
import { once } from "node:events";
import { connect } from "node:net";
import type { App } from "@belay/sandbox";
import { ACK_MS } from "../../packages/sandbox/src/events/transport.ts";
import type { Slack } from "./slack.ts";

/** As many as a proxy in front of the gateway might open. */
export const HTTP_CONNECTIONS = 500;

/** Runs `act`, and gives the payloads that the sandbox would have sent to one app. No app is sent any. */
export async function captureEvents(slack: Slack, apps: App[], wanted: App, act: () => void): Promise<object[]> {
  const payloads: object[] = [];
  const { transport } = slack.events;
  async function take(app: App, payload: object) {
    if (app === wanted) payloads.push(payload);
    return { ok: true };
  }
  transport.post = (app, _url, body) => take(app, JSON.parse(body));
  for (const app of apps) app.sockets.send = ({ payload }) => take(app, payload as object);
  act();
  await slack.events.idle();
  // This uncovers the classes' own methods again.
  delete transport.post;
  for (const app of apps) delete app.sockets.send;
  return payloads;
}

/** Starts a burst, and gives when each event was acknowledged, in milliseconds from the start. A failure is infinite. */
export type Burst = () => Promise<number[]>;

function bySocket(app: App, payloads: object[]): Burst {
  return () => {
    const start = performance.now();
    return Promise.all(
      payloads.map(async (payload) => {
        const { ok } = await app.sockets.send({ type: "events_api", payload, retry_attempt: 0, retry_reason: "" });
        return ok ? performance.now() - start : Infinity;
      }),
    );
  };
}

/** HTTP by hand, signed beforehand, since `fetch` would spend more CPU than the gateway does. */
function byHttp(app: App, payloads: object[]): Burst {
  const { host, hostname, port, pathname } = new URL(app.eventsUrl);
  const timestamp = Math.floor(Date.now() / 1000);
  const requests = payloads.map((payload) => {
    const body = JSON.stringify(payload);
    const signature = createHmac("sha256", app.signingSecret).update(`v0:${timestamp}:${body}`).digest("hex");
    const head = [
      `POST ${pathname} HTTP/1.1`,
      `host: ${host}`,
      "content-type: application/json",
      `content-length: ${Buffer.byteLength(body)}`,
      `x-slack-request-timestamp: ${timestamp}`,
      `x-slack-signature: v0=${signature}`,
    ];
    return Buffer.from(`${head.join("\r\n")}\r\n\r\n${body}`);
  });

  return async () => {
    const start = performance.now();
    const times: number[] = [];
    let next = 0;
    async function connection() {
      const socket = connect({ host: hostname, port: Number(port), noDelay: true });
      while (next < requests.length) {
        socket.write(requests[next++]);
        // An answer is small enough to come in one piece.
        const [answer] = await once(socket, "data");
        times.push(answer.toString("latin1", 9, 12) === "200" ? performance.now() - start : Infinity);
      }
      socket.destroy();
    }
    await Promise.all(Array.from({ length: HTTP_CONNECTIONS }, connection));
    return times;
  };
}

export const prepareBurst = (app: App, payloads: object[]) => (app.socketMode ? bySocket : byHttp)(app, payloads);

export const inTime = (times: number[]) => times.filter((ms) => ms < ACK_MS).length;
