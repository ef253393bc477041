import { drizzle } from "drizzle-orm/postgres-js";
import postgres from "postgres";

const STARTS_A_QUERY: (string | symbol)[] = ["unsafe", "begin", "notify"];

/**
 * A pool that does not wait on a silent server. One that refuses connections fails a query at once by itself, but
 * after a failover or a lost route each open connection would hold its queries until they timed out.
 */
export function guardedPool(url: string, options: object) {
  // Drizzle sets a client's parsers for times and JSON as it takes it.
  const connect = () => drizzle(postgres(url, options)).$client;
  let pool = connect();
  let silent = false;

  function refuse() {
    const fault = Promise.reject(Object.assign(new Error("PostgreSQL is silent"), { code: "CONNECT_TIMEOUT" }));
    return Object.assign(fault, { values: () => fault });
  }

  return {
    client: new Proxy(pool, {
      get: (_, name) => (silent && STARTS_A_QUERY.includes(name) ? refuse : Reflect.get(pool, name)),
    }),
    setSilent(now: boolean) {
      if (now && !silent) {
        void pool.end({ timeout: 0 });
        pool = connect();
      }
      silent = now;
    },
    end: () => pool.end({ timeout: 2 }),
  };
}
