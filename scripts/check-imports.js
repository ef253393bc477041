// Holds core's imports to one direction: down through the layers, and with no cycle among the features of a layer.
// A tool's name is an import in all but form, so the layers below the tools may have one only within a sentence.
import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";

const LAYERS = ["platform", "tenancy", "directory", "policy", "calls", "features", "app"];
const RELATIVE_IMPORT = /(?:from |import ?\(?)"(\.[^"]*)"/g;
const TOOL_NAME = /"(slack_[a-z_]+|ask_on_slack)"/g;
/** The ledger's codes for Slack's own faults. */
const NOT_TOOLS = ["slack_error", "slack_unavailable"];

const root = process.argv[2] ?? "packages/core/src";
const featureOf = (path) => path.split("/").slice(0, 2).join("/");
const layerOf = (path) => LAYERS.indexOf(path.split("/")[0]);
const sources = readdirSync(root, { recursive: true })
  .map((path) => path.replaceAll(sep, "/"))
  .filter((path) => /(?<!\.test)\.[jt]s$/.test(path) && path !== "index.ts");

const faults = [];
/** For each feature, the others of its layer that it imports, with one import as the example. */
const edges = new Map();
for (const path of sources) {
  if (layerOf(path) < 0 || path.split("/").length < 3) {
    faults.push(`${path} is in no feature folder. Put it in <layer>/<feature>/. The layers are: ${LAYERS.join(", ")}.`);
    continue;
  }
  const source = readFileSync(join(root, path), "utf8");
  for (const [, name] of layerOf(path) < LAYERS.indexOf("features") ? source.matchAll(TOOL_NAME) : []) {
    if (!NOT_TOOLS.includes(name)) faults.push(`${path} names the tool ${name}. Have the tool declare what matters.`);
  }
  for (const [, specifier] of source.matchAll(RELATIVE_IMPORT)) {
    const target = posix.join(posix.dirname(path), specifier);
    const [from, to] = [featureOf(path), featureOf(target)];
    if (layerOf(target) < 0 || layerOf(target) > layerOf(path)) faults.push(`${path} imports ${target}, from above.`);
    else if (layerOf(target) === layerOf(path) && from !== to) {
      edges.set(from, (edges.get(from) ?? new Map()).set(to, `${path} imports ${target}`));
    }
  }
}

const visited = new Set();
function findCycles(feature, trail) {
  if (trail.includes(feature)) {
    const cycle = trail.slice(trail.indexOf(feature));
    const imports = cycle.map((from, index) => edges.get(from).get(cycle[index + 1] ?? feature));
    faults.push(["These features import each other:", ...imports].join("\n  "));
  } else if (!visited.has(feature)) {
    visited.add(feature);
    for (const next of edges.get(feature)?.keys() ?? []) findCycles(next, [...trail, feature]);
  }
}
for (const feature of edges.keys()) findCycles(feature, []);

if (faults.length > 0) {
  console.error([...faults, "Move the shared part down, or hand it down with `dependency`."].join("\n"));
  process.exitCode = 1;
}
