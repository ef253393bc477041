import { Readable } from "node:stream";
import { exportBackup, importBackup, openVault, refreshGrant, rotateKey } from "@belay/core";
import { allTables, migrate, slackTokens, workspaces } from "@belay/db";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { announceImport } from "../../../../apps/gateway/src/assemble/replicas.ts";
import { sealedValues } from "../../../../packages/core/src/app/backup/rotate-key.ts";
import { MIGRATIONS, startBelay, testDatabase, until } from "../../../support/index.ts";
import { nextVersion } from "../../../support/next-version.ts";

const [OLD, NEW] = ["o".repeat(32), "n".repeat(32)];
let belay;
let acme;
let ben;
beforeAll(async () => {
  belay = await startBelay({ secretKeys: [OLD] });
  acme = await belay.addWorkspace({ rotation: true, feed: true });
  ben = await acme.connect(acme.people.ben);
  await acme.joinFeed(acme.people.ben);
  await ben.call("slack_post_message", { channel: "#eng", text: "walnut", as: "me" });
});
afterAll(() => belay.close());

async function backupLines() {
  let text = "";
  await exportBackup(belay.core.db, async (more) => {
    text += more;
  });
  return text.trimEnd().split("\n");
}

test("every table with a sealed column has the ID that rotation needs", () => {
  for (const { name, columns, sealed } of allTables())
    expect(sealed.length === 0 || columns.some((column) => column.name === "id" && column.primary), name).toBe(true);
});

test("a damaged backup changes nothing, and a whole one is taken up by a gateway that is serving", async () => {
  const lines = await backupLines();
  const other = await startBelay({ secretKeys: [OLD], url: belay.url, slackUrl: belay.slack.url });
  onTestFinished(other.close);
  const restore = (given) => importBackup(other.core.db, [OLD], Readable.from(given), MIGRATIONS);
  const lastRow = lines.findLastIndex((line) => line.startsWith('{"row"'));
  for (const [given, why] of [
    [[], /empty/],
    [["PK\u0003\u0004"], /not a backup/],
    [lines.slice(0, -1), /cut short/],
    [lines.toSpliced(lastRow, 1), /damaged/],
    [lines.with(lastRow, '{"row":{"id":null}}'), /damaged/],
    [lines.with(lastRow, '{"table":"pg_authid"}'), /damaged/],
    [[...lines, ...lines], /damaged/],
    [lines.with(0, '{"belay":"backup","migrations":["later"]}'), /another version/],
  ]) {
    await expect(restore(given)).rejects.toThrow(why);
    expect(await other.core.db.$count(workspaces)).toBe(0);
  }

  const { vault } = other.core;
  await restore(lines);
  await announceImport(other.core);
  await until(() => other.core.vault !== vault);
  const { accessToken } = await refreshGrant(other.core, { refreshToken: ben.refreshToken, clientId: "test-client" });
  const agent = await acme.client(accessToken, { via: other });
  expect((await agent.call("slack_read_messages", { channel: "#eng" })).text).toContain("walnut");
});

test("a later version takes today's backup, and migrates its rows", async () => {
  const later = await nextVersion([
    "alter table workspaces add motto text",
    "update workspaces set motto = upper(slug)",
  ]);
  const store = await testDatabase();
  const { db, query, close } = await store.open();
  onTestFinished(() => close().then(store.drop));
  await migrate(db, later);
  const lines = await backupLines();
  await expect(importBackup(db, [OLD], Readable.from(lines.slice(0, -1)), later)).rejects.toThrow(/cut short/);
  expect([...(await query("select motto from workspaces", []))]).toEqual([]);
  await importBackup(db, [OLD], Readable.from(lines), later);
  expect([...(await query("select motto from workspaces", []))]).toEqual([{ motto: acme.slug.toUpperCase() }]);
});

test("a rotation can be interrupted, undoes no write made meanwhile, and signs nobody out", async () => {
  await belay.restart({ secretKeys: [NEW, OLD] });
  const { db, vault } = belay.core;
  const stop = new AbortController();
  let meanwhile;
  // As the first token is being sealed again, its row changes, and then the rotation is stopped.
  async function seal(column, rowId, value) {
    if (column === slackTokens.accessToken) {
      meanwhile = await vault.seal(column, rowId, value);
      await belay.core.query("update slack_tokens set access_token_sealed = $1 where id = $2", [meanwhile, rowId]);
      stop.abort();
    }
    return vault.seal(column, rowId, value);
  }
  await expect(rotateKey({ ...belay.core, vault: { ...vault, seal } }, stop.signal)).rejects.toThrow(/aborted/);
  expect((await db.select().from(slackTokens)).map((row) => row.accessToken)).toContain(meanwhile);
  await expect(openVault(db, [NEW], Date.now)).rejects.toThrow(/is not the key/);

  const { resealed, total } = await rotateKey(belay.core);
  expect(resealed).toBeGreaterThan(0);
  expect(resealed).toBeLessThan(total);
  for await (const { keyId } of sealedValues(db)) expect(keyId).toBe(vault.keyId);

  await belay.restart({ secretKeys: [NEW] });
  const { accessToken } = await refreshGrant(belay.core, { refreshToken: ben.refreshToken, clientId: "test-client" });
  const agent = await acme.client(accessToken);
  expect((await agent.call("slack_read_messages", { channel: "#eng" })).text).toContain("walnut");
  expect(await acme.feedApp.verifyEvents()).toBe(true);
  await acme.leaveFeed(acme.people.ben);
  expect(belay.slack.tokens().filter(({ app }) => app === acme.feedApp)).toEqual([]);
});
