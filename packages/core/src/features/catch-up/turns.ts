import { setTimeout as sleep } from "node:timers/promises";
import { SlackError } from "@belay/slack";
import type { Call } from "../../calls/contract/call.ts";
import { perCore } from "../../platform/core/core.ts";
import { SECOND } from "../../platform/time/durations.ts";
import type { SlackClient } from "../../tenancy/tokens/slack-client.ts";

export const SEARCH = "assistant.search.context";
export const HISTORY = "conversations.history";
export const REPLIES = "conversations.replies";
export type Limited = typeof SEARCH | typeof HISTORY | typeof REPLIES;

/** The code of the error for a search beyond a call's share. */
export const SEARCHES_SPENT = "searches_spent";
const MOST_SEARCHES = 3;
const AT_ONCE = 4;
/** Left of the deadline for names, the cursor and the ledger. */
const MARGIN_MS = 4 * SECOND;
/** A wait looks again this often, since another catch-up may have read what it needs. */
const POLL_MS = { most: 500, least: 25 };

/** This replica's running catch-ups, by workspace. */
const runningOf = perCore(() => new Map<string, Set<Turns>>());

/**
 * One call's use of the half of Slack's limits that catch-ups share. Of those that wait, a first page goes before a
 * later one, and then the least served.
 */
export class Turns {
  /** Its calls are spare ones: they go at once or not at all. */
  readonly slack: SlackClient;
  readonly #call: Call;
  readonly #running: Set<Turns>;
  readonly #spent = new Map<string, number>();
  readonly #stopAt: number;
  readonly #resumed: boolean;
  #waitingFor: Limited[] = [];

  constructor(call: Call, resumed: boolean) {
    const { core, workspace, deadline, trace } = call;
    this.#call = call;
    this.#resumed = resumed;
    this.#stopAt = deadline - Math.min(MARGIN_MS, (deadline - trace.startedAt) / 4);
    this.#running = (runningOf(core).get(workspace.id) ?? new Set<Turns>()).add(this);
    runningOf(core).set(workspace.id, this.#running);
    this.slack = {
      ...call.slack,
      call: async (method, ...args) => {
        if (method === SEARCH && !this.maySearch) throw new SlackError(SEARCHES_SPENT, method);
        this.#spent.set(method, this.spent(method) + 1);
        const spare = { spare: true, deadline: this.#stopAt };
        return call.slack.with((context) => core.slack.call({ ...context, ...spare }, method, ...args));
      },
    };
  }

  get msLeft(): number {
    const { core, options } = this.#call;
    return core.draining.aborted || options.signal?.aborted ? 0 : this.#stopAt - performance.now();
  }

  get alone(): boolean {
    return this.#running.size === 1;
  }

  get maySearch(): boolean {
    return this.spent(SEARCH) < (this.alone ? MOST_SEARCHES : 1);
  }

  spent(method: string): number {
    return this.#spent.get(method) ?? 0;
  }

  /** How many calls it may start now. */
  allowed(method: Limited): number {
    const { calls } = this.#room(method);
    const waiting = [...this.#running].filter((other) => other.#waitingFor.includes(method));
    const goesFirst = (other: Turns) =>
      other.#resumed === this.#resumed ? other.spent(method) < this.spent(method) : this.#resumed;
    if (waiting.some(goesFirst)) return 0;
    // A read can take a second call, as after an empty page.
    return Math.min(Math.ceil(calls / 2), waiting.length > 0 ? 1 : AT_ONCE);
  }

  room(method: Limited): number {
    return this.#room(method).calls;
  }

  waitMs(method: Limited): number {
    return this.#room(method).waitMs;
  }

  async wait(methods: Limited[]): Promise<void> {
    const soonest = Math.min(POLL_MS.most, this.msLeft, ...methods.map((method) => this.waitMs(method)));
    this.#waitingFor = methods;
    await sleep(Math.max(soonest, POLL_MS.least));
    this.#waitingFor = [];
  }

  end(): void {
    this.#running.delete(this);
    if (this.#running.size === 0) runningOf(this.#call.core).delete(this.#call.workspace.id);
  }

  #room(method: Limited) {
    return this.#call.core.slack.budget.room(this.#call.workspace.id, method);
  }
}
