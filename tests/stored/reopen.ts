import { once } from "node:events";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { importBackup } from "@belay/core";
import { MIGRATIONS, testDatabase } from "../support/index.ts";
import { SECRET_KEY } from "./fixture.ts";

async function opened(store) {
  const database = await store.open();
  return { database, drop: () => database.close().then(store.drop) };
}

/** As `belay import` does. */
export async function fromBackup({ backup }) {
  const made = await opened(await testDatabase());
  await importBackup(made.database.db, [SECRET_KEY], Readable.from(backup.split("\n")), MIGRATIONS);
  return made;
}

/** A database as the old version left it, opened as a start opens it: with the migrations that it lacks. */
export const fromDatabase = async ({ dump }) => opened(await testDatabase(undefined, dump));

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
