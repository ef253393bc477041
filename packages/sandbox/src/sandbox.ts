import { App, type AppOptions } from "./model/app.ts";
import { tokenError } from "./model/grant.ts";
import { fail } from "./model/json.ts";
import { Org } from "./model/org.ts";
import { Workspace, type WorkspaceOptions } from "./model/workspace.ts";
import { World, type WorldOptions } from "./model/world.ts";
import { listen } from "./server.ts";

export interface SandboxOptions extends WorldOptions {
  port?: number;
}

export type Sandbox = Awaited<ReturnType<typeof startSandbox>>;

/** Starts an empty Slack on loopback. See docs/contributing/sandbox.md. */
export async function startSandbox(options: SandboxOptions = {}) {
  const world = new World(options);
  const { listener, close } = await listen(world, options.port ?? 0);
  const { url, switches, faults, calls, events, now } = world;
  return {
    url,
    mcpUrl: `${url}/mcp`,
    listener,
    close,
    now,
    switches,
    faults,
    calls,
    events,
    tick: () => world.tick(),
    addWorkspace: (workspace: WorkspaceOptions = {}) => new Workspace(world, workspace),
    addOrg: ({ name = "Acme Group" } = {}) => new Org(world, name),
    addApp: (app: AppOptions = {}) => new App(world, app),
    /** By its ID or client ID. */
    app: (id: string) => world.apps.get(id) ?? world.appsByCredential.get(id) ?? fail("app_not_found"),
    get apps() {
      return [...world.apps.values()];
    },
    get workspaces() {
      return [...world.workspaces.values()];
    },
    tokens: () =>
      [...world.tokens.values()]
        .filter((token) => !tokenError(token))
        .map(({ value, refresh, grant: { kind, person, installation, scopes } }) => ({
          token: value,
          refreshToken: refresh && !refresh.revoked && !refresh.used ? refresh.value : undefined,
          kind,
          person,
          app: installation.app,
          scopes: [...scopes],
        })),
    expireTokens(workspace?: { id: string }): void {
      for (const token of world.tokens.values()) {
        const matches = !workspace || token.grant.installation.id === workspace.id;
        if (matches && token.expiresAt) token.expiresAt = Math.min(token.expiresAt, now());
      }
    },
  };
}
