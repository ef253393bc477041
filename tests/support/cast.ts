import { randomBytes } from "node:crypto";
import { type AppOptions, busyWorkspace, type Sandbox, type Workspace } from "@belay/sandbox";
import { feedManifest, manifest, pkceFits } from "@belay/slack";

export interface CastOptions {
  slug?: string;
  events?: "http" | "socket";
  rotation?: boolean;
  pkce?: boolean;
  /** Adds the feed, by HTTP or by Socket Mode. Nobody is in it until `joinFeed`. */
  feed?: boolean | "socket";
  /** Settings of the Slack app, over those of Belay's manifest. */
  app?: AppOptions;
}

type FeedChoices = Pick<CastOptions, "feed" | "rotation"> & { belayUrl: string; slug: string };

/** The feed's app, made in a team from Belay's manifest for it, with what an admin would give Belay. */
export function castFeed(team: Workspace, { belayUrl, slug, feed, rotation = false }: FeedChoices) {
  const events = feed === "socket" ? "socket" : "http";
  const feedApp = team.addApp({ manifest: feedManifest({ belayUrl, slug, events, rotation }) });
  const { clientId, clientSecret, signingSecret, appToken } = feedApp;
  const secret = events === "http" ? { signingSecret } : { appToken };
  return { feedApp, feedCredentials: { events, clientId, clientSecret, ...secret } };
}

/** A small workspace in the sandbox, with an app made from Belay's manifest and installed. Belay knows nothing of it. */
export function castWorkspace(slack: Sandbox, belayUrl: string, options: CastOptions = {}) {
  const { slug = `acme-${randomBytes(3).toString("hex")}`, events = "http", rotation = false } = options;
  const { pkce = pkceFits(belayUrl) } = options;
  const team = slack.addWorkspace({ name: slug, domain: slug });
  const app = team.addApp({ manifest: manifest({ belayUrl, slug, events, rotation, pkce }), ...options.app });
  const bot = team.install(app);
  const people = {
    ana: team.addPerson({ name: "ana", realName: "Ana Admin", admin: true }),
    ben: team.addPerson({ name: "ben", realName: "Ben Brook" }),
    cy: team.addPerson({ name: "cy", realName: "Cy Cole" }),
    gus: team.addPerson({ name: "gus", realName: "Gus Guest", guest: true }),
    oli: team.addPerson({ name: "oli", realName: "Oli Outsider", outsider: true }),
  };
  const { ana, ben, cy, gus, oli } = people;
  team.general.add(ana, ben, cy, bot);
  const channels = {
    general: team.general,
    eng: team.addChannel({ name: "eng", members: [ana, ben, cy, gus, bot] }),
    /** The bot is not in it. */
    random: team.addChannel({ name: "random", members: [ana, ben, cy] }),
    /** Cy is not in it. */
    secret: team.addChannel({ name: "secret", private: true, members: [ana, ben, bot] }),
    partners: team.addChannel({ name: "partners", shared: true, members: [ana, ben, oli, bot] }),
  };
  const credentials = {
    botToken: bot.token,
    clientId: app.clientId,
    clientSecret: app.clientSecret,
    ...(events === "http" ? { signingSecret: app.signingSecret } : { appToken: app.appToken }),
  };
  return { slug, team, app, bot, people, channels, credentials };
}

/** The same for the sandbox's two-week workspace. */
export function castBusyWorkspace(slack: Sandbox, belayUrl: string, seed?: number) {
  const slug = `larkspur-${randomBytes(3).toString("hex")}`;
  const choices = { belayUrl, slug, events: "http", rotation: false, pkce: pkceFits(belayUrl) } as const;
  const app = slack.addApp({ manifest: manifest(choices) });
  const { workspace: team, ...busy } = busyWorkspace(slack, { name: slug, app, seed });
  const { clientId, clientSecret, signingSecret } = app;
  return { ...busy, slug, team, credentials: { botToken: busy.bot.token, clientId, clientSecret, signingSecret } };
}
