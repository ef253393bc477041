import { setTimeout } from "node:timers/promises";
import { type Core, countRefused, ledgerStreamLag, onCall, SECOND } from "@belay/core";
import { Hono } from "hono";
import { bearerAuth } from "hono/bearer-auth";
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";

const buckets = [0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 45];

/** The other metrics matter most while the database is out of reach, so they do not wait long for it. */
const orNaN = (reading: Promise<number>) =>
  Promise.race([reading.catch(() => Number.NaN), setTimeout(2 * SECOND, Number.NaN, { ref: false })]);

/** No label names a workspace or a person: that would reveal tenants, and grow without bound. */
export function metricsRoutes(core: Core, token: string): Hono {
  const register = new Registry();
  const registers = [register];
  collectDefaultMetrics({ register });

  const calls = new Histogram({
    name: "belay_tool_call_seconds",
    help: "Tool calls, by tool and outcome",
    labelNames: ["tool", "outcome"],
    buckets,
    registers,
  });
  onCall(core, ({ tool, outcome, ms }) => calls.observe({ tool, outcome }, ms / SECOND));

  const slack = new Histogram({
    name: "belay_slack_request_seconds",
    help: "Requests sent to Slack, by method and outcome",
    labelNames: ["method", "outcome"],
    buckets,
    registers,
  });
  core.slack.onCall(({ method, outcome, ms }) =>
    slack.observe({ method, outcome: outcome === "ok" ? "ok" : "failed" }, ms / SECOND),
  );

  const pauses = new Counter({ name: "belay_slack_pauses_total", help: "Times that Slack answered 429", registers });
  core.slack.budget.onPause(() => pauses.inc());

  new Gauge({
    name: "belay_bus_up",
    help: "1 while notices from other replicas arrive. At 0, no access fact is cached",
    registers,
    collect() {
      this.set(Number(core.bus.up));
    },
  });

  new Gauge({
    name: "belay_ledger_stream_lag_seconds",
    help: "How long the oldest change that is still to be streamed has waited. NaN if the database does not say",
    registers,
    async collect() {
      this.set(await orNaN(ledgerStreamLag(core)));
    },
  });

  new Gauge({
    name: "belay_ledger_stream_refused_records",
    help: "Records that the collector refused, and that are kept to be sent again. NaN if the database does not say",
    registers,
    async collect() {
      this.set(await orNaN(countRefused(core).then(({ total }) => total)));
    },
  });

  return new Hono().get("/metrics", bearerAuth({ token }), async (c) =>
    c.body(await register.metrics(), 200, { "content-type": register.contentType }),
  );
}
