import { tickets } from "@belay/db";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { testDatabase } from "../../../../../tests/support/database.ts";
import { openVault } from "./vault.ts";

const [OLD, NEW] = ["old", "new"].map((word) => word.repeat(12));
let store, database, vault;
const vaultOf = (keys, now = 0) => openVault(database.db, keys, () => now);
beforeAll(async () => {
  store = await testDatabase();
  database = await store.open();
  vault = await vaultOf([OLD]);
});
afterAll(async () => {
  await database.close();
  await store.drop();
});

test("any text comes back, and no two sealings are alike", async () => {
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: "binary" }), async (text) => {
      const sealed = await vault.seal(tickets.content, "a", text);
      expect(await vault.open(tickets.content, "a", sealed)).toBe(text);
      expect(await vault.seal(tickets.content, "a", text)).not.toBe(sealed);
    }),
    { seed: 1, numRuns: 50 },
  );
});

test("a value opens in no other row or column, even with its header rewritten, and not once it is changed", async () => {
  const sealed = await vault.seal(tickets.content, "a", "quince");
  await expect(vault.open(tickets.content, "b", sealed)).rejects.toThrow();
  await expect(vault.open(tickets.result, "a", sealed)).rejects.toThrow();
  const [header] = (await vault.seal(tickets.content, "b", "")).split(".");
  await expect(vault.open(tickets.content, "b", sealed.replace(/^[^.]+/, header))).rejects.toThrow();
  const changed = sealed.split(".").with(3, Buffer.from("medlar").toString("base64url")).join(".");
  await expect(vault.open(tickets.content, "a", changed)).rejects.toThrow();
});

test("a token serves one purpose, until it expires, and must say when that is", async () => {
  const token = await vault.sign("access", { sub: "a", exp: 60 });
  expect(await vault.verify("access", token)).toMatchObject({ sub: "a" });
  expect(await vault.verify("session", token)).toBeUndefined();
  expect(await (await vaultOf([OLD], 60_000)).verify("access", token)).toBeUndefined();
  expect(await vault.verify("access", await vault.sign("access", { sub: "a" }))).toBeUndefined();
  const none = Buffer.from(JSON.stringify({ alg: "none", kid: vault.keyId })).toString("base64url");
  expect(await vault.verify("access", `${none}.${token.split(".")[1]}.`)).toBeUndefined();
});

test("while rotating, the new key seals, the old still opens, and fingerprints stay the same", async () => {
  const rotating = await vaultOf([NEW, OLD]);
  expect(await rotating.open(tickets.content, "a", await vault.seal(tickets.content, "a", "quince"))).toBe("quince");
  await expect(vault.open(tickets.content, "a", await rotating.seal(tickets.content, "a", "x"))).rejects.toThrow();
  expect(rotating.fingerprint("a")).toBe(vault.fingerprint("a"));
  expect(vault.fingerprint("a")).not.toBe(vault.fingerprint("b"));
});

test("a wrong key is refused, and damages nothing", async () => {
  await expect(vaultOf([NEW])).rejects.toThrow("BELAY_SECRET_KEY is not the key");
  expect((await vaultOf([OLD])).fingerprint("a")).toBe(vault.fingerprint("a"));
});
