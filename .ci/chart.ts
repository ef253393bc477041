// Lints and renders the Helm chart, and checks what it makes. No cluster is involved. Usage: chart.ts <helm>
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseAllDocuments } from "yaml";
import { readSettings } from "../apps/gateway/src/settings/read.ts";
import { SETTINGS } from "./settings.ts";

const REQUIRED = { image: "belay:test", url: "https://belay.example.com", existingSecret: "mine" };
const SECRETS = {
  DATABASE_URL: "postgres://db/belay",
  BELAY_SECRET_KEY: "k".repeat(32),
  BELAY_METRICS_TOKEN: "m".repeat(16),
};

function helm(args: string[], values: object) {
  const input = JSON.stringify({ ...REQUIRED, ...values });
  return execFileSync(process.argv[2], [...args, "chart", "--values", "-"], { input, encoding: "utf8", stdio: "pipe" });
}

function render(values = {}) {
  const documents = parseAllDocuments(helm(["template", "belay"], values));
  const errors = documents.flatMap((document) => document.errors);
  assert.deepEqual(errors, []);
  return Object.fromEntries(documents.map((document) => [document.get("kind"), document.toJS().spec]));
}

helm(["lint", "--strict"], {});
for (const name of Object.keys(REQUIRED)) assert.throws(() => render({ [name]: "" }), new RegExp(`Set ${name} `));
assert.throws(() => render({ secretKeys: ["DATABASE_URL"] }), /Keep BELAY_SECRET_KEY/);
assert.deepEqual(render({ strategy: "Recreate" }).Deployment.strategy, { type: "Recreate" });

const env = { BELAY_CALLS_PER_MINUTE: 2_000_000, BELAY_LEDGER_STREAM: "stdout" };
const made = render({ replicas: 3, secretKeys: Object.keys(SECRETS), env });
const { replicas, strategy, selector, template } = made.Deployment;
const [container] = template.spec.containers;
assert.deepEqual(Object.keys(made).sort(), ["Deployment", "PodDisruptionBudget", "Service"]);
for (const labels of [made.Service.selector, made.PodDisruptionBudget.selector.matchLabels, selector.matchLabels])
  assert.deepEqual(labels, template.metadata.labels);
assert.equal(replicas, 3);
assert.equal(strategy.rollingUpdate.maxUnavailable, 0);
assert.ok(template.spec.terminationGracePeriodSeconds > 55 + Number(container.lifecycle.preStop.exec.command[1]));

const { runAsNonRoot, runAsUser, runAsGroup } = template.spec.securityContext;
const dockerfile = readFileSync("Dockerfile", "utf8");
assert.ok(runAsNonRoot && container.securityContext.readOnlyRootFilesystem);
assert.ok(dockerfile.includes(`USER ${runAsUser}:${runAsGroup}\n`));
assert.ok(dockerfile.includes(` PORT=${container.ports[0].containerPort} `));
const probes = ["startup", "liveness", "readiness"].map((probe) => container[`${probe}Probe`].httpGet.path);
assert.deepEqual(probes, ["/healthz", "/healthz", "/readyz"]);

// Belay must accept the environment, with the Secret laid out as Kubernetes would mount it.
const root = mkdtempSync(join(tmpdir(), "belay-chart-"));
process.on("exit", () => rmSync(root, { recursive: true }));
const { name, secret } = template.spec.volumes.find((volume) => volume.secret);
const folder = join(root, container.volumeMounts.find((mount) => mount.name === name).mountPath);
assert.equal(secret.secretName, REQUIRED.existingSecret);
mkdirSync(folder);
for (const { key, path } of secret.items) writeFileSync(join(folder, path), SECRETS[key]);
const given = container.env.map(({ name, value }) => [name, name.endsWith("_FILE") ? join(root, value) : value]);
const { url, databaseUrl, secretKeys, metricsToken, callsPerMinute, ledgerStream } = readSettings(
  Object.fromEntries(given),
);
assert.deepEqual([databaseUrl, secretKeys?.[0], metricsToken], Object.values(SECRETS));
assert.deepEqual([url, callsPerMinute, ledgerStream], [REQUIRED.url, 2_000_000, { to: "stdout" }]);

const containerWith = (values) => render(values).Deployment.template.spec.containers[0];
// `url` gives this one.
const others = SETTINGS.filter((name) => name !== "BELAY_URL" && !name.endsWith("_FILE"));

const plain = others.filter((name) => !["DATABASE_URL", "BELAY_SECRET_KEY", "PORT"].includes(name));
const fromValues = containerWith({ env: { PORT: 9000, ...Object.fromEntries(plain.map((name) => [name, name])) } });
assert.deepEqual(
  plain.filter((name) => !fromValues.env.some((entry) => entry.name === name && entry.value === name)),
  [],
);

// Any setting may be kept in the Secret, and must arrive in a form that Belay reads.
const fromSecret = containerWith({ secretKeys: others, env: { BELAY_TRUST_PROXY: null } }).env;
function arrives(name: string): boolean {
  const entry = (name: string) => fromSecret.find((entry) => entry.name === name);
  if (SETTINGS.includes(`${name}_FILE`)) return entry(`${name}_FILE`)?.value === `/secrets/${name}`;
  // OpenTelemetry takes these as paths.
  if (/_(CERTIFICATE|CLIENT_KEY)$/.test(name)) return entry(name)?.value === `/secrets/${name}`;
  return entry(name)?.valueFrom?.secretKeyRef.key === name;
}
assert.deepEqual(
  others.filter((name) => !arrives(name)),
  [],
);
assert.equal(fromValues.ports[0].containerPort, 9000);
console.log("The chart lints and renders, and Belay accepts its settings.");
