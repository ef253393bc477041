/** A set that can also be paged by position. */
export class Roster<T> extends Set<T> {
  #list: T[] | undefined;

  get list(): readonly T[] {
    this.#list ??= [...this];
    return this.#list;
  }

  override add(item: T): this {
    if (!this.has(item)) this.#list?.push(item);
    return super.add(item);
  }

  override delete(item: T): boolean {
    this.#list = undefined;
    return super.delete(item);
  }
}

const LOG_SIZE = 5000;

/** Keeps the latest entries, trimming in bulk so that adding stays cheap. */
export class Log<T> {
  #entries: T[] = [];

  add(entry: T): T {
    if (this.#entries.push(entry) >= 2 * LOG_SIZE) this.#entries = this.latest();
    return entry;
  }

  latest(): T[] {
    return this.#entries.slice(-LOG_SIZE);
  }
}

/** The first position in a sorted list whose item passes `test`. */
export function firstIndex<T>(items: readonly T[], test: (item: T) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(items[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function insertSorted<T>(items: T[], item: T, key: (item: T) => number): void {
  items.splice(
    firstIndex(items, (other) => key(other) > key(item)),
    0,
    item,
  );
}

export function removeFrom<T>(items: T[], item: T): void {
  const index = items.lastIndexOf(item);
  if (index >= 0) items.splice(index, 1);
}
