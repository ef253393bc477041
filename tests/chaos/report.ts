import { mkdtemp, writeFile } from "node:fs/promises";
import { availableParallelism, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { inspect } from "node:util";
import type { Operation } from "./calls.ts";
import type { Reader } from "./chatter.ts";
import type { Cluster } from "./cluster.ts";
import { postsByMark } from "./count.ts";
import type { FaultInjector } from "./faults.ts";
import type { Workers } from "./workers.ts";

export type Breaches = Record<string, (Operation | string | number)[]>;

interface Failure {
  options: object;
  /** What cut the run short. */
  error?: unknown;
  breaches: Breaches;
  operations: Operation[];
  readers?: Reader[];
  workers?: Workers;
  injector?: FaultInjector;
}

/** Writes down a failed run, whose timing no seed brings back, and gives the file's path. */
export async function keepReport(
  cluster: Cluster,
  { options, error, breaches, operations, readers = [], workers, injector }: Failure,
): Promise<string> {
  const postsOf = postsByMark(cluster);

  async function caseOf(found: Breaches[string][number]) {
    if (typeof found !== "object") return found;
    const { team, agent, channel, ...told } = found;
    const ids = found.responses.join().match(/rcp_\w+|tkt_\w+/g) ?? [];
    // A run can be cut short while its database is down.
    const ledger = await cluster.sql`
      select * from ledger where id = any(${ids}) or id in (select receipt_id from tickets where id = any(${ids}))
      order by at`.catch(String);
    const posts = postsOf(found).map((post) => ({ channel: post.channel.id, ts: post.ts, author: post.author.id }));
    return { ...told, workspace: team.slug, person: agent.person.id, channel: channel?.id, posts, ledger };
  }

  const named = Object.entries(breaches);
  const cases = {};
  for (const [name, found] of named) if (found.length > 0) cases[name] = await Promise.all(found.map(caseOf));
  const report = {
    options,
    machine: { cores: availableParallelism(), load: loadavg(), node: process.version },
    error: error && inspect(error),
    counts: Object.fromEntries(named.map(([name, found]) => [name, found.length])),
    cases,
    underWay: await Promise.all(operations.filter(({ ending }) => !ending).map(caseOf)),
    catchUps: readers.map(({ team, agent, pages, failures }) => ({
      workspace: team.slug,
      person: agent.person.name,
      pages,
      failures,
    })),
    mentions: await workers?.cases(),
    faults: injector?.injected,
    timings: injector?.timings,
    gatewayLog: cluster.log().split("\n"),
  };
  const path = join(await mkdtemp(join(tmpdir(), "belay-chaos-report-")), "report.json");
  await writeFile(path, JSON.stringify(report, null, 2));
  return path;
}
