import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { App } from "../model/app.ts";
import type { Grant } from "../model/grant.ts";
import type { Installation } from "../model/installation.ts";
import { type Json, string } from "../model/json.ts";
import { toTs } from "../model/message.ts";
import { Random } from "../model/random.ts";
import type { Workspace } from "../model/workspace.ts";
import type { World, WorldOptions } from "../model/world.ts";
import { type Audience, viewers } from "./audience.ts";
import { Deliveries, type Delivery } from "./deliveries.ts";
import { envelope } from "./envelope.ts";
import { Interactions } from "./interactions.ts";
import { Transport } from "./transport.ts";

/** Which events a fault applies to. It takes the next one unless `times` says otherwise. */
export interface Match {
  type?: string;
  app?: App;
  times?: number;
}

type Send = () => Promise<void>;
type Rule = Match & { left: number; handle(send: Send): unknown };

const CHANNEL_TYPES = { channels: "channel", groups: "group", im: "im", mpim: "mpim" };

const listens = (app: App) =>
  !app.subscriptions.disabled && (app.socketMode || (app.eventsUrl !== "" && app.eventsUrl !== app.unverifiedUrl));

/** Decides which apps hear of an event, and lets a test lose, repeat, delay or reorder it. */
export class Events {
  readonly transport: Transport;
  readonly interactions: Interactions;
  readonly #deliveries: Deliveries;
  readonly #rules = new Set<Rule>();
  readonly #toShuffle: Send[] = [];
  readonly #random: Random;
  readonly #world: World;
  #silent = false;

  constructor(world: World, { fetch, seed = 1 }: WorldOptions) {
    this.#world = world;
    this.#random = new Random(seed);
    this.transport = new Transport(world, fetch);
    this.interactions = new Interactions(world, this.transport);
    this.#deliveries = new Deliveries(world, this.transport);
  }

  get log(): Delivery[] {
    return this.#deliveries.log.latest();
  }

  idle(): Promise<void> {
    this.#world.tick();
    return this.#deliveries.idle();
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
      release: async (order?: "reversed" | "shuffled"): Promise<void> => {
        rule.remove();
        const sends = held.splice(0);
        if (order === "reversed") sends.reverse();
        for (const send of order === "shuffled" ? this.#random.shuffled(sends) : sends) await send();
      },
    };
  }

  /** Runs `make`, and sends none of the events that it causes. */
  silently<Made>(make: () => Made): Made {
    const before = this.#silent;
    this.#silent = true;
    try {
      return make();
    } finally {
      this.#silent = before;
    }
  }

  close(): void {
    this.#deliveries.closed = true;
  }

  /** Sends an event once to each app that is subscribed, and has a grant with the scope in its audience. */
  emit(teams: Workspace[], event: Json, audience: Audience = {}): void {
    if (this.#silent) return;
    const { channel } = audience;
    const isMessage = channel && (event.type === "message" || event.type === "app_mention");
    const where = isMessage ? { channel: channel.id, channel_type: CHANNEL_TYPES[channel.kind] } : {};
    const told = new Set<App>();
    for (const team of new Set(teams)) {
      for (const installation of team.installations) {
        if (!listens(installation.app) || told.has(installation.app)) continue;
        const grant = this.#named(viewers(installation, event, audience));
        if (!grant) continue;
        told.add(installation.app);
        this.#dispatch(installation, { ...event, ...where }, { team, grant, channel });
      }
    }
  }

  /** Sends an event about the installation itself. */
  tell(installation: Installation, event: Json): void {
    const { app, home } = installation;
    const subscribed = [...app.botEvents, ...app.userEvents].includes(string(event.type));
    if (subscribed && listens(app) && !this.#silent) this.#dispatch(installation, event, { team: home });
  }

  /** The one authorization that a delivery names. */
  #named(grants: Generator<Grant>): Grant | undefined {
    const { deliveryNames } = this.#world.switches;
    if (deliveryNames === "first") return grants.next().value;
    const all = [...grants];
    return deliveryNames === "last" ? all.at(-1) : this.#random.pick(all);
  }

  #rule({ times = 1, ...match }: Match, handle: Rule["handle"]) {
    const rule = { ...match, left: times, handle };
    this.#rules.add(rule);
    return { remove: () => void this.#rules.delete(rule) };
  }

  #dispatch(installation: Installation, event: Json, context: Parameters<typeof envelope>[2]): void {
    const { app } = installation;
    const type = string(event.type);
    const event_ts = event.event_ts ?? event.ts ?? toTs(Math.floor(this.#world.now()) * 1000);
    const payload = envelope(installation, structuredClone({ ...event, event_ts }), context);
    const send = () => this.#deliveries.send({ app, team: context.team, type, payload });
    const rule = [...this.#rules].find((each) => (each.type ?? type) === type && (each.app ?? app) === app);
    if (rule && --rule.left <= 0) this.#rules.delete(rule);
    if (rule) this.#deliveries.track(Promise.resolve(rule.handle(send)));
    else this.#deliveries.track(this.#world.switches.eventOrder === "shuffled" ? this.#shuffle(send) : send());
  }

  /** The events of one turn of the event loop go out together, in any order. */
  async #shuffle(send: Send): Promise<void> {
    if (this.#toShuffle.push(send) > 1) return;
    await nextTurn();
    await Promise.all(this.#random.shuffled(this.#toShuffle.splice(0)).map((each) => each()));
  }
}
