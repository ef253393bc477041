import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { queueEvent } from "./queue.ts";

test("another workspace's event does not wait for a burst, whose own events start in order, a few in each turn", async () => {
  const [core, started] = [{}, []];
  const queue = (workspace, name) => queueEvent(core, workspace, async () => started.push(name));
  const numbers = Array.from({ length: 1000 }, (_, n) => n);
  const burst = Promise.all(numbers.map((n) => queue("loud", n)));
  await nextTurn();
  expect(await queue("quiet", "quiet")).toBeLessThan(30);
  await burst;
  expect(started.filter((name) => name !== "quiet")).toEqual(numbers);
});

test("events that hang hold up only their own workspace, and those that fail give up their places", async () => {
  const core = {};
  const failures = [];
  const hang = () => queueEvent(core, "loud", () => new Promise((_, reject) => failures.push(reject))).catch(String);
  const hanging = Array.from({ length: 500 }, hang);
  let started = false;
  const next = queueEvent(core, "loud", async () => (started = true));
  for (let n = 0; n < 200; n++) await queueEvent(core, "quiet", async () => {});
  expect([failures.length, started]).toEqual([500, false]);
  failures[0]("refused");
  expect(await Promise.all([hanging[0], next])).toEqual(["refused", true]);
});
