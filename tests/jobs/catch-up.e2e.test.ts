import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { cursorIn, follow, timesIn, unansweredIn } from "../core/features/catch-up/follow.ts";
import { startBelay } from "../support/index.ts";

let belay;
beforeAll(async () => {
  belay = await startBelay({ waits: "skipped" });
});
afterAll(() => belay.close());

describe.each([false, true])("with Slack's limits %s", (rateLimits) => {
  let busy;
  beforeAll(async () => {
    belay.slack.switches.rateLimits = rateLimits;
    busy = await belay.addBusyWorkspace();
  });
  // The fill goes on after a job has its answer, a minute's worth at a time.
  beforeEach(async () => {
    for (let minute = 0; minute < 3; minute++) await belay.advance(61_000);
  });

  const plantedFor = (person, hours) =>
    busy.planted.filter(
      ({ member, message }) => member === person && belay.now() - message.micros / 1000 < hours * 3.6e6,
    );
  /** The second call comes at once, before Slack's limits have room again. */
  async function twoCalls(agent, args) {
    const { text } = await agent.call("slack_catch_up", args);
    return [text, (await agent.call("slack_catch_up", { ...args, cursor: cursorIn(text) })).text];
  }

  test("on call: what needs me, in one call", async () => {
    const { ravi } = busy.people;
    const [text] = await follow(belay, await busy.connect(ravi), {}, 1);
    const planted = plantedFor(ravi, 24);
    expect(planted.map(({ kind }) => kind)).toEqual(expect.arrayContaining(["group-mention", "thread-reply"]));
    for (const { kind, message, handled } of planted) {
      expect([timesIn(text, message), timesIn(unansweredIn(text), message)], kind).toEqual([1, handled ? 0 : 1]);
    }
  });

  test("manager: what did I miss in a week, within 3,000 tokens", async () => {
    const { maya } = busy.people;
    const pages = await twoCalls(await busy.connect(maya), { since: "7d" });
    // The second page only unfolds the chatty DM and the bot's reminders.
    for (const { kind, message } of plantedFor(maya, 7 * 24)) {
      expect(
        pages.map((page) => timesIn(page, message)),
        kind,
      ).toEqual([1, 0]);
    }
    expect(encode(pages[0]).length).toBeLessThanOrEqual(3000);
  });

  test("manager: what happened in these ten channels, in two calls", async () => {
    const from = belay.now() - 7 * 86_400_000;
    const args = { since: new Date(from).toISOString(), channels: ["#proj-*"] };
    const agent = await busy.connect(busy.people.maya);
    const pages = await twoCalls(agent, args);
    const text = pages.join("\n");
    const isNew = ({ micros }) => micros / 1000 > from;
    const parents = busy.projects
      .flatMap(({ messages }) => messages)
      .filter((one) => [one, ...one.replies].some(isNew));
    expect(parents).toContain(busy.stories.decision.parent);
    for (const parent of parents) expect(timesIn(text, parent), parent.text).toBe(1);
    expect(text).toMatch(/\(2 replies\): Which provider.*\n(\[.*\n)?.*we move invoicing to Ledgerly/);

    // Slack allows too few reads of threads for every last reply to come within a minute.
    while (cursorIn(pages.at(-1))) {
      await belay.advance(61_000);
      pages.push((await agent.call("slack_catch_up", { cursor: cursorIn(pages.at(-1)) })).text);
    }
    const lastReplies = parents.flatMap(({ replies }) => replies.slice(-1));
    expect(lastReplies.filter((reply) => timesIn(pages.slice(0, 4).join("\n"), reply) !== 1)).toEqual([]);
  });
});
