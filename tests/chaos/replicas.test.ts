import { MINUTE, SECOND } from "@belay/core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { hasPostgres, until } from "../support/index.ts";
import { ticketIn } from "../support/records.ts";
import { isAccepted } from "../support/sign-in.ts";
import { startRig } from "./rig.ts";
import { addTeam } from "./team.ts";

describe.skipIf(!hasPostgres())("built replicas on PostgreSQL", () => {
  let rig;
  let team;
  let eng;
  beforeAll(async () => {
    rig = await startRig();
    team = await addTeam(rig);
    eng = team.channels.eng;
  });
  afterAll(() => rig.close());

  const post = (text) => ["slack_post_message", { channel: "#eng", text, as: "bot" }];
  const inSlack = (text) => eng.messages.filter((message) => message.text.includes(text));
  const holdNextPost = () => rig.slack.faults.add({ method: "chat.postMessage", channel: eng, kind: "hold" });
  const cardFor = (text) =>
    until(() =>
      team.team.dm(team.people.cy, team.bot).messages.find(({ json }) => JSON.stringify(json).includes(text)),
    );

  /** Kills both, and starts them late enough for the dead ones' leases and intents to have run out. */
  async function crash() {
    await Promise.all(rig.replicas.map((replica) => replica.stop("SIGKILL")));
    await Promise.all(rig.replicas.map((replica) => replica.start(MINUTE + SECOND)));
  }

  /** A test that moved the clock on puts it back, so that each crash is a minute after its intent. */
  async function restart() {
    await Promise.all(rig.replicas.map((replica) => replica.stop("SIGKILL").then(() => replica.start())));
  }

  test("a member's revoked connection stops on both replicas, and their others go on", async () => {
    const [revoked, kept] = [await team.connect(team.people.ben), await team.connect(team.people.ben)];
    const acceptedBy = ({ tokens }) =>
      Promise.all(rig.replicas.map(({ address }) => isAccepted(`${address}/w/${team.slug}/mcp`, tokens.access_token)));
    expect(await acceptedBy(revoked)).toEqual([true, true]);
    await team.oauth.revoke(revoked.tokens.refresh_token);
    // Far sooner than a cache would run out by itself.
    await until(async () => !(await acceptedBy(revoked)).includes(true), 10 * SECOND);
    expect(await acceptedBy(kept)).toEqual([true, true]);
  });

  test("while the database is down nothing new is sent, and a send under way is answered and recorded later", async () => {
    const ben = await team.connect(team.people.ben);
    const held = holdNextPost();
    const underWay = ben.call(...post("Begun before"));
    await held.reached;
    await rig.database.stop("immediate");
    held.release();
    expect(await underWay).toMatchObject({ isError: false, text: expect.stringContaining("rcp_") });
    const refusal = await ben.call(...post("Begun during")).then(({ text }) => text, String);
    expect(refusal).toMatch(/database.*Try again/);
    expect(inSlack("Begun during")).toEqual([]);

    await rig.database.start();
    await until(async () => !(await ben.call(...post("Begun during"))).isError);
    const repeat = await ben.call(...post("Begun before"));
    expect(repeat).toMatchObject({ isError: false, text: expect.stringContaining("A repeat") });
    expect([inSlack("Begun before").length, inSlack("Begun during").length]).toEqual([1, 1]);
  });

  test("SIGTERM gives a held write's ticket back, and the other replica completes it", async () => {
    const cy = await team.connect(team.people.cy, { approval: "always" });
    const [leaving] = rig.replicas;
    const waiting = (await cy.at(leaving.address)).call(...post("Held over"));
    const card = await cardFor("Held over");
    expect((await leaving.stop("SIGTERM")).code).toBe(0);
    const ticket = ticketIn(await waiting);
    await team.people.cy.press(card, "Approve");
    expect((await cy.call("slack_wait", { ticket })).text).toContain("rcp_");
    expect(inSlack("Held over")).toHaveLength(1);
    await leaving.start();
  });

  /** Makes a call, and crashes once Slack has stored its post and before Slack has answered. */
  async function crashDuring(agent, call, meanwhile = async () => {}) {
    const held = holdNextPost();
    const cutOff = expect(agent.call(...call)).rejects.toThrow();
    await meanwhile();
    await held.reached;
    await crash();
    await cutOff;
    held.release();
  }

  async function expectUnknown(agent, text) {
    const result = await agent.call(...post(text));
    expect(result).toMatchObject({ isError: true, text: expect.stringContaining("Outcome unknown") });
    expect(inSlack(text)).toHaveLength(1);
    const [row] = await rig.sql`select outcome, approver from ledger where id = ${/rcp_\w+/.exec(result.text)[0]}`;
    expect(row.outcome).toBe("unknown");
    return row;
  }

  test("kill -9 between a write's intent and Slack's answer: a repeat is told unknown, and sends nothing", async () => {
    const ben = await team.connect(team.people.ben);
    await crashDuring(ben, post("Cut off"));
    await expectUnknown(ben, "Cut off");
  });

  test("the same for an approved write, whose job another replica takes over", async () => {
    await restart();
    const cy = await team.connect(team.people.cy, { approval: "always" });
    const approve = async () => team.people.cy.press(await cardFor("Approved first"), "Approve");
    await crashDuring(cy, post("Approved first"), approve);
    expect((await expectUnknown(cy, "Approved first")).approver).toBe(team.people.cy.id);
  });

  test("the same for a question: a repeat gets the answer, and asks nothing again", async () => {
    await restart();
    const ben = await team.connect(team.people.ben);
    const ask = ["ask_on_slack", { question: "Red or blue?", channel: "#eng", to: ["@ben"] }];
    await crashDuring(ben, ask);
    team.people.ben.reply(inSlack("Red or blue?")[0], "Vermilion");
    expect((await ben.call(...ask)).text).toContain("Vermilion");
    expect(inSlack("Red or blue?")).toHaveLength(1);
  });
});
