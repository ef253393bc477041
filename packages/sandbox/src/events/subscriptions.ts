import type { Workspace } from "../model/workspace.ts";
import type { World } from "../model/world.ts";
import { LastHour } from "./last-hour.ts";

const MOST_FAILURES = 0.95;

/** Slack's limits on one app's events: the hourly cap, and the share of failures that disables its subscriptions. */
export class Subscriptions {
  disabled = false;
  readonly #caps = new Map<string, { sent: LastHour; limitedMinute?: number }>();
  #tried = { events: new LastHour(), attempts: new LastHour(), failures: new LastHour() };

  constructor(private readonly world: World) {}

  enable(): void {
    this.disabled = false;
    this.#tried = { events: new LastHour(), attempts: new LastHour(), failures: new LastHour() };
  }

  /** Counts a delivery toward the workspace's cap, or gives false if the cap is reached. */
  spend(team: Workspace): boolean {
    const { sent } = this.#cap(team);
    const now = this.world.now();
    if (sent.count(now) >= this.world.switches.eventsPerHour) return false;
    sent.add(now);
    return true;
  }

  /** Gives the start of this minute in seconds, the first time that it is asked in the minute. */
  newlyLimitedMinute(team: Workspace): number | undefined {
    const cap = this.#cap(team);
    const minute = Math.floor(this.world.seconds() / 60) * 60;
    if (cap.limitedMinute === minute) return undefined;
    cap.limitedMinute = minute;
    return minute;
  }

  recordAttempt({ ok, retry }: { ok: boolean; retry: boolean }): void {
    const { events, attempts, failures } = this.#tried;
    const now = this.world.now();
    attempts.add(now);
    if (!retry) events.add(now);
    if (!ok) failures.add(now);
    const failing = failures.count(now) > attempts.count(now) * MOST_FAILURES;
    if (events.count(now) >= this.world.switches.disablingNeedsEventsPerHour && failing) this.disabled = true;
  }

  #cap(team: Workspace) {
    const { id } = (this.world.switches.eventCapOnGrid === "org" && team.org) || team;
    const cap = this.#caps.get(id) ?? { sent: new LastHour() };
    this.#caps.set(id, cap);
    return cap;
  }
}
