import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE } from "@belay/core";
import type { FaultOptions } from "@belay/sandbox";
import type { Random } from "../../packages/sandbox/src/model/random.ts";
import { until } from "../support/index.ts";
import { isAccepted } from "../support/sign-in.ts";
import type { Cluster } from "./cluster.ts";
import type { Traffic } from "./traffic.ts";

const POST = "chat.postMessage";
const REFRESH = /^oauth\./;

const SLACK_FAULTS: Record<string, FaultOptions> = {
  "429 from Slack": { kind: "ratelimited", probability: 0.005 },
  "500 from Slack": { kind: "http", probability: 0.005 },
  "500 after storing a post": { kind: "http", method: POST, after: true, probability: 0.005 },
  hang: { kind: "hang", method: [POST, "conversations.history"], probability: 0.001 },
  "hang after storing a post": { kind: "hang", method: POST, after: true, probability: 0.001 },
  "drop after storing a post": { kind: "drop", method: POST, after: true, probability: 0.005 },
  "drop after renewing a token": { kind: "drop", method: REFRESH, after: true, probability: 0.01 },
};

export type FaultInjector = ReturnType<typeof prepareFaults>;

/** The faults, and the evidence that each affected traffic. */
export function prepareFaults(cluster: Cluster, traffic: Traffic, random: Random) {
  const { slack, database, proxy, replicas } = cluster;
  const injected: Record<string, { times: number; affected: number; by: string }> = {};
  const timings = { revoked: [], refused: [], recovered: [] } as Record<string, number[]>;
  const wrong = { unclear: [], unclean: [] } as Record<string, string[]>;

  function record(name: string, affected: number, by: string) {
    injected[name] ??= { times: 0, affected: 0, by };
    injected[name].times++;
    injected[name].affected += affected;
  }

  const timesHeard = (words: RegExp) =>
    traffic.operations.flatMap(({ responses }) => responses.filter((text) => words.test(text))).length;

  async function stopReplica(name: string, signal: NodeJS.Signals, replica = random.pick(replicas), machine = {}) {
    await until(() => proxy.inFlight(replica.port));
    record(name, proxy.inFlight(replica.port), "requests in flight");
    const { code } = await replica.stop(signal);
    if (signal === "SIGTERM" && code !== 0) wrong.unclean.push(`exit code ${code}`);
    await replica.start(machine);
  }

  async function restartDatabase(name: string, mode: "fast" | "immediate") {
    const { free } = random.pick(traffic.offices);
    const clients = await Promise.all(replicas.map(({ address }) => until(() => free[0].at(address))));
    // Listing tickets needs the database and nothing of Slack.
    const probe = (client) => client.call("slack_wait").catch((error) => ({ isError: true, text: String(error) }));
    const refusals = () => timesHeard(/database/);
    const before = refusals();
    await database.stop(mode);
    for (const client of clients) {
      const start = performance.now();
      const { isError, text } = await probe(client);
      timings.refused.push(performance.now() - start);
      if (!isError || !/database/.test(text)) wrong.unclear.push(text);
    }
    await sleep(random.between(500, 2000));
    await database.start();
    const start = performance.now();
    await Promise.all(clients.map((client) => until(async () => !(await probe(client)).isError)));
    timings.recovered.push(performance.now() - start);
    record(name, refusals() - before, "calls refused");
  }

  async function expireTokens() {
    const since = Date.now();
    slack.expireTokens();
    const refused = () => slack.calls.log.filter(({ at, error }) => at >= since && error === "token_expired").length;
    await sleep(1000);
    record("every Slack token expires", await until(refused), "calls refused in the next second");
  }

  /** Signs in anew, and revokes. The time is that of the last request which either replica still let in. */
  async function revoke() {
    const { team } = random.pick(traffic.offices);
    const { access_token: token } = (await until(() => team.connect(team.people.ana), 120_000)).tokens;
    const urls = replicas.map(({ address }) => team.mcpUrl.replace(cluster.url, address));
    for (const url of urls) await until(() => isAccepted(url, token));
    await until(async () => (await team.oauth.revoke(token)).status === 200);
    const start = performance.now();
    async function lastAccepted(url: string) {
      for (let last = 0; ; await sleep(10)) {
        const asked = performance.now() - start;
        if (asked > 5000 || !(await isAccepted(url, token).catch(() => true))) return last;
        last = asked;
      }
    }
    timings.revoked.push(Math.max(...(await Promise.all(urls.map(lastAccepted)))));
    record("a sign-in, then its revocation", urls.length, "replicas that knew it");
  }

  /** The disk stays full until calls have been refused and a replica has said that it is not ready. */
  async function fillDisk() {
    const before = timesHeard(/database/);
    const statuses = () => Promise.all(replicas.map(async ({ address }) => (await fetch(`${address}/readyz`)).text()));
    await cluster.disk.fill();
    await until(async () => (await statuses()).join().includes("disk full")).catch(() =>
      wrong.unclear.push("ready, though the disk was full"),
    );
    await sleep(500);
    await cluster.disk.free();
    await until(async () => (await statuses()).every((status) => status.includes('"ok"')));
    record("PostgreSQL's disk is full", timesHeard(/database/) - before, "calls refused");
  }

  /** A replica is killed, and for a while comes back with a fast clock and behind a transaction pooler. */
  async function moveReplica() {
    const replica = random.pick(replicas);
    await stopReplica("kill -9", "SIGKILL", replica, { aheadMs: 7 * MINUTE, pooled: Boolean(cluster.pooler) });
    const [sends, repeats] = [traffic.sends(), timesHeard(/A repeat of/)];
    await revoke();
    await until(() => traffic.sends() > sends + 40 && timesHeard(/A repeat of/) > repeats, 300_000);
    record("a clock is seven minutes fast", timesHeard(/A repeat of/) - repeats, "repeats meanwhile");
    if (cluster.pooler) record("a transaction pooler drops notices", traffic.sends() - sends, "sends meanwhile");
    await stopReplica("kill -9", "SIGKILL", replica);
  }

  /** Slack may not retry an event for which no socket was open, so only a fill can find what happens meanwhile. */
  async function dropSockets() {
    const { team } = random.pick(traffic.offices.filter((office) => office.team.feedApp?.socketMode));
    const { feedApp } = team;
    const lost = () =>
      slack.events.log.filter(({ appId, reason }) => appId === feedApp.id && reason === "connection_failed");
    await feedApp.connected(replicas.length);
    const before = new Set(lost());
    feedApp.disconnect();
    for (let n = 0; n < 20; n++) traffic.chatter.act(team);
    await feedApp.connected(replicas.length);
    record("a feed's sockets close", lost().filter((one) => !before.has(one)).length, "events lost");
  }

  const blows = [
    dropSockets,
    moveReplica,
    ...(cluster.disk ? [fillDisk] : []),
    () => restartDatabase("PostgreSQL crashes", "immediate"),
    () => restartDatabase("PostgreSQL restarts", "fast"),
    expireTokens,
    revoke,
  ];

  return {
    injected,
    timings,
    wrong,
    stopReplica,
    restartDatabase,
    revoke,
    /** Injects every fault once a round, in a seeded order, and spreads the rounds over the sends. */
    async inject(rounds: number, sends: number) {
      const faults = Object.entries(SLACK_FAULTS).map(([name, options]) => {
        // Each fault is certain to fire once, so that the shortest run has them all.
        const both = [{ ...options, probability: undefined }, options];
        return { name, added: both.map((each) => slack.faults.add(each)) };
      });
      // Slack takes a moment to answer a post, and a replica can die in it.
      slack.faults.add({ kind: "delay", method: POST, after: true, ms: 30, probability: 1 });
      const deck = Array.from({ length: rounds }, () =>
        blows.map((blow) => ({ blow, place: random.next() })).sort((a, b) => a.place - b.place),
      ).flat();
      for (const [at, { blow }] of deck.entries()) {
        await until(() => traffic.sends() >= (sends * (at + 1)) / (deck.length + 2), 300_000);
        await blow();
      }
      await until(() => traffic.sends() >= sends, 300_000);
      // Last, since a drain waits for the writes that Slack is hanging, and no other fault should wait for that.
      const draining = stopReplica("SIGTERM", "SIGTERM");
      await until(() => injected.SIGTERM);
      slack.faults.clear();
      for (const { name, added } of faults) {
        const hits = added[0].hits + added[1].hits;
        injected[name] = { times: hits, affected: hits, by: "" };
      }
      return { draining };
    },
  };
}
