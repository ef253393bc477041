import { belaySide, peerSide, SCENARIOS } from "../harness/jobs.ts";
import { inTurns, measure } from "../harness/load.ts";
import { CONNECTIONS, openOffice } from "../harness/office.ts";
import { PEER, startPeer } from "../harness/peer.ts";
import { atMost, NO_TARGET, progress, shown, table, under } from "../harness/report.ts";
import type { Run } from "../harness/run.ts";
import { memoryOf } from "../harness/usage.ts";

/** The most CPU that Belay may spend, as a share of the peer's, at 32 connections. */
const TARGETS = { read20: 1 / 2, read100: 1 / 3, post: 2 };

export async function peer(run: Run) {
  const [warmUp, rounds, ms] = run.size([3000, 5, 1300], [1000, 3, 600]);
  const office = await openOffice(run);
  const other = await startPeer(run, office.slack, office.people.ben);
  const sides = [belaySide(office.gateway, office.client), peerSide(other)];
  const scenarios = Object.entries(SCENARIOS).map(([name, { title, job }]) => {
    return { title, target: TARGETS[name], jobs: sides.map((side) => job(office, side)) };
  });

  progress("warming up");
  for (const job of scenarios.flatMap(({ jobs }) => jobs))
    await measure(job, { connections: CONNECTIONS, calls: warmUp });

  const cpuRows = [];
  const speedRows = [];
  for (const connections of run.size([CONNECTIONS, 1], [CONNECTIONS])) {
    for (const { title, target, jobs } of scenarios) {
      progress(`${title} at ${connections}`);
      const [ours, theirs] = await inTurns(jobs, rounds, { connections, ms });
      const ratio = ours.cpu / theirs.cpu;
      const verdict = connections === CONNECTIONS ? atMost(ratio, target) : NO_TARGET;
      const both = (field: string) => `${shown(ours[field])} / ${shown(theirs[field])}`;
      cpuRows.push([title, connections, ours.cpu, ours.databaseCpu, theirs.cpu, ratio, ...verdict]);
      const quicker = ours.perSecond / theirs.perSecond;
      speedRows.push([title, connections, both("perSecond"), quicker, both("p50"), both("p99"), both("harnessCpu")]);
    }
  }

  table(
    `CPU milliseconds a call, beside ${PEER}`,
    ["Call", "Connections", "Belay", "Its PostgreSQL", "Peer", "Ratio", "Target", ""],
    cpuRows,
    `Medians of ${rounds} rounds of ${ms} ms, taken in turns after ${shown(warmUp)} calls of each kind to each server. ` +
      `PostgreSQL ${office.site.postgres.version} with fsync on; six rules; approval mode risky. The ratio leaves ` +
      "PostgreSQL out. Slack's tier limits are off, and it sends no event for a post: `endpoints` times one.",
  );
  table(
    "Throughput and latency: Belay / peer",
    ["Call", "Connections", "Calls a second", "Ratio", "p50 ms", "p99 ms", "Harness CPU ms"],
    speedRows,
    "The harness (load client, proxy and sandbox) is one process on the same cores. Where its CPU a call is the " +
      "larger, it sets the pace, and not the server.",
  );
  const [ours, theirs] = sides.map(({ server }) => memoryOf(server.pid));
  table(
    "Resident memory, MB",
    ["When", "Belay", "Peer", "Ratio", "Target", ""],
    [
      ["At the end", ours.now, theirs.now, ours.now / theirs.now, ...NO_TARGET],
      ["At most", ours.most, theirs.most, ours.most / theirs.most, ...under(ours.most, 250)],
    ],
  );
}
