import { randomBytes } from "node:crypto";
import { DAY } from "@belay/core";
import { type App, busyWorkspace, type Person, type PlayOptions, type Sandbox, untidyWorkspace } from "@belay/sandbox";
import { manifest, pkceFits } from "@belay/slack";
import type { Belay } from "./gateway.ts";
import { addCast, type WorkspaceOptions } from "./workspace.ts";

export interface CompanyOptions extends Pick<WorkspaceOptions, "settings" | "feed">, PlayOptions {
  seed?: number;
  /**
   * How much of the history happens after Belay is set up and people have joined the feed. The clock moves on by that
   * much. By default it is two weeks with the feed, and nothing without.
   */
  listenedMs?: number;
}

type Generated = Pick<ReturnType<typeof busyWorkspace>, "workspace" | "app" | "bot" | "play">;
type Generator<Made> = (slack: Sandbox, options: { name: string; app: App; seed?: number; endsAt: number }) => Made;

/** Generates a company, adds it to Belay, joins `listeners` to the feed if there is one, and plays the rest of its history. */
export async function addCompany<Made extends Generated>(
  belay: Belay,
  generate: Generator<Made>,
  listeners: (made: Made) => Person[],
  options: CompanyOptions = {},
) {
  const { seed, feed, stepMs, listenedMs = feed ? 14 * DAY : 0 } = options;
  const slug = `company-${randomBytes(3).toString("hex")}`;
  const choices = { belayUrl: belay.url, slug, events: "http", rotation: false, pkce: pkceFits(belay.url) } as const;
  const app = belay.slack.addApp({ manifest: manifest(choices) });
  const made = generate(belay.slack, { name: slug, app, seed, endsAt: belay.now() + listenedMs });
  const { clientId, clientSecret, signingSecret } = app;
  const credentials = { botToken: made.bot.token, clientId, clientSecret, signingSecret };
  const added = await addCast(belay, { ...made, slug, team: made.workspace, credentials }, options);
  for (const person of feed ? listeners(made) : []) await added.joinFeed(person);
  await belay.settle();
  await made.play(belay.advance, { stepMs });
  await belay.settle();
  return added;
}

/** The sandbox's company of 150 on the morning that `people.member` is back. With `feed`, only they are in it. */
export const addUntidyCompany = (belay: Belay, options?: CompanyOptions) =>
  addCompany(belay, untidyWorkspace, ({ people }) => [people.member], options);

/** The sandbox's busy company. With `feed`, all twenty members are in it. */
export const addBusyCompany = (belay: Belay, options?: CompanyOptions) =>
  addCompany(belay, busyWorkspace, ({ members }) => members, options);
