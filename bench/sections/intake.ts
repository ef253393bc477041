import { setTimeout as sleep } from "node:timers/promises";
import { runSockets } from "@belay/core";
import type { Message } from "@belay/sandbox";
import { Random } from "../../packages/sandbox/src/model/random.ts";
import { until } from "../../tests/support/index.ts";
import { seedWorkspace } from "../../tests/support/workspace.ts";
import { captureEvents, HTTP_CONNECTIONS, inTime, prepareBurst } from "../harness/burst.ts";
import { expectIn, rawClient } from "../harness/client.ts";
import { timed } from "../harness/load.ts";
import { median, progress, shown, table } from "../harness/report.ts";
import type { Run } from "../harness/run.ts";
import { prepareSite, type Seeder, type Site } from "../harness/site.ts";
import { type Slack, startSlack } from "../harness/slack.ts";
import { atRest, cpuMeter } from "../harness/usage.ts";

const [MEMBERS, CHANNELS] = [20, 20];
const [PRESSES, PRESS_EVERY_MS] = [6, 200];
const TARGET = { cpuMs: 0.5, pressMs: 1000 };
const WORDS = "The deploy of the billing service is done, and the dashboards look as they did yesterday.";

type Transport = "http" | "socket";

/** A workspace whose members have all agreed to the feed, with the bot in each of its channels. */
async function seedLoud({ core }: Seeder, slack: Slack, site: Site, events: Transport) {
  const host = { core, slack, url: site.url, address: "", settle: async () => {} };
  const sockets = runSockets(core);
  const workspace = await seedWorkspace(host, { events, feed: events === "socket" ? "socket" : true });
  await sockets.stop();
  const { team, bot } = workspace;
  const members = Array.from({ length: MEMBERS }, (_, n) => team.addPerson({ name: `person${n}` }));
  const rooms = Array.from({ length: CHANNELS }, (_, n) => team.addChannel({ name: `room-${n}` }));
  for (const member of members) await workspace.joinFeed(member);
  return { ...workspace, members, rooms, fillRooms: () => rooms.map((room) => room.add(bot, ...members)) };
}

/** Of each twenty events, twelve are plain posts, three replies and two mentions. One each edits, deletes and, for an app that hears it, reacts. */
function chatter(
  { members, rooms }: Awaited<ReturnType<typeof seedLoud>>,
  count: number,
  random: Random,
  reacts: boolean,
): Message[] {
  const posted: Message[] = [];
  const roots: Message[] = [];
  for (let n = 0; n < count; n++) {
    const [person, turn] = [random.pick(members), n % 20];
    if (turn < 14) {
      const text = turn < 12 ? WORDS : `<@${random.pick(members).id}> ${WORDS}`;
      roots.push(person.post(random.pick(rooms), text));
      posted.push(roots.at(-1));
    } else if (turn < 17) posted.push(person.reply(roots.at(-turn + 10), WORDS));
    else if (turn === 17) roots.at(-1).author.edit(roots.at(-1), `${WORDS} Or nearly.`);
    else if (turn === 18) roots.at(-2).author.delete(roots.at(-2));
    else if (reacts) person.react(roots.at(-3), "eyes");
    else posted.push(person.post(random.pick(rooms), WORDS));
  }
  return posted;
}

