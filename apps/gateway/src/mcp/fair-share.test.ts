import { expect, test } from "vitest";
import { fairShare, weightOf } from "./fair-share.ts";

function start() {
  const clock = { ms: 0 };
  const share = fairShare(100, () => clock.ms);
  return {
    clock,
    book: (name, count = 1, weight = 1) => Array.from({ length: count }, () => share.book(name, weight)),
  };
}

test("a workspace is slowed from when another arrives until a minute after it has gone, and the other never", () => {
  const { clock, book } = start();
  expect(new Set(book("busy", 5000))).toEqual(new Set([0]));
  expect(book("quiet")).toEqual([0]);
  expect(book("busy", 4)).toEqual([0, 10, 20, 30]);
  expect(book("busy", 1000).filter((wait) => wait === undefined)).toHaveLength(503);
  expect(new Set(book("quiet", 200))).toEqual(new Set([0]));
  clock.ms += 60_000;
  expect(new Set(book("busy", 5000))).toEqual(new Set([0]));
});

test("a large body or a batch counts as many requests", () => {
  const { book } = start();
  book("quiet");
  expect(book("large", 3, weightOf(2 ** 21))).toEqual([0, 0, 580]);
  expect(book("batches", 12, weightOf(4000, 20)).at(-1)).toBe(200);
});
