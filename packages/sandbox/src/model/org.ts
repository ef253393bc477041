import type { App } from "./app.ts";
import { type Bot, Installation } from "./installation.ts";
import { fail } from "./json.ts";
import { slug, Workspace, type WorkspaceOptions } from "./workspace.ts";
import type { World } from "./world.ts";

/** An Enterprise Grid organization. */
export class Org {
  readonly id: string;
  readonly domain: string;
  readonly teams: Workspace[] = [];
  readonly installations = new Map<App, Installation>();
  readonly #world: World;

  constructor(
    world: World,
    readonly name: string,
  ) {
    this.#world = world;
    this.id = world.id("E");
    this.domain = slug(name);
  }

  addWorkspace(options: WorkspaceOptions = {}): Workspace {
    const team = new Workspace(this.#world, options, this);
    this.teams.push(team);
    return team;
  }

  installation(app: App): Installation {
    const [home] = this.teams;
    if (!home) throw new Error("Add a workspace to the org before installing an app");
    const installation = this.installations.get(app) ?? new Installation(this.#world, app, home, this);
    this.installations.set(app, installation);
    return installation;
  }

  install(app: App, { teams = this.teams, scopes = app.botScopes } = {}): Bot {
    if (!app.botScopes.length) fail("no_bot_scopes_requested");
    for (const team of teams) this.installation(app).reach(team);
    return this.installation(app).authorizeBot(scopes).bot;
  }

  bot(app: App): Bot {
    const bot = this.installations.get(app)?.bot;
    if (!bot) throw new Error(`${app.name} has no bot in ${this.name}`);
    return bot;
  }

  grant(app: App, team: Workspace): void {
    this.installation(app).reach(team);
    this.#world.events.tell(this.installation(app), { type: "team_access_granted", team_ids: [team.id] });
  }

  withdraw(app: App, team: Workspace): void {
    const installation = this.installation(app);
    installation.teams.delete(team);
    team.installations.delete(installation);
    this.#world.events.tell(installation, { type: "team_access_revoked", team_ids: [team.id] });
  }

  uninstall(app: App): void {
    this.installations.get(app)?.uninstall();
  }
}
