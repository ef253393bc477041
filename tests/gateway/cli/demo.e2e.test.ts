import { readdir } from "node:fs/promises";
import { expect, test } from "vitest";
import { tryDemo } from "../../support/demo.ts";
import { belayCommand, freePort } from "../../support/index.ts";
import { scratch } from "./site.ts";

test("the demo does the main job, and touches no real data whatever the settings say", async () => {
  const folder = await scratch();
  const nowhere = `127.0.0.1:${await freePort()}`;
  const env = { BELAY_DATA_DIR: folder, DATABASE_URL: `postgres://${nowhere}`, BELAY_SLACK_URL: `http://${nowhere}` };
  await tryDemo(await belayCommand(), folder, env);
  expect(await readdir(folder)).toEqual([]);
}, 180_000);
