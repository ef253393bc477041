import { freePort } from "../../tests/support/index.ts";
import { expectIn, rawClient } from "../harness/client.ts";
import { timed } from "../harness/load.ts";
import { openOffice } from "../harness/office.ts";
import { percentile, table, under } from "../harness/report.ts";
import type { Run } from "../harness/run.ts";

const WARM_UP = 30;

export async function waits(run: Run) {
  const count = run.size(500, 30);
  const { slack, site, app, bot, people, channels, slug, bearer } = await openOffice(run);
  await app.verifyEvents();
  const second = await site.serve({ PORT: String(await freePort()) });
  const client = rawClient(`${second.address}/w/${slug}/mcp`, bearer, run.modern);

  async function measure(what: string, args: Record<string, unknown>, lead: string) {
    const times = [];
    for (let n = 0; n < WARM_UP + count; n++) {
      let result: Promise<string>;
      await new Promise((waiting, failed) => {
        result = client.call("slack_wait", args, (text) => text.includes("Waiting for") && waiting(undefined));
        result.then((text) => failed(new Error(`The call did not wait: ${text}`)), failed);
      });
      const ms = await timed(async () => {
        people.ben.post(channels.eng, `${lead} build ${n}.`);
        expectIn(await result, `build ${n}.`);
      });
      if (n >= WARM_UP) times.push(ms);
      await slack.events.idle();
    }
    const [p50, p99] = [0.5, 0.99].map((share) => percentile(times, share));
    return [what, count, p50, p99, ...under(p99, 50)];
  }

  table(
    "From Slack's event on one replica to the waiting call's return on another",
    ["Wait", "Messages", "p50 ms", "p99 ms", "Target", ""],
    [
      await measure("A post", { channel: "#eng", from: "@ben", contains: "deployed" }, "Deployed"),
      await measure("A mention", { mentions: true }, `<@${bot.id}> check`),
    ],
    "Each reads its message back from Slack once, so Slack's own time for that call comes on top.",
  );
}
