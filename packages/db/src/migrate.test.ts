import { afterAll, beforeAll, expect, test } from "vitest";
import { MIGRATIONS, testDatabase } from "../../../tests/support/database.ts";
import { nextVersion } from "../../../tests/support/next-version.ts";
import { jobs } from "./index.ts";
import { migrate } from "./migrate.ts";

let store;
let database;
beforeAll(async () => {
  store = await testDatabase();
  database = await store.open();
});
afterAll(async () => {
  await database.close();
  await store.drop();
});

test("both drivers give the same values", async () => {
  const job = { id: "a", kind: "k", subject: "", dueAt: 1_800_000_000_123 };
  await database.db.insert(jobs).values(job);
  for (let round = 0; round < 3; round++) {
    expect(await database.db.select().from(jobs)).toMatchObject([job]);
    const text = "select count(*) as n, max(due_at) as at, $1::jsonb as doc from jobs";
    const [row] = await database.query(text, ['{"a":[1]}']);
    expect(row).toEqual({ n: "1", at: "2027-01-15 08:00:00.123+00", doc: { a: [1] } });
  }
});

test("a migration that fails part of the way leaves nothing behind", async () => {
  await expect(migrate(database.db, await nextVersion(["create table half (a int)", "nonsense"]))).rejects.toThrow();
  await expect(database.query("select * from half", [])).rejects.toThrow(/does not exist/);
  await migrate(database.db, MIGRATIONS);
});

test("a newer database is refused, and the newer version still opens it", async () => {
  const newer = await nextVersion(["create table later (a int)", "insert into later values (7)"]);
  await migrate(database.db, newer);
  await expect(migrate(database.db, MIGRATIONS)).rejects.toThrow(/newer version of Belay/);
  await migrate(database.db, newer);
  expect([...(await database.query("select * from later", []))]).toEqual([{ a: 7 }]);
});
