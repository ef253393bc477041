import { type Core, listMembers, suggestNames } from "@belay/core";
import { Hono } from "hono";
import { pageMiddleware } from "../pages/index.ts";
import { keysRoutes } from "./admin/keys.tsx";
import { membersRoutes } from "./admin/members.tsx";
import { overviewPage } from "./admin/overview.tsx";
import { rulesRoutes } from "./admin/rules.tsx";
import { settingsRoutes } from "./admin/settings.tsx";
import { frontPage } from "./front.tsx";
import { ledgerRoutes } from "./ledger/ledger.tsx";
import { readersPage } from "./ledger/readers.tsx";
import { activityRoutes } from "./personal/activity.tsx";
import { connectRoutes } from "./personal/connect.tsx";
import { connectionsRoutes } from "./personal/connections.tsx";
import { inboxRoutes } from "./personal/inbox.tsx";
import { playgroundRoutes } from "./personal/playground.tsx";
import { relayPageRoutes } from "./personal/relay.tsx";
import { routesOf } from "./visit.ts";

export function consoleRoutes(core: Core, options: { signup: "invite" | "open" }): Hono {
  const app = new Hono();
  app.get("/", pageMiddleware(core), (c) => frontPage(c, core, options.signup));

  const routes = routesOf(app, core);
  connectRoutes(routes);
  connectionsRoutes(routes);
  inboxRoutes(routes);
  relayPageRoutes(routes);
  activityRoutes(routes);
  playgroundRoutes(routes);
  routes.get("/overview", overviewPage);
  membersRoutes(routes);
  rulesRoutes(routes);
  keysRoutes(routes);
  ledgerRoutes(routes);
  routes.get("/ledger/readers", readersPage);
  settingsRoutes(routes);
  for (const kind of ["channel", "person"] as const)
    routes.get(`/suggest/${kind}`, async ({ c, actor, query }) =>
      c.json(await suggestNames(core, actor, kind, query("typed"))),
    );
  routes.get("/suggest/member", async ({ c, actor, query }) => {
    const { items } = await listMembers(core, actor, { query: query("typed"), limit: 20 });
    const shared = (name: string) => items.filter((member) => member.name === name).length > 1;
    return c.json(items.map(({ name, slackUserId }) => (shared(name) ? slackUserId : name)));
  });
  return app;
}
