import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { openEmbedded } from "@belay/db";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../../../gateway/cli/site.ts";
import { MIGRATIONS, startBelay } from "../../../support/index.ts";
import { feedScene } from "./scene.ts";

test("the data folder has the IDs of what the feed heard, and none of its text", async () => {
  const folder = await scratch();
  const belay = await startBelay({ waits: "skipped" });
  onTestFinished(belay.close);
  const database = await openEmbedded({ folder, migrations: MIGRATIONS });
  await belay.restart({ database });
  const { ana, ben, cy, eng, dm, me, catchUp } = await feedScene(belay);
  const mention = ana.post(eng, `${me} zebrafish`);
  ana.edit(mention, `${me} zebrafish again`);
  ben.reply(mention, "zebrafish");
  for (let n = 0; n < 12; n++) cy.post(dm, "zebrafish");
  expect(await catchUp()).toMatch(/zebrafish.*More:/s);
  await belay.stop();
  await database.close();

  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const found = { id: false, text: false };
  for (const { parentPath, name } of entries.filter((entry) => entry.isFile())) {
    const bytes = await readFile(join(parentPath, name));
    found.id ||= bytes.includes(mention.ts);
    found.text ||= bytes.includes("zebrafish");
  }
  expect(found).toEqual({ id: true, text: false });
}, 120_000);
