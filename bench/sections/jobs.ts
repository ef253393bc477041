import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { ACTING } from "../day/acting.ts";
import type { DayJob, Way } from "../day/job.ts";
import { READING } from "../day/reading.ts";
import type { Client } from "../harness/client.ts";
import { openCompanies, SLACK_DELAY_MS } from "../harness/company.ts";
import { PEER, startPeer } from "../harness/peer.ts";
import { atMost, median, NO_TARGET, progress, shown, sum, table } from "../harness/report.ts";
import type { Run } from "../harness/run.ts";
import type { Slack } from "../harness/slack.ts";

const FIELDS = { calls: "Tool calls", tokens: "Tokens", slackCalls: "Slack calls", ms: "ms" };
type Cost = Record<keyof typeof FIELDS, number>;

/** Tokens are those of each call's name and arguments, and of its result. */
async function costOf(slack: Slack, client: Client, way: Way, check: DayJob["check"]): Promise<Cost> {
  const exchanges: string[] = [];
  const [before, began] = [slack.calls.count(), performance.now()];
  const read = await way(async (tool, args, onData) => {
    const result = await client.call(tool, args, onData);
    exchanges.push(`${tool}${JSON.stringify(args)}${result}`);
    return result;
  });
  const ms = performance.now() - began;
  await slack.events.idle();
  check(read);
  const tokens = sum(exchanges.map((text) => countTokens(text)));
  return { calls: exchanges.length, tokens, slackCalls: slack.calls.count() - before, ms };
}

function report(done: { title: string; ours: Cost; theirs?: Cost }[]): void {
  const fields = Object.keys(FIELDS);
  const both = done.filter(({ theirs }) => theirs);
  table(
    `Jobs that both can do: Belay / ${PEER}`,
    ["Job", ...Object.values(FIELDS)],
    both.map(({ title, ours, theirs }) => [
      title,
      ...fields.map((key) => `${shown(ours[key])} / ${shown(theirs[key])}`),
    ]),
    `One try each, with Slack's limits on and ${SLACK_DELAY_MS} ms added to each Slack call. No time is counted for the model.`,
  );
  table(
    `Belay as a share of the peer, over those ${both.length} jobs`,
    ["What", "Of the totals", "The median job", "Geometric mean", "Target", ""],
    fields.map((key) => {
      const ratios = both.map(({ ours, theirs }) => ours[key] / theirs[key]);
      const mean = Math.exp(sum(ratios.map(Math.log)) / ratios.length);
      const total = sum(both.map(({ ours }) => ours[key])) / sum(both.map(({ theirs }) => theirs[key]));
      const verdict = key === "calls" || key === "tokens" ? atMost(mean, 1 / 3) : NO_TARGET;
      return [FIELDS[key], total, median(ratios), mean, ...verdict];
    }),
    "The target is held against the geometric mean, since the log alone makes most of the peer's total of tokens.",
  );
  table(
    "Jobs that only Belay can do",
    ["Job", ...Object.values(FIELDS)],
    done.filter(({ theirs }) => !theirs).map(({ title, ours }) => [title, ...fields.map((key) => ours[key])]),
    "The peer can poll where Belay waits. Only the peer can join or leave a channel, change user groups, or post raw blocks.",
  );
}

export async function jobs(run: Run) {
  // Two of the catch-ups wait for Slack's limits.
  const days = run.size([...READING, ACTING], [READING[0], READING.at(-1), ACTING]);
  const { slack, companies } = await openCompanies(
    run,
    days.map(() => run.seed),
  );
  // Nobody has confirmed that Slack's search finds these. If it did not, the peer would have to read every channel.
  slack.switches.searchFindsGroupMentions = true;
  const done = [];
  for (const [index, day] of days.entries()) {
    const company = companies[index];
    const me = day.who(company);
    const peer = await startPeer(run, slack, me);
    const list = day.jobs(company, me);
    await slack.events.idle();
    for (const { title, check, ...ways } of list) {
      progress(title);
      const ours = await costOf(slack, company.clientOf(me), ways.belay, check);
      done.push({ title, ours, theirs: ways.peer && (await costOf(slack, peer.client, ways.peer, check)) });
    }
  }
  report(done);
}
