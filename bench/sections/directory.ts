import { hugeWorkspace } from "@belay/sandbox";
import { type Client, rawClient } from "../harness/client.ts";
import { belaySide, peerSide, readPage, type Side } from "../harness/jobs.ts";
import { addUsualRules, busyChannel } from "../harness/office.ts";
import { PEER, startPeer } from "../harness/peer.ts";
import { atMost, NO_TARGET, progress, shown, table, under } from "../harness/report.ts";
import type { Run } from "../harness/run.ts";
import { prepareSite } from "../harness/site.ts";
import { startSlack } from "../harness/slack.ts";
import { memoryOf } from "../harness/usage.ts";

const TYPO = "#porject-1";

export async function directory(run: Run) {
  const [people, channels] = run.size([20_000, 5000], [2000, 500]);
  const slack = await startSlack(run, { rateLimits: true });
  const site = await prepareSite(run, slack);
  const { workspace, channel, bearer } = await site.seed(async ({ core, addWorkspace }) => {
    const workspace = await addWorkspace(hugeWorkspace(slack, { people, channels }));
    await addUsualRules(core, workspace);
    const { bearer } = await workspace.grant(workspace.people.ben);
    return { workspace, channel: busyChannel(workspace, 1), bearer };
  });

  /** Times some work from `began`, and counts the requests that reached Slack since the last count. */
  async function counted<T>(work: () => Promise<T>) {
    const began = performance.now();
    const result = await work();
    const { log } = slack.calls;
    slack.calls.reset();
    const authors = log.filter(({ method }) => method === "users.info" || method === "bots.info").length;
    const filling = log.filter(
      ({ method, kind }) => kind === "bot" && /^(users|conversations)\.list$/.test(method),
    ).length;
    const ended = performance.now();
    return { result, ended, ms: ended - began, authors, filling, calls: log.length - authors - filling };
  }

  async function firstCalls(began: number, side: Side, mistype: () => ReturnType<Client["attempt"]>) {
    const read = await counted(() => readPage(side, channel, 20, `#${channel.name}`));
    const typo = await counted(mistype);
    if (!typo.result.isError) throw new Error(`A mistyped name was read: ${typo.result.text}`);
    const suggests = typo.result.text.includes(channel.name);
    return { read, typo, suggests, sinceStart: read.ended - began, memory: memoryOf(side.server.pid).most };
  }

  slack.calls.reset();
  const gateway = await site.serve();
  const client = rawClient(workspace.mcpUrl, bearer, run.modern);
  const ours = await firstCalls(gateway.began, belaySide(gateway, client), () =>
    client.attempt("slack_read_messages", { channel: TYPO }),
  );
  await gateway.stop();

  progress("the peer lists the workspace");
  slack.calls.reset();
  const other = await startPeer(run, slack, workspace.people.ben);
  const theirs = await firstCalls(other.began, peerSide(other), () =>
    other.client.attempt("conversations_history", { channel_id: TYPO, limit: "20" }),
  );

  const row = (title: string, pick: (side: typeof ours) => number, judge = (_: number) => NO_TARGET) => {
    const [belay, peer] = [pick(ours), pick(theirs)];
    return [title, belay, peer, peer ? belay / peer : "", ...judge(belay)];
  };
  const yesNo = ({ suggests }: typeof ours) => (suggests ? "yes" : "no");
  table(
    `${shown(people)} people and ${shown(channels)} channels, from nothing, beside ${PEER}`,
    ["What", "Belay", "Peer", "Ratio", "Target", ""],
    [
      row("From the process's start to the first read by name, ms", (side) => side.sinceStart),
      row(
        "That call alone, ms",
        (side) => side.read.ms,
        (ms) => under(ms, 1000),
      ),
      row(
        "Slack calls until then",
        (side) => side.read.calls,
        (calls) => atMost(calls, 5),
      ),
      row("and look-ups of authors", (side) => side.read.authors),
      row("and pages listed in the background", (side) => side.read.filling),
      row(
        "A mistyped name, ms",
        (side) => side.typo.ms,
        (ms) => under(ms, 1000),
      ),
      row("Its Slack calls", (side) => side.typo.calls + side.typo.authors),
      ["It suggests the right name", yesNo(ours), yesNo(theirs), "", ...atMost(Number(!ours.suggests), 0, "yes")],
      row("Most memory, MB", (side) => side.memory),
    ],
    "One try each, with Slack's tier limits on. Belay starts with an empty directory and answers while it fills. " +
      "The peer starts with an empty cache and answers once it is full; one of its calls is the check that it is.",
  );
}
