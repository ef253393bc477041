import { type Dispatcher, EnvHttpProxyAgent } from "undici";

/** Connections to Slack, through HTTPS_PROXY unless NO_PROXY says otherwise. A proxy cannot reach our loopback. */
export function createDispatcher(): Dispatcher {
  const exempt = process.env.no_proxy ?? process.env.NO_PROXY ?? "";
  return new EnvHttpProxyAgent({
    noProxy: exempt === "*" ? exempt : `${exempt},localhost,127.0.0.1,[::1]`,
    // Each exchange has one timer of its own.
    headersTimeout: 0,
    bodyTimeout: 0,
  });
}
