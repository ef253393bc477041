import { setTimeout as sleep } from "node:timers/promises";
import type { App } from "../model/app.ts";
import type { Channel } from "../model/channel.ts";
import { Log } from "../model/collections.ts";
import type { Installation } from "../model/installation.ts";
import { type Json, string } from "../model/json.ts";
import { type Message, toTs } from "../model/message.ts";
import type { Workspace } from "../model/workspace.ts";
import type { World, WorldOptions } from "../model/world.ts";
import { envelope, viewer } from "./envelope.ts";
import { Interactions } from "./interactions.ts";
import { type Outcome, Transport } from "./transport.ts";

export interface Match {
  type?: string;
  times?: number;
}

export interface Delivery extends Outcome {
  type: string;
  attempt: number;
  payload: Json;
}

type Send = () => Promise<void>;
type Rule = { type?: string; left: number; handle(send: Send): unknown };

const CHANNEL_TYPES = { channels: "channel", groups: "group", im: "im", mpim: "mpim" };

const listens = (app: App) => app.socketMode || (app.eventsUrl !== "" && app.eventsUrl !== app.unverifiedUrl);

/** Decides which apps hear of an event, and delivers it with Slack's retries. */
export class Events {
  readonly transport: Transport;
  readonly interactions: Interactions;
  readonly #log = new Log<Delivery>();
  readonly #rules = new Set<Rule>();
  readonly #underWay = new Set<Promise<unknown>>();
  readonly #world: World;
  #closed = false;

  constructor(world: World, fetch: WorldOptions["fetch"]) {
    this.#world = world;
    this.transport = new Transport(world, fetch);
    this.interactions = new Interactions(world, this.transport);
  }

  get log(): Delivery[] {
    return this.#log.latest();
  }

  async idle(): Promise<void> {
    this.#world.tick();
    while (this.#underWay.size) await Promise.all(this.#underWay);
  }

  drop(match: Match = {}) {
    return this.#rule(match, () => {});
  }

  repeat(match: Match = {}) {
    return this.#rule(match, (send) => send().then(send));
  }

  delay(ms: number, match: Match = {}) {
    return this.#rule(match, (send) => sleep(ms).then(send));
  }

  hold(match: Match = {}) {
    const held: Send[] = [];
    const rule = this.#rule({ times: Number.POSITIVE_INFINITY, ...match }, (send) => held.push(send));
    return {
      async release(order?: "reversed"): Promise<void> {
        rule.remove();
        if (order) held.reverse();
        for (const send of held.splice(0)) await send();
      },
    };
  }

  close(): void {
    this.#closed = true;
  }

  posted({ channel, json, text }: Message): void {
    channel.emit(json);
    if (channel.kind !== "im" && text.includes("<@")) channel.emit({ ...json, type: "app_mention" });
  }

  /** Sends an event once to each app that is subscribed, has the scope and can see the channel. */
  emit(teams: Workspace[], event: Json, channel?: Channel): void {
    const told = new Set<App>();
    for (const team of teams) {
      for (const installation of team.installations) {
        if (!listens(installation.app) || told.has(installation.app)) continue;
        const grant = viewer(installation, event, channel);
        if (!grant) continue;
        told.add(installation.app);
        const where = channel && event.ts ? { channel: channel.id, channel_type: CHANNEL_TYPES[channel.kind] } : {};
        this.#dispatch(installation, { ...event, ...where }, { team, grant, channel });
      }
    }
  }

  /** Sends an event about the installation itself. */
  tell(installation: Installation, event: Json): void {
    const { app, home } = installation;
    const subscribed = [...app.botEvents, ...app.userEvents].includes(string(event.type));
    if (subscribed && listens(app)) this.#dispatch(installation, event, { team: home });
  }

  #rule({ type, times = 1 }: Match, handle: Rule["handle"]) {
    const rule = { type, left: times, handle };
    this.#rules.add(rule);
    return { remove: () => void this.#rules.delete(rule) };
  }

  #dispatch(installation: Installation, event: Json, context: Parameters<typeof envelope>[2]): void {
    const type = string(event.type);
    const event_ts = event.ts ?? toTs(Math.floor(this.#world.now()) * 1000);
    const payload = envelope(installation, structuredClone({ ...event, event_ts }), context);
    const send = () => this.#deliver(installation.app, type, payload);
    const rule = [...this.#rules].find((each) => (each.type ?? type) === type);
    if (rule && --rule.left <= 0) this.#rules.delete(rule);
    this.#track(Promise.resolve(rule ? rule.handle(send) : send()));
  }

  #track(work: Promise<unknown>): void {
    this.#underWay.add(work);
    void work.finally(() => this.#underWay.delete(work));
  }

  async #deliver(app: App, type: string, payload: Json, attempt = 0, reason = ""): Promise<void> {
    if (this.#closed) return;
    const retry = attempt ? { "x-slack-retry-num": String(attempt), "x-slack-retry-reason": reason } : undefined;
    const outcome = app.socketMode
      ? await app.sockets.send({ type: "events_api", payload, retry_attempt: attempt, retry_reason: reason })
      : await this.transport.post(app, app.eventsUrl, JSON.stringify(payload), retry);
    this.#log.add({ ...outcome, type, attempt, payload });
    const wait = this.#world.switches.eventRetrySeconds[attempt];
    if (outcome.ok || outcome.noRetry || wait === undefined) return;
    const again = () => this.#track(this.#deliver(app, type, payload, attempt + 1, outcome.reason));
    if (wait === 0) again();
    else this.#world.at(this.#world.now() + wait * 1000, again);
  }
}
