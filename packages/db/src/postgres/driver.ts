import { drizzle } from "drizzle-orm/postgres-js";
import postgres from "postgres";
import { DatabaseProblem } from "../faults.ts";
import { migrate } from "../migrate.ts";
import type { Database } from "../types.ts";
import { postgresBus } from "./bus.ts";

/** Times are in seconds. The driver's own wait half a minute to connect, and back off for as long again. */
const OPTIONS = {
  connect_timeout: 3,
  cancel_timeout: 2,
  backoff: () => 0.1,
  onnotice: () => {},
  connection: { application_name: "belay", TimeZone: "UTC", DateStyle: "ISO" },
};
const QUERY_TIMEOUT = 20;

interface Options {
  url: string;
  migrations: string;
  /** For a command, whose queries may take as long as they need. */
  patient?: boolean;
}

export async function open({ url, migrations, patient }: Options): Promise<Database> {
  await migrateAlone(url, migrations);
  const pool = postgres(url, { ...OPTIONS, query_timeout: patient ? 0 : QUERY_TIMEOUT });
  const { bus, silent, close } = await postgresBus(url, OPTIONS, pool);

  // A server that refuses connections fails a query at once. One that has gone silent would hold each for its timeout.
  const client = new Proxy(pool, {
    get(target, name) {
      if (!silent() || (name !== "unsafe" && name !== "begin")) return Reflect.get(target, name);
      const fault = Promise.reject(Object.assign(new Error("PostgreSQL is silent"), { code: "CONNECT_TIMEOUT" }));
      return () => Object.assign(fault, { values: () => fault });
    },
  });

  return {
    kind: "postgres",
    db: drizzle(client),
    bus,
    query: async <Row>(text: string, parameters: string[]) =>
      client.unsafe<Row[] & object[]>(text, parameters, { prepare: true }),
    async close() {
      await Promise.all([close(), pool.end({ timeout: 2 })]);
    },
  };
}

/** On a connection with no time limit, since it may wait for another replica's migration. */
async function migrateAlone(url: string, migrations: string): Promise<void> {
  const client = postgres(url, { ...OPTIONS, max: 1 });
  try {
    await migrate(drizzle(client), migrations);
  } catch (error) {
    if (error instanceof DatabaseProblem || !(error instanceof Error)) throw error;
    // No query so far has had a secret among its parameters, so the server's own words are safe to show.
    const { message, code } = (error.cause ?? error) as NodeJS.ErrnoException;
    throw new DatabaseProblem(`PostgreSQL cannot be used: ${message || code}. Check the server and DATABASE_URL.`);
  } finally {
    await client.end({ timeout: 0 });
  }
}
