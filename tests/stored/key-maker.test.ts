import { connections } from "@belay/db";
import { expect, test } from "vitest";
import { fixtures } from "./fixture.ts";
import { fromBackup, fromDatabase } from "./reopen.ts";

const fixture = fixtures().find(({ version }) => version === "0.1.0");
const rows = fixture.backup.split("\n").flatMap((line) => (line.startsWith('{"row"') ? JSON.parse(line).row : []));
const creation = rows.find(({ tool }) => tool === "key.create");
const memberId = rows.find(({ id }) => String(id).startsWith("mem_")).id;

/** The stored key is the operator's. This is the same data, had a member made it. */
const madeInConsole = {
  backup: fixture.backup.replace(new RegExp(`(${creation.id}.*"member_id": )null`), `$1"${memberId}"`),
  dump: `${fixture.dump}\nupdate public.ledger set member_id = '${memberId}' where id = '${creation.id}';`,
};

test.each([
  ["a backup", fromBackup, madeInConsole, memberId],
  ["a database", fromDatabase, madeInConsole, memberId],
  ["a backup with the operator's key", fromBackup, fixture, null],
])("in %s of 0.1.0, a key's maker is taken from the ledger", async (_, reopen, stored, makerId) => {
  const { database, drop } = await reopen(stored);
  const found = await database.db.select().from(connections).finally(drop);
  expect(found.filter(({ kind }) => kind === "key")).toMatchObject([{ makerId }]);
  expect(found.filter(({ kind }) => kind !== "key").map((grant) => grant.makerId)).toEqual([null]);
});
