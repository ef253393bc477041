import { HOUR, MINUTE, SECOND, slackClientFor } from "@belay/core";
import { slackTokens } from "@belay/db";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { startBelay } from "../../../support/index.ts";
import { ticketIn } from "../../../support/records.ts";

const REFRESH = "oauth.v2.user.access";

let belay, impatient;
beforeAll(async () => {
  belay = await startBelay();
  impatient = await belay.replica({ waits: "skipped" });
});
afterEach(async () => {
  belay.slack.faults.clear();
  belay.slack.switches.refreshGraceSeconds = 0;
  // So that no test's refreshes are counted in the next.
  await belay.core.db.delete(slackTokens);
});
afterAll(() => belay.close());

async function setUp(terms?) {
  const acme = await belay.addWorkspace({ rotation: true });
  return { acme, ben: await acme.connect(acme.people.ben, terms) };
}

const whoIs = ({ workspace, member }) =>
  slackClientFor(belay.core, workspace, member.id, { deadline: performance.now() + 30_000 }).call("auth.test");

test("a renewed token that has expired by the time it is used is renewed again", async () => {
  const { ben } = await setUp();
  belay.slack.expireTokens();
  const held = belay.slack.faults.add({ method: REFRESH, kind: "hold" });
  const asking = whoIs(ben);
  await held.reached;
  belay.slack.expireTokens();
  held.release();
  await expect(asking).resolves.toMatchObject({ user: "ben" });
});

describe("the refresh job", () => {
  test("backs off while Slack refuses, and renews the token once Slack accepts", async () => {
    const { ben } = await setUp();
    const refusal = belay.slack.faults.add({ method: REFRESH, kind: "error", error: "access_denied", times: 50 });
    await belay.advance(10 * HOUR);
    for (let seconds = 0; seconds < 10; seconds++) await belay.advance(SECOND);
    // At 0, 2 and 6 seconds, and at 14 and 30 if the machine is slow.
    expect(refusal.hits).toBeGreaterThanOrEqual(3);
    expect(refusal.hits).toBeLessThanOrEqual(5);

    refusal.remove();
    await belay.advance(MINUTE);
    expect(belay.slack.calls.of(REFRESH).at(-1).error).toBeUndefined();
    await expect(whoIs(ben)).resolves.toMatchObject({ user: "ben" });
  });

  test("tries again at once after a lost answer, however long it had been backing off", async () => {
    const { ben } = await setUp();
    belay.slack.switches.refreshGraceSeconds = 60;
    const refusal = belay.slack.faults.add({ method: REFRESH, kind: "error", error: "access_denied", times: 8 });
    const lost = belay.slack.faults.add({ method: REFRESH, kind: "drop", after: true });
    await belay.advance(10 * HOUR);
    while (lost.hits === 0) await belay.advance(10 * MINUTE);
    expect(refusal.hits).toBe(8);

    await belay.advance(3 * HOUR);
    await expect(whoIs(ben)).resolves.toMatchObject({ user: "ben" });
  });

  test("backs off too when every answer is lost", async () => {
    await setUp();
    const lost = belay.slack.faults.add({ method: REFRESH, kind: "http", status: 503, times: 4 });
    await belay.advance(10 * HOUR);
    await expect.poll(() => lost.hits, { timeout: 8000 }).toBeGreaterThan(1);
    expect([2, 3]).toContain(lost.hits);
  });
});

describe("an approved write that is being decided again", () => {
  async function approveDuring(trouble) {
    const { acme, ben } = await setUp({ approval: "risky", via: impatient });
    const held = await ben.call("slack_post_message", { channel: "#eng", text: "ship it", as: "me" });
    await belay.advance(2 * MINUTE);
    const fault = trouble();
    await acme.people.ben.press(acme.team.dm(acme.bot, acme.people.ben).messages.at(-1), "Approve");
    await belay.settle();
    expect(fault.hits).toBeGreaterThan(0);
    fault.remove();
    await belay.advance(MINUTE);
    const { isError } = await ben.call("slack_wait", { ticket: ticketIn(held) });
    return { isError, posted: acme.channels.eng.messages.map(({ text }) => text) };
  }
  const failing = (method, error) => belay.slack.faults.add({ method, kind: "error", error, times: 100 });

  test.each(["fatal_error", "request_timeout"])("outlasts %s", async (error) => {
    const outcome = await approveDuring(() => failing("conversations.info", error));
    expect(outcome).toEqual({ isError: false, posted: ["ship it"] });
  });

  test.each(["access_denied", "bad_client_secret"])("outlasts a token refresh that fails with %s", async (error) => {
    const outcome = await approveDuring(() => {
      belay.slack.expireTokens();
      return failing(REFRESH, error);
    });
    expect(outcome).toEqual({ isError: false, posted: ["ship it"] });
  });

  test("ends at a refusal", async () => {
    const outcome = await approveDuring(() => failing("conversations.info", "access_denied"));
    expect(outcome).toEqual({ isError: true, posted: [] });
  });
});
