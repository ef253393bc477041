import type { Core } from "@belay/core";
import { Hono } from "hono";
import { accessLog } from "./http/access-log.ts";
import { notFound, onError } from "./http/faults.ts";
import { probesDoor } from "./http/probes.ts";
import { assetsDoor } from "./pages/assets/door.ts";

export interface AppOptions {
  signup: "invite" | "open";
  proxies: number;
  metricsToken?: string;
}

/** Every door, on one app. */
export async function createApp(core: Core, options: AppOptions): Promise<Hono> {
  const app = new Hono().use(accessLog(core, options.proxies)).onError(onError(core)).notFound(notFound);
  app.route("/", probesDoor(core));
  app.route("/", assetsDoor());
  if (options.metricsToken) {
    const { metricsDoor } = await import("./http/metrics.ts");
    app.route("/", metricsDoor(core, options.metricsToken));
  }
  return app;
}
