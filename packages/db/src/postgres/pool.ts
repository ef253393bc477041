import { drizzle } from "drizzle-orm/postgres-js";
import postgres from "postgres";

const STARTS_A_QUERY: (string | symbol)[] = ["unsafe", "begin", "notify"];
/** A pooler may give each transaction another session, which lacks our statements and may be taken away mid-pipeline. */
const BEHIND_A_POOLER = { prepare: false, max_pipeline: 1 };

/**
 * A pool that does not wait on a silent server. One that refuses connections fails a query at once by itself, but
 * after a failover or a lost route each open connection would hold its queries until they timed out.
 */
export function guardedPool(url: string, options: object) {
  let pooled = true;
  // Drizzle sets a client's parsers for times and JSON as it takes it.
  const connect = () => drizzle(postgres(url, { ...options, ...(pooled && BEHIND_A_POOLER) })).$client;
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
    /** It takes itself to be behind a transaction pooler until it is told otherwise. */
    setPooled(now: boolean) {
      if (now === pooled) return;
      pooled = now;
      void pool.end({ timeout: 30 });
      pool = connect();
    },
    end: () => pool.end({ timeout: 2 }),
  };
}
