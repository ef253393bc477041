// Vitest runs this before each file.
import { beforeEach } from "vitest";
import { current } from "./running-test.ts";

beforeEach(({ onTestFinished }) => {
  const test = { over: false };
  current.test = test;
  onTestFinished(() => {
    test.over = true;
    current.test = undefined;
  });
});
