import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { readSettings } from "./read.ts";

const folder = mkdtempSync(join(tmpdir(), "belay-secrets-"));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

test.each([
  ["DATABASE_URL", "postgres://belay:secret@db/belay"],
  ["BELAY_SECRET_KEY", "k".repeat(32)],
  ["BELAY_METRICS_TOKEN", "m".repeat(16)],
  ["OTEL_EXPORTER_OTLP_HEADERS", "authorization=Bearer secret"],
  ["OTEL_EXPORTER_OTLP_LOGS_HEADERS", "authorization=Bearer secret"],
])("%s is read from its file, which must be there, hold something, and stand alone", (name, value) => {
  const read = (env) => readSettings({ BELAY_LEDGER_STREAM: "otlp", ...env });
  const FILE = `${name}_FILE`;
  expect(JSON.stringify(read({ [FILE]: file(name, `${value}\r\n`) }))).toContain(value);
  expect(() => read({ [FILE]: file(name, value), [name]: value })).toThrow("not both");
  expect(() => read({ [FILE]: file(name, "\n") })).toThrow(`${FILE} names an empty file`);
  expect(() => read({ [FILE]: value })).toThrow(/must be the path of a file that Belay can read \(ENOENT\)\.$/);
});

test.each([
  ["BELAY_LEDGER_STREAM", "splunk"],
  ["OTEL_EXPORTER_OTLP_PROTOCOL", "grpc"],
  ["OTEL_EXPORTER_OTLP_ENDPOINT", "collector:4318"],
  ["OTEL_EXPORTER_OTLP_HEADERS", "Authorization: Bearer abc="],
])("%s=%s is refused", (name, value) => {
  expect(() => readSettings({ BELAY_LEDGER_STREAM: "OTLP", [name]: value })).toThrow(`${name} must be`);
});
