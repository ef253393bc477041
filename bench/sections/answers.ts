import { setTimeout } from "node:timers/promises";
import { callTool, loadAgent, toolNamed } from "@belay/core";
import { freePort } from "../../tests/support/index.ts";
import { ticketIn } from "../../tests/support/records.ts";
import { expectIn, rawClient } from "../harness/client.ts";
import { drive, timed } from "../harness/load.ts";
import { openOffice } from "../harness/office.ts";
import { ask } from "../harness/questions.ts";
import { atMost, NO_TARGET, percentile, progress, shown, table, under } from "../harness/report.ts";
import type { Run } from "../harness/run.ts";
import { prepareSite, type Seeded, type Seeder } from "../harness/site.ts";
import { startSlack } from "../harness/slack.ts";
import { memoryOf } from "../harness/usage.ts";

/** The caps on open questions are ten for a connection and twenty for a person. */
const [CONNECTIONS_EACH, QUESTIONS_EACH] = [2, 10];
/** The driver's pool of ten, and the bus's own connections. */
const MOST_DATABASE_CONNECTIONS = 12;
const WARM_UP = 30;

async function acrossReplicas(run: Run) {
  const count = run.size(500, 30);
  const { slack, site, app, team, bot, people, slug, bearer } = await openOffice(run);
  await app.verifyEvents();
  const second = await site.serve({ PORT: String(await freePort()) });
  const client = rawClient(`${second.address}/w/${slug}/mcp`, bearer, run.modern);
  const dm = team.dm(people.ben, bot);
  const times = [];
  for (let n = 0; n < WARM_UP + count; n++) {
    const { question, result } = await ask(slack, client, dm, { question: `Ship build ${n}?` });
    // Nobody answers sooner, and the call has settled into its wait.
    await setTimeout(40);
    const ms = await timed(async () => {
      people.ben.reply(question, `Yes, ship ${n}`);
      expectIn(await result, `Yes, ship ${n}`);
    });
    if (n >= WARM_UP) times.push(ms);
    await slack.events.idle();
  }
  const [p50, p99] = [0.5, 0.99].map((share) => percentile(times, share));
  table(
    "From Slack's event on one replica to the waiting call's return on another",
    ["Answers", "p50 ms", "p99 ms", "Target", ""],
    [[count, p50, p99, ...under(p99, 50)]],
  );
}

/** A person with as many open questions as they may have. */
async function seedAsked({ core }: Seeder, workspace: Seeded, index: number) {
  const person = workspace.team.addPerson({ name: `person${index}` });
  const questions = [];
  for (let held = 0; held < CONNECTIONS_EACH; held++) {
    const { bearer, connection } = await workspace.grant(person);
    const agent = await loadAgent(core, workspace.id, connection.id);
    for (let n = 0; n < QUESTIONS_EACH; n++) {
      const args = { question: `Is step ${held}.${n} safe?` };
      const { content } = await callTool(core, agent, toolNamed("ask_on_slack"), args, { detach: true });
      const ticket = ticketIn({ text: expectIn(JSON.stringify(content), "tkt_") });
      questions.push({ person, bearer, ticket, message: workspace.team.dm(person, workspace.bot).messages.at(-1) });
    }
  }
  return questions;
}

async function waitingAtOnce(run: Run) {
  const count = run.size(5000, 400);
  const site = await prepareSite(run, await startSlack(run));
  progress(`asking ${shown(count)} questions`);
  const questions: Awaited<ReturnType<typeof seedAsked>> = [];
  const { app, mcpUrl } = await site.seed(async (seeder) => {
    const workspace = await seeder.addWorkspace();
    const people = { connections: 4, calls: count / (CONNECTIONS_EACH * QUESTIONS_EACH) };
    await drive(async (_, index) => questions.push(...(await seedAsked(seeder, workspace, index))), people);
    return workspace;
  });
  const gateway = await site.serve();
  await app.verifyEvents();
  const clientOf = (index: number) => rawClient(mcpUrl, questions[index].bearer, run.modern);
  async function databaseConnections(): Promise<number> {
    return (await site.postgres.sql`select from pg_stat_activity where application_name = 'belay'`).length;
  }
  // Every connection calls first, so that the waits are not charged for the caches or for a cold heap.
  await drive((_, index) => clientOf(index).call("slack_wait"), { connections: 16, calls: count });
  const before = { memory: memoryOf(gateway.pid).now, connections: await databaseConnections() };

  progress("waiting on them all");
  const results: Promise<string>[] = [];
  let returned = 0;
  const beginWait = (_: number, index: number) =>
    new Promise((waiting, failed) => {
      const onData = (text: string) => text.includes("Waiting for an answer") && waiting(undefined);
      results[index] = clientOf(index).call("slack_wait", { ticket: questions[index].ticket }, onData);
      results[index].then(() => waiting(returned++), failed);
    });
  await drive(beginWait, { connections: 50, calls: count });
  const during = { memory: memoryOf(gateway.pid).now, connections: await databaseConnections() };
  if (returned > 0) throw new Error(`${returned} calls had returned before the last began to wait.`);

  const answers = await drive(
    async (_, index) => {
      const { person, message } = questions[index];
      person.reply(message, `Step ${index} is safe`);
      expectIn(await results[index], `Step ${index} is safe`);
    },
    { connections: 1, calls: 20 },
  );
  const drain = await timed(() => gateway.stop());
  for (const [index, text] of (await Promise.all(results)).entries()) expectIn(text, questions[index].ticket);

  const each = ((during.memory - before.memory) * 1024) / count;
  table(
    `${shown(count)} calls waiting at once`,
    ["What", "Figure", "Target", ""],
    [
      [`KB each (${shown(before.memory)} MB before, ${shown(during.memory)} MB with all)`, each, ...under(each, 100)],
      [
        `Database connections (${before.connections} before)`,
        during.connections,
        ...atMost(during.connections, MOST_DATABASE_CONNECTIONS),
      ],
      ["From an event to its call's return meanwhile, p50 ms", percentile(answers, 0.5), ...NO_TARGET],
      ["From SIGTERM until the rest have their tickets, ms", drain, ...NO_TARGET],
    ],
    "Each call has a question and a socket of its own, and streams progress. Memory is resident, garbage included.",
  );
}

export async function answers(run: Run) {
  await acrossReplicas(run);
  await run.end();
  await waitingAtOnce(run);
}
