import { setTimeout } from "node:timers/promises";
import type { Person } from "@belay/sandbox";
import { cursorIn, timesIn } from "../../tests/core/features/catch-up/follow.ts";
import { expectIn } from "../harness/client.ts";
import { type Company, openCompanies, SLACK_DELAY_MS, urgentFor } from "../harness/company.ts";
import { timed } from "../harness/load.ts";
import { atMost, median, NO_TARGET, progress, sum, table, under } from "../harness/report.ts";
import type { Run } from "../harness/run.ts";

const ORDINARY_EVERY_MS = 4000;

/** A member's catch-up, followed until it is complete or the time is up. Times are from `began`. */
async function catchUp(company: Company, person: Person, began: number, followMs: number) {
  const urgent = urgentFor(company, person, 24);
  const pages: string[] = [];
  const found = () => urgent.filter((message) => timesIn(pages.join("\n"), message) > 0).length;
  const turn = async () => {
    const cursor = cursorIn(pages.at(-1) ?? "");
    const text = await company.clientOf(person).call("slack_catch_up", { cursor });
    pages.push(expectIn(text, /^\[(Covered|Not yet covered)/m));
  };
  const firstMs = await timed(turn);
  const first = found();
  let foundAt = performance.now();
  while (cursorIn(pages.at(-1)) && performance.now() - began < followMs) {
    const before = found();
    await turn();
    if (found() > before) foundAt = performance.now();
  }
  const complete = !cursorIn(pages.at(-1));
  if (complete && found() < urgent.length) throw new Error(`${person.name} missed something:\n${pages.join("\n")}`);
  const times = { firstMs, foundMs: foundAt - began, endMs: performance.now() - began };
  return { urgent: urgent.length, first, found: found(), calls: pages.length, complete: Number(complete), ...times };
}

/** A read and a post every few seconds, for as long as `going`. */
async function ordinaryCalls({ clientOf, people }: Company, going: (made: number) => boolean, everyMs: number) {
  const { call } = clientOf(people.theo);
  const times = { read: [] as number[], post: [] as number[] };
  while (going(times.read.length)) {
    const post = { channel: "#releases", text: `Built at ${performance.now()}`, as: "me" };
    times.read.push(await timed(() => call("slack_read_messages", { channel: "#releases" })));
    times.post.push(await timed(() => call("slack_post_message", post)));
    await setTimeout(everyMs);
  }
  return times;
}

export async function rush(run: Run) {
  const [count, overMs, followMs] = run.size([20, 60_000, run.minutes * 60_000], [2, 1000, 0]);
  const { slack, companies } = await openCompanies(run, [run.seed]);
  const [company] = companies;
  const usual = await ordinaryCalls(company, (made) => made < run.size(7, 2), 1100);

  progress(`${count} members ask`);
  slack.calls.reset();
  const began = performance.now();
  let going = true;
  const [members, meanwhile] = await Promise.all([
    Promise.all(
      company.members.slice(0, count).map(async (person, index) => {
        await setTimeout((index * overMs) / count);
        return catchUp(company, person, began, followMs);
      }),
    ).finally(() => {
      going = false;
    }),
    ordinaryCalls(company, () => going, ORDINARY_EVERY_MS),
  ]);

  const total = (key: string) => sum(members.map((member) => member[key]));
  const seconds = (key: string) => members.map((member) => member[key] / 1000);
  const slowest = Math.max(...seconds("firstMs"));
  const refused = slack.calls.log.filter(({ status }) => status === 429).length;
  table(
    `${count} members ask for a catch-up within ${overMs / 1000} s`,
    ["What", "Figure", "Target", ""],
    [
      ["The slowest first answer, s", slowest, ...under(slowest, 45)],
      ...[
        ["The median first answer, s", median(seconds("firstMs"))],
        ["Urgent items in first answers", `${total("first")} of ${total("urgent")}`],
        ["Urgent items in the end", `${total("found")} of ${total("urgent")}`],
        ["Until the last of those, s", Math.max(...seconds("foundMs"))],
        ["Catch-ups complete", `${total("complete")} of ${count}`],
        ["Until the last ended, s", Math.max(...seconds("endMs"))],
        ["Tool calls", total("calls")],
        ["Slack calls of catch-ups", slack.calls.count() - 2 * meanwhile.read.length],
        ["of which searches", slack.calls.count("assistant.search.context")],
        ["of which threads", slack.calls.count("conversations.replies")],
        ["Calls that Slack refused", refused],
      ].map((row) => [...row, ...NO_TARGET]),
      ...Object.keys(usual).flatMap((kind) => {
        const [middle, most] = [median(meanwhile[kind]), Math.max(...meanwhile[kind])].map(
          (ms) => ms / median(usual[kind]),
        );
        return [
          [`The median ${kind} meanwhile, over its usual time`, middle, ...atMost(middle, 2)],
          [`The slowest ${kind}`, most, ...atMost(most, 2)],
        ];
      }),
    ],
    `Slack's limits are on, and ${SLACK_DELAY_MS} ms is added to each call. Cursors are followed for --minutes at most.`,
  );
}
