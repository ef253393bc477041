import { DAY } from "@belay/core";
import { allTables } from "@belay/db";
import { eq } from "drizzle-orm";

/** A workspace in which Ben has had the feed for two days. */
export async function feedScene(belay, options = {}) {
  const acme = await belay.addWorkspace({ feed: true, ...options });
  const { ben } = acme.people;
  const dm = acme.team.dm(acme.people.cy, ben);
  const agent = await acme.connect(ben);
  await acme.joinFeed(ben);
  await belay.settle();
  await belay.advance(2 * DAY);
  const calls = (method = /^conversations\.(history|replies)$/) =>
    belay.slack.calls.log.filter((call) => call.workspace === acme.team.id && call.method.match(method));

  return {
    ...acme,
    ...acme.people,
    ...acme.channels,
    acme,
    agent,
    dm,
    me: `<@${ben.id}>`,
    /** The reads of messages since the last catch-up began. */
    calls,
    async catchUp(args = {}, caller = agent) {
      await belay.settle();
      belay.slack.calls.reset();
      return (await caller.call("slack_catch_up", args)).text;
    },
    /** The index's rows, by table. */
    async rows() {
      const tables = allTables().filter(({ derived }) => derived);
      const all = tables.map(async ({ name, table }) => [
        name,
        await belay.core.db.select().from(table).where(eq(table.workspaceId, acme.id)),
      ]);
      return Object.fromEntries(await Promise.all(all));
    },
  };
}
