import type { Core } from "./core.ts";

/** Something that a lower layer needs from a higher one, which it may not import. `app/wiring` provides it. */
export function dependency<Value>(name: string) {
  const values = new WeakMap<Core, Value>();
  return {
    provide(core: Core, value: Value): void {
      values.set(core, value);
    },
    of(core: Core): Value {
      const value = values.get(core);
      if (value === undefined) throw new Error(`This Core has no ${name}. Pass it to wireCore first.`);
      return value;
    },
  };
}
