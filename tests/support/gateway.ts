import { type SandboxOptions, startSandbox } from "@belay/sandbox";
import { pino } from "pino";
import { assembleGateway } from "../../apps/gateway/src/assemble/gateway.ts";
import { listen } from "../../apps/gateway/src/http/listen.ts";
import { testDatabase } from "./database.ts";
import { seedBusyWorkspace, seedWorkspace, type WorkspaceOptions } from "./workspace.ts";

type Parts = Parameters<typeof assembleGateway>[0];

export interface BelayOptions extends Partial<Omit<Parts, "database" | "listener" | "now">> {
  /** The sandbox's. Its rate limits are off unless they are turned on here. */
  switches?: SandboxOptions["switches"];
  /** A PostgreSQL server to make the database on, in place of `TEST_DATABASE_URL`. */
  databaseServer?: string;
}

export type Belay = Awaited<ReturnType<typeof startBelay>>;

const NO_INTERNET = { resolve: async () => [], get: () => Promise.reject(new Error("Tests dial no other host")) };

/** A sandbox, and a real gateway on a loopback port with a database of its own. Both run on one clock. */
export async function startBelay({ switches, databaseServer, ...options }: BelayOptions = {}) {
  let ahead = 0;
  const now = () => Date.now() + ahead;
  const logs: Record<string, unknown>[] = [];
  const log = pino({ level: "debug" }, { write: (line) => logs.push(JSON.parse(line)) });
  const [slack, store] = await Promise.all([
    startSandbox({ now, switches: { rateLimits: false, ...switches } }),
    testDatabase(databaseServer),
  ]);
  const running = new Set<{ settle(): Promise<void>; stop(): Promise<void> }>();
  let url = options.url;

  async function start(port: number, changes: Partial<Parts> = {}) {
    const [listener, database] = await Promise.all([listen("127.0.0.1", port), store.open()]);
    const address = `http://127.0.0.1:${listener.port}`;
    url ??= address;
    const gateway = await assembleGateway({
      ...{ secretKeys: ["a key that only tests use, of 32+"], signup: "invite", proxies: 0, callsPerMinute: 100_000 },
      ...{ slackUrl: slack.url, slackMcpUrl: slack.mcpUrl, internet: NO_INTERNET, log, now, url, listener, database },
      ...options,
      ...changes,
    }).catch(async (error) => {
      await Promise.all([listener.close(0), database.close()]);
      throw error;
    });
    const replica = {
      core: gateway.core,
      /** Where it listens. For the first replica that is also its `BELAY_URL`, unless one was given. */
      address,
      port: listener.port,
      settle: gateway.settle,
      async stop() {
        if (!running.delete(replica)) return;
        await gateway.stop();
        await database.close();
      },
    };
    running.add(replica);
    return replica;
  }

  let first = await start(0);

  /** Lets the sandbox's events arrive and the jobs that are due run, and then whatever those set off. */
  async function settle() {
    slack.tick();
    for (let round = 0; round < 2; round++) {
      await slack.events.idle();
      await Promise.all([...running].map((replica) => replica.settle()));
    }
  }

  const belay = {
    slack,
    url: first.core.url,
    address: first.address,
    /** Every replica's log, down to `debug`. */
    logs,
    now,
    settle,
    /** A new one after each restart. */
    get core() {
      return first.core;
    },
    /** The clock runs by itself too. */
    async advance(ms: number) {
      ahead += ms;
      await settle();
    },
    /** Another gateway, with its own Core and caches, on the same database and `BELAY_URL`. */
    replica: (changes?: Partial<Parts>) => start(0, changes),
    /** Drains the first replica, as SIGTERM does. */
    stop: () => first.stop(),
    async restart(changes?: Partial<Parts>) {
      await first.stop();
      first = await start(first.port, changes);
    },
    addWorkspace: (workspace?: WorkspaceOptions) => seedWorkspace(belay, workspace),
    addBusyWorkspace: (workspace?: Parameters<typeof seedBusyWorkspace>[1]) => seedBusyWorkspace(belay, workspace),
    async close() {
      slack.faults.clear();
      // The sandbox goes at the same time, so that a call which it is holding up ends too.
      await Promise.all([...[...running].map((replica) => replica.stop()), slack.close()]);
      await store.drop();
    },
  };
  return belay;
}
