import type { App } from "../model/app.ts";
import { Log } from "../model/collections.ts";
import type { Json } from "../model/json.ts";
import type { Workspace } from "../model/workspace.ts";
import type { World } from "../model/world.ts";
import { HOUR_MS } from "./last-hour.ts";
import type { Outcome, Transport } from "./transport.ts";

/** One event on its way to one app. */
export interface Outgoing {
  app: App;
  team: Workspace;
  type: string;
  payload: Json;
}

export interface Delivery extends Outcome {
  appId: string;
  type: string;
  attempt: number;
  payload: Json;
}

interface Attempt {
  number: number;
  reason: string;
  /** When it was due, which is before now if a test has moved the clock past it. */
  at: number;
}

const DELAYED_RETRY_SECONDS = Array.from({ length: 24 }, () => 3600);

/** Sends events with Slack's retries, under its hourly cap, while the app's subscriptions are enabled. */
export class Deliveries {
  readonly log = new Log<Delivery>();
  closed = false;
  readonly #underWay = new Set<Promise<unknown>>();

  constructor(
    private readonly world: World,
    private readonly transport: Transport,
  ) {}

  track(work: Promise<unknown>): void {
    this.#underWay.add(work);
    void work.finally(() => this.#underWay.delete(work));
  }

  async idle(): Promise<void> {
    while (this.#underWay.size) await Promise.all(this.#underWay);
  }

  async send(event: Outgoing, attempt: Attempt = { number: 0, reason: "", at: this.world.now() }): Promise<void> {
    const { app, type, payload } = event;
    if (this.closed || app.subscriptions.disabled) return;
    if (this.#counts(event, attempt) && !app.subscriptions.spend(event.team)) return this.#capped(event, attempt);

    const outcome = await this.#carry(event, attempt);
    this.log.add({ ...outcome, appId: app.id, type, attempt: attempt.number, payload });
    app.subscriptions.recordAttempt({ ok: outcome.ok, retry: attempt.number > 0 });
    const seconds = this.#retrySeconds(app)[attempt.number];
    const unconnected = app.socketMode && outcome.reason === "connection_failed";
    if (outcome.ok || outcome.noRetry || seconds === undefined) return;
    if (unconnected && !this.world.switches.socketRetriesUnconnected) return;
    this.#sendAt(event, { number: attempt.number + 1, reason: outcome.reason ?? "", at: attempt.at + seconds * 1000 });
  }

  #sendAt(event: Outgoing, attempt: Attempt): void {
    const send = () => this.track(this.send(event, attempt));
    if (attempt.at <= this.world.now()) send();
    else this.world.at(attempt.at, send);
  }

  #carry({ app, payload }: Outgoing, { number, reason }: Attempt): Promise<Outcome> {
    if (app.socketMode) {
      return app.sockets.send({ type: "events_api", payload, retry_attempt: number, retry_reason: reason });
    }
    const retry = number ? { "x-slack-retry-num": String(number), "x-slack-retry-reason": reason } : undefined;
    return this.transport.post(app, app.eventsUrl, JSON.stringify(payload), retry);
  }

  #retrySeconds(app: App): number[] {
    const { eventRetrySeconds, delayedEventsOnSockets } = this.world.switches;
    const delayed = app.delayedEvents && (!app.socketMode || delayedEventsOnSockets);
    return delayed ? [...eventRetrySeconds, ...DELAYED_RETRY_SECONDS] : eventRetrySeconds;
  }

  #counts({ app, type }: Outgoing, attempt: Attempt): boolean {
    const { eventCapOnSockets, retriesCountTowardCap } = this.world.switches;
    if (type === "app_rate_limited" || (app.socketMode && !eventCapOnSockets)) return false;
    return attempt.number === 0 || retriesCountTowardCap;
  }

  /** The notice is the whole payload, with no envelope, and needs no subscription. */
  async #capped(event: Outgoing, attempt: Attempt): Promise<void> {
    const { app, team } = event;
    if (this.world.switches.cappedEventsReplayed) this.#sendAt(event, { ...attempt, at: this.world.now() + HOUR_MS });
    const minute_rate_limited = app.subscriptions.newlyLimitedMinute(team);
    if (minute_rate_limited === undefined) return;
    const type = "app_rate_limited";
    const payload = { token: app.verificationToken, type, team_id: team.id, minute_rate_limited, api_app_id: app.id };
    await this.send({ app, team, type, payload });
  }
}
