import { expect, test } from "vitest";
import { TextCache } from "./text-cache.ts";

test("a full cache drops the oldest text of the workspace that holds the most", () => {
  const cache = new TextCache(12_000);
  const put = (workspace, key) => cache.set(workspace, key, { json: "x".repeat(400), at: 0, expiresAt: 1 });
  const held = (workspace, count) =>
    Array.from({ length: count }, (_, n) => n).filter((n) => cache.get(workspace, `${n}`));
  for (let n = 0; n < 4; n++) put("quiet", `${n}`);
  for (let n = 0; n < 100; n++) put("loud", `${n}`);
  expect(held("quiet", 4)).toEqual([0, 1, 2, 3]);
  expect(held("loud", 100)).toEqual([92, 93, 94, 95, 96, 97, 98, 99]);
});
