import { setTimeout } from "node:timers/promises";
import type { Channel } from "@belay/sandbox";
import { methodsCalled, refusedBy } from "../harness/catch-ups.ts";
import type { Client } from "../harness/client.ts";
import { CONDITIONS, feedLabel, startListening } from "../harness/listening.ts";
import { atMost, median, NO_TARGET, progress, table, under } from "../harness/report.ts";
import type { Run } from "../harness/run.ts";

const AWAITED = "The deploy finished";
const READS = ["conversations.history", "conversations.replies"];

/** Waits again each time that a call runs out, as a CI job does. Gives the time at which the post came. */
async function waitForPost(client: Client, channel: Channel): Promise<number> {
  for (let cursor: string | undefined; ; ) {
    const text = await client.call("slack_wait", { channel: channel.id, contains: "finished", cursor });
    if (text.includes(AWAITED)) return performance.now();
    cursor = /\bcursor:? "?([\w.:-]*\d[\w.:-]*\w)/.exec(text)?.[1];
    if (!cursor) throw new Error(`A wait ended with no post and no cursor: ${text}`);
  }
}

async function idleWaits(run: Run, feed: boolean) {
  const [count, startMs, idleMs] = run.size([30, 15_000, 180_000], [3, 1000, 2000]);
  const { belay, slack, clientsOf, beginMeasuring } = await startListening(run);
  const acme = await belay.addWorkspace({ feed });
  const { ana, ben } = acme.people;
  const members = feed ? [ana, ben] : [ana, ben, acme.bot];
  const channels = Array.from({ length: count }, (_, n) => acme.team.addChannel({ name: `ci-${n}`, members }));
  for (const channel of channels) ana.post(channel, "The deploy has begun");
  if (feed) await acme.joinFeed(ben);
  const clients = await clientsOf(acme, Array(count).fill(ben));
  await beginMeasuring();
  const reads = () => READS.reduce((total, method) => total + slack.calls.count(method), 0);

  progress(`${feedLabel(feed)}: ${count} waits`);
  const waits = channels.map((channel, n) => waitForPost(clients[n], channel));
  const pause = (ms: number) => Promise.race([setTimeout(ms), Promise.all(waits)]);
  await pause(startMs);
  const toStart = reads();
  slack.calls.reset();
  await pause(idleMs);
  const [perMinute, refused, methods] = [(reads() * 60_000) / idleMs, refusedBy(slack), methodsCalled(slack)];

  slack.calls.reset();
  const wakes = [];
  for (const [n, channel] of channels.entries()) {
    const postedAt = performance.now();
    ana.post(channel, AWAITED);
    const wokenAt = await Promise.race([waits[n], setTimeout(120_000, undefined, { ref: false })]);
    if (wokenAt === undefined) throw new Error(`The wait on #${channel.name} never woke.`);
    wakes.push(wokenAt - postedAt);
  }
  table(
    `${feedLabel(feed)}: ${count} waits on quiet channels that the bot is ${feed ? "not in" : "in"}`,
    ["What", "Figure", "Target", ""],
    [
      ["History calls to start them", toStart, ...NO_TARGET],
      ["History calls a minute while idle", perMinute, ...atMost(perMinute, 2)],
      ["Calls that Slack refused", refused, ...NO_TARGET],
      ["Slack calls to wake them all", slack.calls.count(), ...NO_TARGET],
      ["From a post to the wait's return, median ms", median(wakes), ...under(median(wakes), 100)],
      ["The slowest", Math.max(...wakes), ...under(Math.max(...wakes), 100)],
    ],
    `${CONDITIONS} Slack's calls in the ${idleMs / 1000} idle seconds were: ${methods}. To wake them: ${methodsCalled(slack)}.`,
  );
}

export async function idle(run: Run) {
  for (const feed of run.feeds) {
    await idleWaits(run, feed);
    await run.end();
  }
}
