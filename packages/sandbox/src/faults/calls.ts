import { Log } from "../model/collections.ts";
import type { Json } from "../model/json.ts";

export interface CallRecord {
  method: string;
  args: Json;
  at: number;
  /** The ID of the workspace, or of the org for an org install. */
  workspace?: string;
  user?: string;
  kind?: "bot" | "user";
  token?: string;
  /** Absent until it is answered. */
  status?: number;
  error?: string;
}

/** Counts every request, and remembers the latest. */
export class Calls {
  #log = new Log<CallRecord>();
  readonly #counts = new Map<string, number>();

  get log(): CallRecord[] {
    return this.#log.latest();
  }

  add(call: CallRecord): CallRecord {
    const keys = ["/", `${call.method}/`];
    if (call.workspace) keys.push(`/${call.workspace}`, `${call.method}/${call.workspace}`);
    for (const key of keys) this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
    return this.#log.add(call);
  }

  count(method = "", workspace?: { id: string }): number {
    return this.#counts.get(`${method}/${workspace?.id ?? ""}`) ?? 0;
  }

  of(method: string): CallRecord[] {
    return this.log.filter((call) => call.method === method);
  }

  reset(): void {
    this.#log = new Log();
    this.#counts.clear();
  }
}
