import { FileError } from "../error.ts";
import type { Limits } from "../limits.ts";

interface Waiter {
  owner: string;
  start(): void;
}

const busy = () => new FileError("busy", "Belay is reading several other files. Try again in a few seconds.");

/** Shares a few slots among owners. None gets them all, and a freed slot goes to whoever holds the fewest. */
export class Slots {
  readonly #holders: string[] = [];
  readonly #waiting = new Set<Waiter>();

  constructor(readonly limits: Limits) {}

  async run<Result>(owner: string, work: () => Promise<Result>): Promise<Result> {
    await this.#take(owner);
    try {
      return await work();
    } finally {
      this.#holders.splice(this.#holders.indexOf(owner), 1);
      // The rest of an owner's queue goes behind those who have not yet had a turn.
      for (const waiter of this.#waitersOf(owner)) {
        this.#waiting.delete(waiter);
        this.#waiting.add(waiter);
      }
      this.#startNext();
    }
  }

  #take(owner: string): Promise<void> {
    if (this.#waitersOf(owner).length >= this.limits.waitingPerOwner) throw busy();
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.#waiting.delete(waiter);
        reject(busy());
      }, this.limits.waitSeconds * 1000);
      const waiter = { owner, start: () => resolve(clearTimeout(timer)) };
      this.#waiting.add(waiter);
      this.#startNext();
    });
  }

  #startNext(): void {
    const held = ({ owner }: Waiter) => this.#holders.filter((holder) => holder === owner).length;
    const [next] = [...this.#waiting].sort((a, b) => held(a) - held(b));
    if (!next || this.#holders.length >= this.limits.slots || held(next) >= this.limits.slotsPerOwner) return;
    this.#waiting.delete(next);
    this.#holders.push(next.owner);
    next.start();
  }

  #waitersOf(owner: string): Waiter[] {
    return [...this.#waiting].filter((waiter) => waiter.owner === owner);
  }
}
