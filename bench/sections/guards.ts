import { changeSettings } from "@belay/core";
import { chatter } from "@belay/sandbox";
import { falseHoldRate } from "../../tests/support/ordinary-work.ts";
import { rawClient } from "../harness/client.ts";
import { belaySide, readPage } from "../harness/jobs.ts";
import { inTurns, type Job, measure } from "../harness/load.ts";
import { CONNECTIONS } from "../harness/office.ts";
import { atMost, progress, table } from "../harness/report.ts";
import type { Run } from "../harness/run.ts";
import { prepareSite, type Seeder } from "../harness/site.ts";
import { startSlack } from "../harness/slack.ts";

/** A workspace with the same messages in public and in private channels. */
async function seed({ core, addWorkspace }: Seeder, maskSecrets: boolean) {
  const workspace = await addWorkspace();
  await changeSettings(core, await workspace.operator(), { maskSecrets });
  const { ana, ben, cy } = workspace.people;
  const channels = (kind: string) =>
    Array.from({ length: CONNECTIONS }, (_, index) => {
      const name = `${kind}-${index}`;
      const channel = workspace.team.addChannel({ name, private: kind === "private", members: [ana, ben, cy] });
      chatter(channel, { count: 100, seed: index + 1 });
      return channel;
    });
  const { bearer } = await workspace.grant(ben, { approval: "risky" });
  return { mcpUrl: workspace.mcpUrl, bearer, public: channels("public"), private: channels("private") };
}

export async function guards(run: Run) {
  const [warmUp, rounds, calls] = run.size([2000, 5, 2000], [320, 3, 192]);
  const site = await prepareSite(run, await startSlack(run));
  const [masked, plain] = await site.seed(async (seeder) => [await seed(seeder, true), await seed(seeder, false)]);
  const server = await site.serve();
  const rows = [];
  for (const limit of [20, 100]) {
    const reads = (workspace: typeof masked, kind: "public" | "private"): Job => {
      const side = belaySide(server, rawClient(workspace.mcpUrl, workspace.bearer, run.modern));
      return { server, call: (connection) => readPage(side, workspace[kind][connection], limit) };
    };
    const jobs = [reads(plain, "public"), reads(masked, "public"), reads(masked, "private")];
    for (const job of jobs) await measure(job, { connections: CONNECTIONS, calls: warmUp });
    const [bare, open, closed] = (await inTurns(jobs, rounds, { connections: CONNECTIONS, calls })).map(
      ({ cpu }) => cpu,
    );
    progress(`read ${limit}: ${[bare, open, closed].map((cpu) => cpu.toFixed(2)).join(", ")} ms`);
    rows.push([`Read ${limit}, masked / not`, open, bare, open / bare, ...atMost(open / bare, 1.1)]);
    rows.push([`Read ${limit}, private / public`, closed, open, closed / open, ...atMost(closed / open, 1.5)]);
  }
  table("Milliseconds of CPU a call", ["Call", "With", "Without", "Ratio", "Target", ""], rows);

  const rates = [];
  for (const read of [100, 1000, 10_000]) rates.push([read, 100 * (await falseHoldRate(read, 1))]);
  table("False holds", ["Private messages read in a day", "Writes held, in 100"], rates, "On a seeded corpus.");
}
