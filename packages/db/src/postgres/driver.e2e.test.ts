import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setImmediate } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { MIGRATIONS } from "../../../../tests/support/database.ts";
import { hasPooler, startPooler } from "../../../../tests/support/pooler.ts";
import { createDatabase, hasPostgres, startPostgres } from "../../../../tests/support/postgres.ts";
import { freePort, until } from "../../../../tests/support/waiting.ts";
import { databaseIsDown, jobs, openPostgres } from "../index.ts";

describe.skipIf(!hasPostgres())("PostgreSQL", () => {
  let server;
  beforeAll(async () => {
    server = await startPostgres({ durable: false });
  });
  afterAll(() => server.close());

  async function replica(url, { directUrl } = {}) {
    const database = await openPostgres({ url, directUrl, migrations: MIGRATIONS });
    onTestFinished(database.close);
    const seen = { heard: [], gaps: 0 };
    database.bus.subscribe("topic", (payload) => seen.heard.push(payload));
    database.bus.onGap(() => seen.gaps++);
    return { ...database, seen };
  }

  test("four replicas that start together migrate once, and each hears a notice once", async () => {
    const { url } = await createDatabase(server.url);
    const all = await Promise.all([url, url, url, url].map(replica));
    await until(() => all.every(({ bus }) => bus.up));
    const sent = all[0].bus.publish("topic", "first");
    expect(all[0].seen.heard).toEqual(["first"]);
    await sent;
    await all[1].bus.publish("topic", "last");
    await until(() => all.every(({ seen }) => seen.heard.includes("last")));
    for (const { seen } of all) expect(seen.heard.toSorted()).toEqual(["first", "last"]);
  });

  test("notices that are published together all arrive, in order, even as their sender closes", async () => {
    const { url } = await createDatabase(server.url);
    const [sender, other] = await Promise.all([url, url].map(replica));
    await until(() => sender.bus.up && other.bus.up);
    await sender.bus.publish("another topic", "");
    const payloads = Array.from({ length: 2000 }, (_, n) => `"${n}" \\ é`);
    for (const payload of payloads) void sender.bus.publish("topic", payload);
    await sender.close();
    await until(() => other.seen.heard.length === payloads.length);
    expect(other.seen.heard).toEqual(payloads);
  });

  test("a notice that cannot be sent makes the others drop their caches", async () => {
    const { url } = await createDatabase(server.url);
    const [sender, other] = await Promise.all([url, url].map(replica));
    await until(() => other.bus.up);
    other.seen.gaps = 0;
    await sender.bus.publish("topic", "x".repeat(9000));
    await until(() => other.seen.gaps > 0);
    expect(other.seen.heard).toEqual([]);
  });

  test("while the server is down queries fail as such, and all comes back by itself", async () => {
    const { url } = await createDatabase(server.url);
    const [one, two] = await Promise.all([url, url].map(replica));
    await server.stop("immediate");
    await until(() => !two.bus.up && two.seen.gaps > 0);
    await expect(one.db.select().from(jobs)).rejects.toSatisfy(databaseIsDown);
    await expect(one.db.transaction(async () => {})).rejects.toSatisfy(databaseIsDown);
    await expect(one.query("select $1::text", ["x"])).rejects.toSatisfy(databaseIsDown);
    await one.bus.publish("topic", "lost");
    await server.start();
    await until(() => one.bus.up && two.bus.up);
    await one.bus.publish("topic", "back");
    await until(() => two.seen.heard.includes("back"));
    await expect(one.query("select nothing", [])).rejects.not.toSatisfy(databaseIsDown);
  });

  test("a network that goes silent takes the bus down, and then queries no longer wait", async () => {
    let silent = false;
    const relay = createServer((near) => {
      const far = connect(server.port, "127.0.0.1");
      for (const [from, to] of [
        [near, far],
        [far, near],
      ]) {
        from.on("data", (bytes) => silent || to.write(bytes));
        from.on("close", () => to.destroy()).on("error", () => {});
      }
    }).listen(0, "127.0.0.1");
    await once(relay, "listening");
    onTestFinished(() => void relay.close());
    const one = await replica(server.url.replace(server.port, relay.address().port));
    await one.db.insert(jobs).values({ id: "a", kind: "k", subject: "", dueAt: 1_800_000_000_123, version: 3 });
    const before = await one.db.select().from(jobs);
    silent = true;
    const alreadySent = one.query("select 1", []).catch((error) => error.code);
    await until(() => !one.bus.up && one.seen.gaps > 0);
    const atOnce = (work) => Promise.race([work.then(undefined, databaseIsDown), setImmediate(false)]);
    await until(() => atOnce(one.query("select 1", [])));
    expect(await atOnce(one.db.select().from(jobs))).toBe(true);
    expect(await atOnce(one.db.transaction(async () => {}))).toBe(true);
    expect(await alreadySent).toBe("CONNECTION_DESTROYED");
    silent = false;
    await until(() => one.bus.up);
    expect(await one.db.select().from(jobs)).toEqual(before);
    expect([...(await one.query("select $1::jsonb as doc", ["[1]"]))]).toEqual([{ doc: [1] }]);
  });

  describe.skipIf(!hasPooler())("behind PgBouncer", () => {
    async function pooled(mode) {
      const [{ url }, pooler] = await Promise.all([createDatabase(server.url), startPooler(server.port, mode)]);
      onTestFinished(pooler.close);
      return { pooler, directUrl: url, url: pooler.through(url) };
    }

    test("in transaction mode every kind of query works, and notices arrive only by the direct way", async () => {
      const { url, directUrl } = await pooled("transaction");
      const [deaf, hearing] = await Promise.all([replica(url), replica(url, { directUrl })]);
      await until(() => hearing.bus.up);
      const ids = Array.from({ length: 200 }, (_, n) => String(n));
      async function work(id) {
        const { db, query, bus } = id % 2 ? deaf : hearing;
        await db.transaction((tx) => tx.insert(jobs).values({ id, kind: "k", subject: "", dueAt: 0 }));
        expect([...(await query("select id from jobs where id = $1", [id]))]).toEqual([{ id }]);
        await bus.publish("topic", id);
      }
      await Promise.all(ids.slice(0, 180).map(work));
      for (const id of ids.slice(180)) await work(id);
      await until(() => hearing.seen.heard.length === ids.length, 10_000);
      expect(deaf.bus.up).toBe(false);
    });

    test("a pooler that is put into transaction mode takes the bus down", async () => {
      const { url, pooler } = await pooled("session");
      const one = await replica(url);
      await until(() => one.bus.up);
      one.seen.gaps = 0;
      await pooler.setMode("transaction");
      await until(() => !one.bus.up && one.seen.gaps > 0, 15_000);
    });
  });

  test("a server that is not there is named, without the password", async () => {
    const opening = openPostgres({ url: `postgres://a:hunter2@127.0.0.1:${await freePort()}`, migrations: MIGRATIONS });
    await expect(opening).rejects.toThrow(/ECONNREFUSED.*DATABASE_URL/);
    await expect(opening).rejects.not.toThrow(/hunter2/);
  });
});
