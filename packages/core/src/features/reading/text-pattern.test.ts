import { expect, test } from "vitest";
import { patternOf } from "./text-pattern.ts";

test.each([
  ["Disk on db-3 is at 91%", "disk on db-12 is at 7.5%"],
  ["Took 95ms on web1", "Took 12,000ms on web12"],
  ["Took 1h 5m, at -3 degrees", "Took 40s, at 4 degrees"],
  ["Deployed 3fa9c1e", "Deployed abcdef1"],
  ["Job 123e4567-e89b-12d3-a456-426614174000 failed", "Job aaaaaaaa-bbbb-4ccc-face-eeeeeeeeeeee failed"],
  ["Pod api-7d9f8b6c5d-xkzpq died", "Pod api-5c6b7d8f9-2x7kp died"],
  ["[Build 1](https://ci.example/a?x=y) failed", "[Build 2](https://ci.example/other) failed"],
  ["From 10.0.0.1 at 2027-01-02T09:00:00Z", "From 192.168.10.20 at 2027-11-12T19:30:00Z"],
  ["ディスク使用率９１％", "ディスク使用率5%"],
])("%s is like %s", (one, other) => expect(patternOf(one)).toBe(patternOf(other)));

test.each([
  ["S3 is down", "EC2 is down"],
  ["Build 1 passed", "Build 1 failed"],
  ["Pod api-7d9f8b6c5d-xkzpq died", "Pod web-7d9f8b6c5d-xkzpq died"],
  ["ディスク使用率91%", "メモリ使用率91%"],
])("%s is unlike %s", (one, other) => expect(patternOf(one)).not.toBe(patternOf(other)));
