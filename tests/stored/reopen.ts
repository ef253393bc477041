import { once } from "node:events";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { importBackup } from "@belay/core";
import { openEmbedded, openPostgres } from "@belay/db";
import { PGlite } from "@electric-sql/pglite";
import postgres from "postgres";
import { createDatabase, MIGRATIONS, testDatabase } from "../support/index.ts";
import { SECRET_KEY } from "./fixture.ts";

/** As `belay import` does. */
export async function fromBackup({ backup }) {
  const store = await testDatabase();
  const database = await store.open();
  await importBackup(database.db, [SECRET_KEY], Readable.from(backup.split("\n")), MIGRATIONS);
  return { database, drop: () => database.close().then(store.drop) };
}

/** A database as the old version left it, opened as a start opens it: with the migrations that it lacks. */
export async function fromDatabase({ dump }) {
  if (process.env.TEST_DATABASE_URL) {
    const { url, drop } = await createDatabase(process.env.TEST_DATABASE_URL);
    const sql = postgres(url, { max: 1 });
    await sql.unsafe(dump).finally(() => sql.end());
    const database = await openPostgres({ url, migrations: MIGRATIONS });
    return { database, drop: () => database.close().then(drop) };
  }
  const old = await PGlite.create();
  await old.exec(dump);
  const files = await old.dumpDataDir("none").finally(() => old.close());
  const database = await openEmbedded({ dump: files, migrations: MIGRATIONS });
  return { database, drop: database.close };
}

/** The Slack that the data was made against is gone. This lets a new sandbox answer to the old IDs and tokens. */
export async function startOldSlack(sandboxUrl: string, then: Record<string, string>, now: Record<string, string>) {
  const translate = (said: string, from, to) =>
    Object.keys(then).reduce((result, name) => result.replaceAll(from[name], to[name]), said);
  const server = createServer(async (request, response) => {
    const headers = ["authorization", "content-type"].flatMap((name) =>
      request.headers[name] ? [[name, translate(String(request.headers[name]), then, now)]] : [],
    );
    const body = translate(await text(request), then, now);
    const answer = await fetch(sandboxUrl + request.url, { method: "POST", headers, body }).catch(() => undefined);
    if (!answer) return response.destroy();
    response.writeHead(answer.status, { "content-type": "application/json" });
    response.end(translate(await answer.text(), now, then));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}
