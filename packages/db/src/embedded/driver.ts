import type { Socket } from "node:net";
import { join } from "node:path";
import { PGlite, types } from "@electric-sql/pglite";
import { drizzle } from "drizzle-orm/pglite";
import { localBus } from "../local-bus.ts";
import { migrate } from "../migrate.ts";
import type { Database } from "../types.ts";
import { openDurable } from "./durable.ts";
import { holdFolder } from "./folder-lock.ts";

/** PGlite has no background processes: left alone, its log and its dead rows would grow until it is closed. */
const UPKEEP = [
  { statement: "checkpoint", everyMs: 60_000 },
  { statement: "vacuum (analyze)", everyMs: 3_600_000 },
];

/** So that `query` gives these as text, as the other driver does. */
const AS_TEXT = { parsers: { [types.INT8]: String, [types.TIMESTAMPTZ]: String } };

type Options = { migrations: string } & (
  | { folder: string /** Takes each connection to the folder's socket. */; onCaller?: (socket: Socket) => void }
  | { /** With no folder it lives in memory: empty, or loaded from this tarball. */ dump?: Blob }
);

export async function open(options: Options): Promise<Database> {
  const inFolder = "folder" in options;
  const release = inFolder ? await holdFolder(options.folder, options.onCaller ?? ((s) => s.destroy())) : undefined;
  const timers: NodeJS.Timeout[] = [];
  let client: PGlite | undefined;

  async function close() {
    timers.forEach(clearInterval);
    await client?.close();
    await release?.();
  }

  try {
    const pglite = await (inFolder
      ? openDurable(join(options.folder, "database"))
      : PGlite.create({ loadDataDir: options.dump }));
    client = pglite;
    const db = drizzle(pglite);
    await migrate(db, options.migrations);
    for (const { statement, everyMs } of UPKEEP) {
      // What stops these stops every other query too, and is reported there.
      timers.push(setInterval(() => pglite.exec(statement).catch(() => {}), everyMs).unref());
    }
    return {
      kind: "embedded",
      db,
      bus: localBus(),
      query: async <Row>(text: string, parameters: string[]) =>
        (await pglite.query<Row>(text, parameters, AS_TEXT)).rows,
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
