import { Mutex, type PGlite, parse, protocol, type QueryOptions, TransactionAbortedError } from "@electric-sql/pglite";

const { serialize } = protocol;
const RUN = Buffer.concat([serialize.execute({}), serialize.sync()]);
/** A run this slow may have used a plan that was made while its tables were empty. */
const SLOW_MS = 25;

/**
 * PGlite's `query`, `transaction` and `exec`, with each text prepared only once. PGlite itself parses and plans each
 * query anew, in six exchanges with PostgreSQL, which would take a third of the tests' time. It still encodes the values
 * and decodes the rows.
 */
export function withPreparedStatements(pglite: PGlite) {
  const statements = new Map<string, { name: string; description; types: number[] }>();
  // The engine has one connection: a query has it until it is answered, and a transaction until it ends.
  const [exchanges, connection] = [new Mutex(), new Mutex()];
  let named = 0;
  const send = (...messages: Uint8Array[]) => pglite.execProtocolStream(Buffer.concat(messages), { syncToFs: false });

  async function prepare(text: string) {
    const name = `s${named++}`;
    const asked = [serialize.parse({ name, text }), serialize.describe({ type: "S", name }), serialize.sync()];
    const description = await send(...asked);
    const statement = { name, description, types: parse.parseDescribeStatementResults(description) };
    statements.set(text, statement);
    return statement;
  }

  const run = (text: string, params: unknown[] = [], options?: QueryOptions) =>
    exchanges.runExclusive(async () => {
      try {
        const { name, description, types } = statements.get(text) ?? (await prepare(text));
        const encoderOf = (type: number) => options?.serializers?.[type] ?? pglite.serializers[type] ?? String;
        const values = params.map((value, at) => (value == null ? null : encoderOf(types[at])(value)));
        const began = performance.now();
        const answer = await send(serialize.bind({ statement: name, values }), RUN);
        if (performance.now() - began > SLOW_MS) statements.delete(text);
        // A change to the schema can change the columns that any statement gives.
        if (/^\s*(alter|drop)\b/i.test(text)) statements.clear();
        return parse.parseResults([...description, ...answer], pglite.parsers, options)[0];
      } catch (error) {
        throw Object.assign(error, { query: text, params });
      }
    });

  async function transaction(work) {
    let open = true;
    const query: typeof run = (...query) => (open ? run(...query) : Promise.reject(new Error("Transaction is closed")));
    await run("begin");
    try {
      const result = await work({ query });
      open = false;
      if ((await run("commit")).command === "ROLLBACK") throw new TransactionAbortedError();
      return result;
    } catch (error) {
      const unfinished = open;
      open = false;
      if (unfinished) await run("rollback");
      throw error;
    }
  }

  return {
    query: (...query: Parameters<typeof run>) => connection.runExclusive(() => run(...query)),
    transaction: (work) => connection.runExclusive(() => transaction(work)),
    exec: (text: string) => connection.runExclusive(() => pglite.exec(text)),
    /** Resets the session, and with it the prepared statements. */
    async discard() {
      await connection.runExclusive(() => pglite.exec("discard all").then(() => statements.clear()));
    },
  };
}
