import { setTimeout as sleep } from "node:timers/promises";
import { type Client, rawClient } from "../harness/client.ts";
import { belaySide, readPage } from "../harness/jobs.ts";
import { drive, timed } from "../harness/load.ts";
import { addUsualRules, busyChannel, CONNECTIONS } from "../harness/office.ts";
import { atMost, median, percentile, progress, shown, table } from "../harness/report.ts";
import type { Run } from "../harness/run.ts";
import { prepareSite, type Seeder } from "../harness/site.ts";
import { startSlack } from "../harness/slack.ts";
import { atRest } from "../harness/usage.ts";

/** Enough that neither workspace's reads meet the limit of one connection. */
const GRANTS = 20;
const PAUSE_MS = 15;
/** By then a flood has used up its burst. */
const LEAD_MS = 2000;

async function seed({ core, addWorkspace }: Seeder, modern: boolean) {
  const workspace = await addWorkspace();
  await addUsualRules(core, workspace);
  const clients: Client[] = [];
  while (clients.length < GRANTS)
    clients.push(rawClient(workspace.mcpUrl, (await workspace.grant(workspace.people.ben)).bearer, modern));
  return { clients, channel: busyChannel(workspace, 1) };
}

export async function neighbours(run: Run) {
  const [rounds, calls] = run.size([5, 500], [1, 100]);
  const site = await prepareSite(run, await startSlack(run));
  const [quiet, loud] = await site.seed(async (seeder) => [
    await seed(seeder, run.modern),
    await seed(seeder, run.modern),
  ]);
  const gateway = await site.serve({ BELAY_CALLS_PER_MINUTE: "600" });
  await atRest(gateway.pid);

  const read = ({ clients, channel }: typeof quiet, turn: number) =>
    readPage(belaySide(gateway, clients[turn % GRANTS]), channel, 20);
  const outsize = { tool: "slack_read_channel", arguments: { channel_id: `a@${".".repeat(50_000)}@` } };
  const floods: Record<string, (turn: number) => Promise<unknown>> = {
    "Reads, over many connections": (turn) => read(loud, turn),
    "One connection, far past its limit": () => loud.clients[0].attempt("slack_whoami"),
    "A channel_id of 50 KB": (turn) => loud.clients[turn % GRANTS].attempt("slack_read", outsize),
  };

  async function quietP99(): Promise<number> {
    const times: number[] = [];
    for (let turn = 0; turn < calls; turn++) {
      times.push(await timed(() => read(quiet, turn)));
      await sleep(PAUSE_MS);
    }
    return percentile(times, 0.99);
  }

  async function underFlood(call: (turn: number) => Promise<unknown>) {
    let flooding = true;
    let sent = 0;
    const began = performance.now();
    const flood = Array.from({ length: CONNECTIONS }, async () => {
      while (flooding) await call(sent++);
    });
    const measured = sleep(LEAD_MS).then(quietP99);
    const [p99] = await Promise.all([measured.finally(() => (flooding = false)), ...flood]);
    return { p99, perSecond: (sent * 1000) / (performance.now() - began) };
  }

  progress("warming up");
  await drive((_, turn) => read(quiet, turn), { connections: 4, calls: 4 * calls });
  const rows = [];
  for (const [name, call] of Object.entries(floods)) {
    progress(name);
    const taken = [];
    while (taken.length < rounds) taken.push({ alone: await quietP99(), ...(await underFlood(call)) });
    const [alone, p99, perSecond] = ["alone", "p99", "perSecond"].map((key) => median(taken.map((one) => one[key])));
    rows.push([name, perSecond, alone, p99, p99 / alone, ...atMost(p99 / alone, 2)]);
  }
  table(
    "One workspace's reads of 20 messages, while another floods the gateway",
    ["Flood", "Its calls a second", "p99 ms without", "p99 ms with", "Ratio", "Target", ""],
    rows,
    `Medians of ${rounds} rounds of ${shown(calls)} reads, ${PAUSE_MS} ms apart, under the default limits. The flood ` +
      `keeps ${CONNECTIONS} calls under way, and starts ${shown(LEAD_MS)} ms before the reads.`,
  );
}
