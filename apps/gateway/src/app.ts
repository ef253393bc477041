import type { Core, Internet } from "@belay/core";
import { Hono } from "hono";
import { consoleDoor } from "./console/routes.ts";
import { eventsDoor } from "./events/routes.ts";
import { accessLog } from "./http/access-log.ts";
import { notFound, onError } from "./http/faults.ts";
import { probesDoor } from "./http/probes.ts";
import { mcpDoor } from "./mcp/routes.ts";
import { oauthDoor } from "./oauth/routes.ts";
import { assetsDoor } from "./pages/assets/routes.ts";
import { setupDoor } from "./setup/routes.ts";
import { signinDoor } from "./signin/routes.tsx";

export interface AppOptions {
  signup: "invite" | "open";
  proxies: number;
  metricsToken?: string;
  /** Where clients' metadata documents are fetched from. */
  internet?: Internet;
}

/** Every door, on one app. */
export async function createApp(core: Core, options: AppOptions): Promise<Hono> {
  const app = new Hono().use(accessLog(core, options.proxies)).onError(onError(core)).notFound(notFound);
  app.route("/", mcpDoor(core));
  app.route("/", probesDoor(core));
  app.route("/", assetsDoor());
  app.route("/", oauthDoor(core, options));
  app.route("/", signinDoor(core));
  app.route("/", eventsDoor(core));
  app.route("/", setupDoor(core, options));
  app.route("/", consoleDoor(core, options));
  if (options.metricsToken) {
    const { metricsDoor } = await import("./http/metrics.ts");
    app.route("/", metricsDoor(core, options.metricsToken));
  }
  return app;
}
