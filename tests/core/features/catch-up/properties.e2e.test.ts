import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startBelay } from "../../../support/index.ts";
import { cursorIn, follow, sectionIn, timesIn, unansweredIn } from "./follow.ts";

let belay;
beforeAll(async () => {
  belay = await startBelay({ waits: "skipped" });
});
afterAll(() => belay.close());

const CONDITIONS = {
  "limits off": {},
  "limits on, and half of search's hits lost": { rateLimits: true, searchLoses: 0.5 },
  "five history calls a minute, and no hits": { rateLimits: true, fiveHistoryCalls: true, searchLoses: 1 },
};
/** `CATCH_UP_RUNS=20` tries more seeds. */
const numRuns = Number(process.env.CATCH_UP_RUNS ?? 3);

test.each(Object.keys(CONDITIONS).map((name, seed) => [name, seed]))(
  "followed to its end, a catch-up gives every planted item, and nothing twice: %s",
  { timeout: 60_000 * numRuns },
  async (name, seed) => {
    Object.assign(
      belay.slack.switches,
      { rateLimits: false, searchLoses: 0, fiveHistoryCalls: false },
      CONDITIONS[name],
    );
    const whose = fc.oneof(fc.constant(0), fc.nat(19));
    const property = fc.asyncProperty(fc.nat(), whose, fc.boolean(), async (seed, who, withChannels) => {
      const busy = await belay.addBusyWorkspace({ seed });
      const member = busy.members[who];
      const args = { since: "7d", channels: withChannels ? ["#proj-b*", "#general"] : undefined };
      const pages = await follow(belay, await busy.connect(member), args);
      const text = pages.join("\n");
      const parts = [unansweredIn(text), sectionIn(text, "You responded")];

      expect(cursorIn(pages.at(-1))).toBeUndefined();
      expect(pages.at(-1)).toMatch(/Covered in full: (\d+) of \1 conversations/);
      for (const { kind, message } of busy.planted.filter((item) => item.member === member)) {
        // One that search showed first comes again, beside its response.
        expect(Math.max(...parts.map((part) => timesIn(part, message))), kind).toBe(1);
      }
      // Two conversations can hold the same ts.
      const stamps = text.match(/^\d+\.\d+(?= )/gm);
      const holders = (ts) => [...busy.team.world.channels.values()].filter((channel) => channel.find(ts)).length;
      for (const ts of stamps) expect(timesIn(parts[0], { ts }), ts).toBeLessThanOrEqual(holders(ts));
    });
    await fc.assert(property, { seed, numRuns, endOnFailure: true });
  },
);
