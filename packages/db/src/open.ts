import type * as embedded from "./embedded/driver.ts";
import type * as postgres from "./postgres/driver.ts";

// Each driver is loaded only when it is used, so that neither slows a start on the other.

export const openEmbedded: typeof embedded.open = async (options) =>
  (await import("./embedded/driver.ts")).open(options);

export const openPostgres: typeof postgres.open = async (options) =>
  (await import("./postgres/driver.ts")).open(options);
