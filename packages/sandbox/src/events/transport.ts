import { createHmac } from "node:crypto";
import type { App } from "../model/app.ts";
import { isLoopback } from "../model/manifest.ts";
import { secret, type World, type WorldOptions } from "../model/world.ts";

export const ACK_MS = 3000;

export interface Outcome {
  ok: boolean;
  status?: number;
  body?: string;
  /** Slack's retry reason. */
  reason?: string;
  noRetry?: boolean;
}

/** A manifest can name any host, and a local Slack has no business dialling those. */
const loopbackFetch = (url: string, init: RequestInit) =>
  isLoopback(new URL(url)) ? fetch(url, init) : Promise.reject(new Error("The sandbox dials loopback only"));

/** Signed requests to an app's URLs. */
export class Transport {
  constructor(
    private readonly world: World,
    private readonly fetch: NonNullable<WorldOptions["fetch"]> = loopbackFetch,
  ) {}

  async post(app: App, url: string, body: string, extra: Record<string, string> = {}): Promise<Outcome> {
    const timestamp = String(this.world.seconds());
    const signature = createHmac("sha256", app.signingSecret).update(`v0:${timestamp}:${body}`).digest("hex");
    const signed = { "x-slack-request-timestamp": timestamp, "x-slack-signature": `v0=${signature}` };
    const headers = { "content-type": "application/json", ...signed, ...extra };
    const signal = AbortSignal.timeout(ACK_MS);
    try {
      for (let hops = 0, target = url; hops <= 2; hops++) {
        const response = await this.fetch(target, { method: "POST", headers, body, signal, redirect: "manual" });
        const { ok, status } = response;
        const text = await response.text();
        const location = response.headers.get("location");
        const noRetry = response.headers.get("x-slack-no-retry") === "1";
        if (ok || !location) return { ok, status, body: text, noRetry, reason: ok ? undefined : "http_error" };
        target = new URL(location, target).href;
      }
      return { ok: false, reason: "too_many_redirects" };
    } catch {
      return { ok: false, reason: signal.aborted ? "http_timeout" : "connection_failed" };
    }
  }

  async verify(app: App): Promise<boolean> {
    const challenge = secret();
    const body = JSON.stringify({ token: app.verificationToken, challenge, type: "url_verification" });
    const outcome = await this.post(app, app.eventsUrl, body);
    return outcome.ok && (outcome.body?.includes(challenge) ?? false);
  }
}
