import { SlackError } from "../error.ts";
import type { RequestContext } from "../types.ts";

const MAX_WAITING_PER_MEMBER = 200;
/** A slow call holds up those behind it for no longer than this. */
const STALL_MS = 250;

/** A call's place in the queue. It keeps the place if Slack refuses it again. */
export interface QueuedCall {
  context: RequestContext;
  method: string;
  turn?: { round: number; arrival: number };
}

interface Waiter {
  queued: QueuedCall;
  round: number;
  arrival: number;
  admit(): void;
  refuse(error: SlackError): void;
}

/**
 * The queue of ordinary calls for one thing that Slack has limited. A member's nth waiting call is in round n, and rounds are served in
 * order. When the pause ends one call goes first, and each answer lets two more through, so that what room Slack has
 * goes to those at the front and a long queue still clears quickly.
 */
export class Gate {
  #until = 0;
  #round = 0;
  #arrivals = 0;
  #running = 0;
  #line: Waiter[] = [];
  #timer?: NodeJS.Timeout;
  readonly #members = new Map<string, { round: number; waiting: number }>();
  readonly #now: () => number;
  readonly #onIdle: () => void;

  constructor(now: () => number, onIdle: () => void) {
    this.#now = now;
    this.#onIdle = onIdle;
  }

  /** How long at least until a call would go through with nobody ahead of it. */
  get busyMs(): number {
    return Math.max(this.#remaining(), this.#line.length > 0 ? STALL_MS : 0);
  }

  pause(until: number): void {
    if (until <= this.#until) return;
    this.#until = until;
    const waiting = this.#line;
    this.#line = waiting.filter((waiter) => !this.#outlasts(waiter.queued));
    for (const waiter of waiting) if (this.#outlasts(waiter.queued)) waiter.refuse(this.#refusal(waiter.queued));
    this.#wakeIn(this.#remaining());
  }

  /** Resolves when it is this call's turn. Call `leave` once Slack has answered. */
  enter(queued: QueuedCall): Promise<void> {
    const { member } = queued.context;
    const share = this.#members.get(member) ?? { round: -1, waiting: 0 };
    if (this.#outlasts(queued) || share.waiting >= MAX_WAITING_PER_MEMBER) return Promise.reject(this.#refusal(queued));
    this.#members.set(member, share);
    queued.turn ??= { round: Math.max(this.#round, share.round + 1), arrival: this.#arrivals++ };
    const { round, arrival } = queued.turn;
    share.round = Math.max(share.round, round);
    share.waiting++;

    return new Promise<void>((admit, refuse) => {
      const ahead = this.#line.findLastIndex((other) =>
        other.round === round ? other.arrival < arrival : other.round < round,
      );
      this.#line.splice(ahead + 1, 0, { queued, round, arrival, admit, refuse });
      // A timer that nobody waits on must not keep the process alive, and one that somebody does must.
      this.#timer?.ref();
      if (this.#running === 0) this.#release(1);
    }).finally(() => share.waiting--);
  }

  leave(): void {
    this.#running--;
    this.#release(2);
  }

  close(): void {
    clearTimeout(this.#timer);
    for (const { queued, refuse } of this.#line.splice(0)) refuse(this.#refusal(queued));
  }

  #release(count: number): void {
    if (this.#remaining() > 0) return;
    for (const { round, admit } of this.#line.splice(0, count)) {
      this.#round = Math.max(this.#round, round);
      this.#running++;
      admit();
    }
    if (this.#line.length > 0 || this.#running > 0) this.#wakeIn(STALL_MS);
    else {
      clearTimeout(this.#timer);
      this.#onIdle();
    }
  }

  #wakeIn(ms: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#until = 0;
      this.#release(Math.max(this.#running, 1));
    }, ms);
    if (this.#line.length === 0) this.#timer.unref();
  }

  #remaining(): number {
    return Math.max(this.#until - this.#now(), 0);
  }

  #outlasts({ context }: QueuedCall): boolean {
    return performance.now() + this.#remaining() >= context.deadline;
  }

  #refusal({ method }: QueuedCall): SlackError {
    return new SlackError("ratelimited", method, { retryAfter: Math.max(Math.ceil(this.#remaining() / 1000), 1) });
  }
}
