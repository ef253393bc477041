export const HOUR_MS = 3_600_000;

/** Counts what happened in the 60 minutes before a time. */
export class LastHour {
  #times: number[] = [];
  #first = 0;

  add(now: number): void {
    this.#times.push(now);
  }

  count(now: number): number {
    while ((this.#times[this.#first] ?? now) <= now - HOUR_MS) this.#first++;
    if (this.#first > this.#times.length / 2) {
      this.#times = this.#times.slice(this.#first);
      this.#first = 0;
    }
    return this.#times.length - this.#first;
  }
}
