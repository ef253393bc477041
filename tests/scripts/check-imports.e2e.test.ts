import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

/** Checks a tree in which each file imports the one named. */
function check(imports, code = "") {
  const root = mkdtempSync(join(tmpdir(), "belay-imports-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, target] of Object.entries(imports)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), `import type { T } from "../../${target}";\n${code}`);
  }
  return spawnSync(process.execPath, ["scripts/check-imports.js", root], { encoding: "utf8" });
}

test("imports that point down pass", () => {
  const { status, stderr } = check({ "app/a/x.ts": "app/b/x.ts", "app/b/x.ts": "policy/c/x.ts" });
  expect([status, stderr]).toEqual([0, ""]);
});

test.each([
  [{ "policy/a/x.ts": "calls/b/x.ts" }, "policy/a/x.ts imports calls/b/x.ts, from above"],
  [{ "app/a/x.ts": "app/b/x.ts", "app/b/y.ts": "app/c/x.ts", "app/c/y.ts": "app/a/y.ts" }, "import each other"],
  [{ "calls/loose.ts": "policy/a/x.ts" }, "calls/loose.ts is in no feature folder"],
])("%j fails", (imports, fault) => {
  const { status, stderr } = check(imports);
  expect(status).toBe(1);
  expect(stderr).toContain(fault);
});

test("a tool's name is refused below the features, unless it is in a sentence", () => {
  const naming = (path, code) => check({ [path]: "platform/b/x.ts" }, code).stderr;
  expect(naming("calls/a/x.ts", 'tool === "slack_undo"')).toContain("calls/a/x.ts names the tool slack_undo");
  expect(naming("features/a/x.ts", 'tool === "slack_undo"')).toBe("");
  expect(naming("calls/a/x.ts", '"Call slack_wait with it."')).toBe("");
});
