import { setTimeout as sleep } from "node:timers/promises";
import { Random } from "../../packages/sandbox/src/model/random.ts";
import {
  ask,
  callOtherWorkspace,
  type Operation,
  openChannel,
  read,
  renew,
  reuseKey,
  seekApproval,
  send,
  sendAgain,
  sendToTwo,
  sendWithKey,
} from "./calls.ts";
import { prepareChatter } from "./chatter.ts";
import { type Cluster, RETRY_SECONDS } from "./cluster.ts";
import { addTeam, type Team } from "./team.ts";
import { prepareWorkers } from "./workers.ts";

const LANES = 24;
/** An operation that takes longer, such as a call that Slack hangs, frees its concurrency slot and keeps running. */
const LANE_MS = 1000;
const UNDER_WAY = 600;
/** The workspaces take turns to have the feed by HTTP, by Socket Mode, and not at all. */
const FEEDS = [true, "socket", undefined] as const;

export type Traffic = Awaited<ReturnType<typeof prepareTraffic>>;

/** Two agents that just send, on either revision, and one whose every write is held. */
async function staff(team: Team) {
  const { ana, ben, cy } = team.people;
  const asks = team.team.addChannel({ name: "asks", members: [ana, ben, cy, team.bot] });
  const level = "everything";
  const free = [await team.connect(ana, { level }), await team.connect(ben, { level, legacy: true })];
  return { team, asks, free, careful: await team.connect(cy, { approval: "always" }) };
}

/** Sets up the workspaces and signs their people in. */
export async function prepareTraffic(cluster: Cluster, workspaces: number, random: Random) {
  const offices: Awaited<ReturnType<typeof staff>>[] = [];
  while (offices.length < workspaces) offices.push(await staff(await addTeam(cluster, FEEDS[offices.length % 3])));
  const withFeed = offices.map(({ team }) => team).filter(({ feedApp }) => feedApp);
  const chatter = await prepareChatter(withFeed, new Random(random.between(0, 1e9)));
  const workers = prepareWorkers(
    cluster,
    offices.map(({ team, free }) => ({ team, agent: random.pick(free) })),
    new Random(random.between(0, 1e9)),
  );
  const operations: Operation[] = [];
  const underWay = new Set<Promise<void>>();
  let sends = 0;
  let turns = 0;
  const latestReadsMs: number[] = [];

  async function timedRead(operation: Operation) {
    const start = performance.now();
    await read(operation);
    if (latestReadsMs.push(performance.now() - start) > 9) latestReadsMs.shift();
  }

  /** On a busy machine every operation is slow. If all freed their slots, more would begin than it can finish. */
  const laneMs = () => Math.max(LANE_MS, 4 * (latestReadsMs.toSorted((a, b) => a - b)[latestReadsMs.length >> 1] ?? 0));

  function begin(operation: Omit<Operation, "mark" | "responses">, run: (operation: Operation) => Promise<void>) {
    const begun = { ...operation, mark: `mark-${operation.team.slug}-${operations.length}`, responses: [] };
    operations.push(begun);
    const running = run(begun).finally(() => underWay.delete(running));
    underWay.add(running);
    return running;
  }

  function beginAny() {
    const office = random.pick(offices);
    const { team, asks, free, careful } = office;
    const channel = random.pick([team.channels.eng, team.channels.general]);
    const common = { team, agent: random.pick(free), as: random.pick(["me", "bot"] as const), channel };
    // The kinds take turns, so that the shortest run has them all.
    const turn = turns++ % 40;
    if (turn % 3 === 0) chatter.act();
    if (turn % 8 === 0) workers.mention();
    if (turn === 20) chatter.peek();
    if (turn < 2) {
      const verdict = random.pick(["Approve", "Approve", "Approve", "Reject"] as const);
      return begin({ ...common, kind: "approval", agent: careful }, (operation) => seekApproval(operation, verdict));
    }
    if (turn < 4) {
      const by = turn === 2 ? "button" : "reply";
      return begin({ ...common, kind: "question", as: "bot", channel: asks }, (operation) => ask(operation, by));
    }
    if (turn === 4) {
      const other = random.pick(offices.filter((each) => each !== office));
      return begin({ ...common, kind: "other workspace", channel: other.team.channels.eng }, callOtherWorkspace);
    }
    if (turn === 5) return begin({ ...common, kind: "renewal" }, renew);
    if (turn < 14) return begin({ ...common, kind: "read" }, timedRead);
    function sendOne() {
      sends++;
      return begin({ ...common, kind: "send" }, send);
    }
    if (turn < 16) return begin({ ...common, kind: "send again" }, (operation) => sendAgain(operation, sendOne));
    if (turn < 18) {
      const reuse = (key: string) => begin({ ...common, kind: "reused key" }, (operation) => reuseKey(operation, key));
      return begin({ ...common, kind: "keyed send" }, (operation) => sendWithKey(operation, sendOne, reuse));
    }
    if (turn === 18) {
      const also = channel === team.channels.eng ? team.channels.general : team.channels.eng;
      return begin({ ...common, kind: "send to two", also }, sendToTwo);
    }
    if (turn === 19) return begin({ ...common, kind: "open channel" }, openChannel);
    return sendOne();
  }

  return {
    offices,
    operations,
    chatter,
    workers,
    sends: () => sends,
    /** Begins operations for as long as `more` says. */
    async flow(more: () => boolean) {
      async function lane() {
        while (more()) await Promise.race([sleep(laneMs()), ...(underWay.size < UNDER_WAY ? [beginAny()] : [])]);
      }
      await Promise.all(Array.from({ length: LANES }, lane));
    },
    /** Call it once the faults are over. When Slack has no event left to retry, members catch up and workers finish. */
    async finishListening() {
      const failedLately = () => cluster.slack.events.log.filter(({ ok }) => !ok).at(-1);
      for (let failed; failed !== failedLately(); await cluster.slack.events.idle()) {
        failed = failedLately();
        await sleep((RETRY_SECONDS + 1) * 1000);
      }
      await cluster.slack.events.idle();
      await Promise.all([chatter.finish(), workers.finish()]);
    },
    /** Waits for what was begun. Then every Slack token expires once more, and every sign-in must still work. */
    async finish() {
      await Promise.all(underWay);
      cluster.slack.expireTokens();
      for (const { team, free, careful } of offices) {
        for (const agent of [...free, careful]) {
          const common = { team, agent, channel: team.channels.eng };
          await begin({ ...common, kind: "renewal", as: "me" }, renew);
          for (const as of ["me", "bot"] as const) await begin({ ...common, kind: "read", as }, read);
        }
      }
    },
  };
}
