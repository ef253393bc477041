import { migrate } from "@belay/db";
import { sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { testDatabase, until } from "../support/index.ts";
import { nextVersion } from "../support/next-version.ts";

test.runIf(process.env.TEST_DATABASE_URL)("a migration gives way to a replica that is still serving", async () => {
  const store = await testDatabase();
  const { db, query, close } = await store.open();
  onTestFinished(() => close().then(store.drop));
  const next = await nextVersion(["alter table ledger add motto text", "alter table receipts add motto text"]);
  const waiting = "select 1 from pg_locks where not granted and relation = 'receipts'::regclass";

  let migrating;
  // It takes the tables in the other order.
  await db.transaction(async (tx) => {
    await tx.execute(sql`delete from receipts`);
    migrating = migrate(db, next).catch((error) => error);
    await until(async () => (await query(waiting, [])).length > 0);
    await tx.execute(sql`delete from ledger`);
  });
  expect(await migrating).toBeUndefined();
  expect(await query("select ledger.motto, receipts.motto from ledger, receipts", [])).toHaveLength(0);
});
