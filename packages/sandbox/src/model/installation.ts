import type { App } from "./app.ts";
import { Grant, type Origin, type Token } from "./grant.ts";
import type { Json } from "./json.ts";
import type { Org } from "./org.ts";
import { Person } from "./person.ts";
import type { Workspace } from "./workspace.ts";
import type { World } from "./world.ts";

export class Bot extends Person {
  token = "";
  refreshToken: string | undefined;
  override botId = "";
}

/** One app in one workspace, or in a whole Grid org. */
export class Installation {
  /** The workspaces that it reaches. */
  readonly teams = new Set<Workspace>();
  /** By person, the bot included. */
  readonly grants = new Map<Person, Grant>();
  /** Posts made with user tokens carry this ID, which is not the bot's. */
  readonly userBotId: string;
  bot: Bot | undefined;
  installer: Person | undefined;

  constructor(
    readonly world: World,
    readonly app: App,
    readonly home: Workspace,
    /** Set for an org install. */
    readonly org?: Org,
  ) {
    this.userBotId = world.id("B");
    world.bots.set(this.userBotId, { app });
  }

  get id(): string {
    return this.org?.id ?? this.home.id;
  }

  reach(team: Workspace): void {
    this.teams.add(team);
    team.installations.add(this);
    if (this.bot) team.admit(this.bot);
  }

  authorizeBot(scopes: readonly string[], origin?: Origin): { bot: Bot; token: Token } {
    const bot = this.bot ?? this.#makeBot();
    bot.deactivated = false;
    const token = this.#grant(bot, "bot").authorize(scopes, origin);
    bot.token = token.value;
    bot.refreshToken = token.refresh?.value;
    return { bot, token };
  }

  authorizeUser(person: Person, scopes: readonly string[], origin?: Origin): Token {
    return this.#grant(person, "user").authorize(scopes, origin);
  }

  /** Ends these people's grants. The app is uninstalled once none is left. */
  revoke(people: Person[], { quiet = false } = {}): void {
    const grants = people.flatMap((person) => this.grants.get(person) ?? []);
    if (!grants.length) return;
    for (const grant of grants) {
      grant.revoked = true;
      this.grants.delete(grant.person);
      if (grant.kind === "user") continue;
      grant.person.deactivated = true;
      for (const channel of [...grant.person.channels]) if (channel.named) channel.remove(grant.person);
    }
    const ids = (kind: string) => grants.filter((grant) => grant.kind === kind).map((grant) => grant.person.id);
    const tokens = { oauth: ids("user"), bot: this.bot && ids("bot") };
    const events: Json[] = quiet ? [] : [{ type: "tokens_revoked", tokens }];
    if (this.grants.size === 0) events.push({ type: "app_uninstalled" });
    if (this.world.switches.uninstalledFirst) events.reverse();
    for (const event of events) this.world.events.tell(this, event);
  }

  uninstall(): void {
    this.revoke([...this.grants.keys()]);
  }

  #grant(person: Person, kind: Grant["kind"]): Grant {
    const grant = this.grants.get(person) ?? new Grant(this, person, kind);
    this.grants.set(person, grant);
    return grant;
  }

  #makeBot(): Bot {
    const realName = this.app.botName || this.app.name;
    const bot = new Bot(this.home, { name: realName.toLowerCase().replace(/\W+/g, "_"), realName, bot: true });
    bot.botId = this.world.id("B");
    bot.app = this.app;
    this.world.bots.set(bot.botId, { app: this.app, user: bot });
    for (const team of this.teams) team.admit(bot);
    this.bot = bot;
    return bot;
  }
}
