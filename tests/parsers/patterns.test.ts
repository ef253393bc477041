import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { analyse } from "scslre";
import { expect, test } from "vitest";
import { parseAst } from "vitest/node";
import { withoutLabel } from "../../packages/core/src/directory/find/labels.ts";
import { readingsOf } from "../../packages/core/src/policy/leak-guard/markup.ts";
import { NAMED_FORMATS, TOKEN_FORMATS } from "../../packages/core/src/policy/secrets/formats.ts";
import { backtracking, traceRegExps } from "../support/growth.ts";
import { ROOT } from "../support/index.ts";

/** All that runs in the gateway, but for the Markdown package, whose parsers are fuzzed. */
const FOLDERS = ["apps/gateway", "packages/core", "packages/db", "packages/files", "packages/slack"];

function literalsIn(node) {
  if (node === null || typeof node !== "object") return [];
  return node.regex
    ? [{ source: node.regex.pattern, flags: node.regex.flags }]
    : Object.values(node).flatMap(literalsIn);
}

/** Also those that only scan again from each start, as `/a+$/` does. */
const superLinear = (code, lang) =>
  literalsIn(parseAst(code, { lang }))
    .filter((pattern) => analyse(pattern).reports.length > 0)
    .map(({ source }) => source);

test("no pattern in the source takes more than linear time", () => {
  expect(superLinear("f(/a+$/, /^a+$/, () => /^(b+)+$/)", "ts")).toEqual(["a+$", "^(b+)+$"]);
  const files = FOLDERS.map((folder) => join(ROOT, folder, "src"))
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => /(?<!\.test)\.(tsx?|js)$/.test(path));
  expect(files.length).toBeGreaterThan(300);
  const found = files.flatMap((path) =>
    superLinear(readFileSync(path, "utf8"), extname(path).slice(1)).map((source) => `${path}: ${source}`),
  );
  expect(found).toEqual([]);
});

test("no pattern that is put together from parts backtracks", () => {
  const { patterns } = traceRegExps(() => [withoutLabel("no label"), readingsOf("text")]);
  expect(patterns.length).toBeGreaterThan(6);
  expect(backtracking([...patterns, ...[...TOKEN_FORMATS, ...NAMED_FORMATS].map(({ pattern }) => pattern)])).toEqual(
    [],
  );
});