async function measure(run: Run, transport: Transport) {
  const [events, rounds] = [10_000, run.size(3, 1)];
  const slack = await startSlack(run);
  slack.switches.eventsPerHour = Infinity;
  const site = await prepareSite(run, slack);
  const { loud, quiet, bearer } = await site.seed(async (seeder) => {
    const loud = await seedLoud(seeder, slack, site, transport);
    const quiet = await seeder.addWorkspace();
    return { loud, quiet, ...(await quiet.grant(quiet.people.ben, { approval: "always" })) };
  });
  // The proxy in front of the sandbox carries no sockets.
  loud.team.world.url = slack.url;
  const gateway = await site.serve({ BELAY_SLACK_URL: slack.url });
  const apps = [loud.app, loud.feedApp];
  for (const app of [quiet.app, ...apps]) await (app.socketMode ? app.connected() : app.verifyEvents());
  loud.fillRooms();
  await slack.events.idle();
  const client = rawClient(quiet.mcpUrl, bearer);
  const dm = quiet.team.dm(quiet.people.ben, quiet.bot);
  const random = new Random(run.seed);
  const connections = () => slack.calls.of("apps.connections.open").length;
  let held = 0;

  /** Holds some writes in the other workspace. Their cards are then approved one by one, from the burst's start. */
  async function holdWrites() {
    const from = dm.messages.length;
    const write = () =>
      client.call("slack_post_message", { channel: "#eng", as: "me", text: `Build ${held++} is out` });
    const results = Promise.all(Array.from({ length: PRESSES }, write));
    await until(() => dm.messages.length === from + PRESSES);
    const press = async (card: Message, n: number) => {
      await sleep(n * PRESS_EVERY_MS);
      return timed(() => quiet.people.ben.press(card, "Approve"));
    };
    return { results, approve: () => Promise.all(dm.messages.slice(from).map(press)) };
  }

  async function round(app: typeof loud.app, count: number) {
    let posted: Message[];
    const payloads = await captureEvents(
      slack,
      apps,
      app,
      () => (posted = chatter(loud, count, random, app === loud.feedApp)),
    );
    const burst = prepareBurst(app, payloads);
    const { results, approve } = await holdWrites();
    await atRest(gateway.pid);
    const opened = connections();
    const meters = [() => [gateway.pid], gateway.databasePids].map(cpuMeter);
    const [presses, times] = await Promise.all([approve(), sleep(0).then(burst)]);
    await atRest(gateway.pid);
    const [cpu, databaseCpu] = meters.map((meter) => meter() / times.length);
    for (const result of await results) expectIn(result, "rcp_");

    const [{ stored }] = await site.postgres.sql`
      select count(*)::int as stored from index_messages where workspace_id = ${loud.id}
      and conversation || '/' || ts in (select json_array_elements_text(
        ${JSON.stringify(posted.map(({ channel, ts }) => `${channel.id}/${ts}`))}::text::json))`;
    const unacknowledged = times.filter((ms) => ms === Infinity).length;
    if (stored < posted.length - unacknowledged)
      throw new Error(`The index has ${stored} of ${posted.length} messages, though more were acknowledged.`);
    const [last, press] = [Math.max(...times), Math.max(...presses)];
    return {
      sent: times.length,
      late: times.length - inTime(times),
      last,
      lost: connections() - opened,
      cpu,
      databaseCpu,
      press,
    };
  }

  const rows = [];
  for (const [name, app] of [
    ["The feed", loud.feedApp],
    ["The bot", loud.app],
  ] as const) {
    progress(`${name}, by ${transport}`);
    await round(app, events / 5);
    const taken = [];
    while (taken.length < rounds) taken.push(await round(app, events));
    const [late, last, lost, press] = ["late", "last", "lost", "press"].map((key) =>
      Math.max(...taken.map((one) => one[key])),
    );
    const [cpu, databaseCpu] = ["cpu", "databaseCpu"].map((key) => median(taken.map((one) => one[key])));
    const met = late + lost === 0 && press < TARGET.pressMs && cpu + databaseCpu <= TARGET.cpuMs;
    const how = transport === "http" ? "HTTP" : "socket";
    const lastShown = last === Infinity ? "over 3,000" : last;
    rows.push([
      `${name}, by ${how}`,
      taken[0].sent,
      late,
      lastShown,
      lost,
      press,
      cpu,
      databaseCpu,
      met ? "met" : "**missed**",
    ]);
  }
  await gateway.stop();
  return rows;
}

export async function intake(run: Run) {
  const rows = [];
  for (const transport of ["http", "socket"] as const) rows.push(...(await measure(run, transport)));
  table(
    "A burst of one workspace's events, on PostgreSQL",
    [
      "Events",
      "At once",
      "Late",
      "Last acknowledged, ms",
      "Sockets lost",
      "Slowest press, ms",
      "Gateway's CPU, ms",
      "PostgreSQL's CPU, ms",
      "",
    ],
    rows,
    `An event is late unless it is acknowledged within 3 s of the burst's start. HTTP uses ${HTTP_CONNECTIONS} connections. ` +
      `Meanwhile another workspace approves ${PRESSES} writes, ${PRESS_EVERY_MS} ms apart. CPU is for each event, and is the ` +
      `median of the rounds; the rest is the worst round. The targets: none late, no socket lost, each press under ` +
      `${shown(TARGET.pressMs)} ms, and ${TARGET.cpuMs} ms of CPU for both processes together.`,
  );
}
