// The settings that Compose and the chart must be able to give to Belay. Nothing here lists them by hand.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { readSettings } from "../apps/gateway/src/settings/read.ts";
import { otlpSink } from "../packages/core/src/app/ledger-stream/otlp.ts";

export const MANUAL = readFileSync("docs/operating/self-hosting.md", "utf8");

export const namesIn = (text: string) => [...text.matchAll(/`([A-Z][A-Z_]+)`/g)].map(([, name]) => name);

/** Every name that Belay's settings and the OTLP exporter look up. The exporter is made, and sends nothing. */
function lookedUp(): string[] {
  const names = new Set<string>();
  const { env } = process;
  process.env = new Proxy(
    { BELAY_LEDGER_STREAM: "otlp" },
    { get: (set, name: string) => names.add(name) && set[name] },
  );
  try {
    otlpSink(readSettings(process.env).ledgerStream);
  } finally {
    process.env = env;
  }
  return [...names];
}

const table = /^## Settings$(.*?)^## /ms.exec(MANUAL)[1];
const documented = table.match(/^\|[^|]+/gm).flatMap(namesIn);
const credentials = namesIn(/^\| `belay workspace add.*/m.exec(MANUAL)[0]).flatMap((name) => [name, `${name}_FILE`]);

export const SETTINGS = [...new Set([...documented, ...credentials, ...lookedUp()])].sort();

// One from each source, so that a source which finds nothing cannot pass unseen.
for (const name of ["HTTPS_PROXY", "SLACK_BOT_TOKEN", "BELAY_SECRET_KEY_FILE", "OTEL_EXPORTER_OTLP_LOGS_CLIENT_KEY"])
  assert.ok(SETTINGS.includes(name), `${name} was not found among the settings`);
