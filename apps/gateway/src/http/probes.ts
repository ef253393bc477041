import { setTimeout } from "node:timers/promises";
import { type Core, SECOND } from "@belay/core";
import { Hono } from "hono";

/** `/healthz` says that the process lives, and `/readyz` that it should be sent requests. */
export function probesRoutes(core: Core): Hono {
  // Anyone may ask, so those who ask at the same time share one query.
  let asking: Promise<boolean> | undefined;
  function databaseAnswers(): Promise<boolean> {
    asking ??= core
      .query("select 1", [])
      .then(Boolean, () => false)
      .finally(() => {
        asking = undefined;
      });
    return Promise.race([asking, setTimeout(2 * SECOND, false, { ref: false })]);
  }

  return new Hono()
    .get("/healthz", (c) => c.json({ status: "ok" }))
    .get("/readyz", async (c) => {
      if (core.draining.aborted) return c.json({ status: "stopping" }, 503);
      if (core.diskIsFull()) return c.json({ status: "disk full" }, 503);
      return (await databaseAnswers()) ? c.json({ status: "ok" }) : c.json({ status: "no database" }, 503);
    });
}
