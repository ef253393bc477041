import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Random } from "../../packages/sandbox/src/model/random.ts";
import { hasPostgres } from "../support/index.ts";
import { findBreaches } from "./count.ts";
import { read, renew } from "./errands.ts";
import { startRig } from "./rig.ts";
import { prepareTraffic } from "./traffic.ts";

describe.skipIf(!hasPostgres())("each count of the chaos run can fail", () => {
  let rig;
  let traffic;
  beforeAll(async () => {
    rig = await startRig();
    traffic = await prepareTraffic(rig, 2, new Random(1));
    await traffic.flow(() => traffic.errands.length < 120);
    await traffic.finish();
  });
  afterAll(() => rig.close());

  const used = new Set();
  function take(kind) {
    const errand = traffic.errands.find((each) => each.kind === kind && !used.has(each));
    used.add(errand);
    return errand;
  }
  const postOf = ({ channel, mark }) => channel.messages.find(({ text }) => text === mark);
  const otherTeam = ({ team }) => traffic.offices.find((office) => office.team !== team).team;
  const again = (errand) => Object.assign(errand, { ending: undefined });

  async function counts() {
    const breaches = Object.entries(await findBreaches(rig, traffic.errands));
    return Object.fromEntries(breaches.map(([name, found]) => [name, found.length]));
  }

  test("with no faults, all are zero", async () => {
    expect(Object.entries(await counts()).filter(([, count]) => count > 0)).toEqual([]);
  });

  const harms = [
    ["sent twice", "send", (errand) => postOf(errand).author.post(errand.channel, errand.mark)],
    ["acknowledged, but missing", "send", (errand) => postOf(errand).delete()],
    ["sent, though declined", "trespass", ({ team, mark }) => team.bot.post(team.channels.eng, mark)],
    ["answer lost", "question", (errand) => errand.heard.pop() && errand.heard.push("[Outcome unknown]")],
    ["answer lost", "approval", (errand) => Object.assign(errand, { answer: "Approve", ending: "declined" })],
    ["result without a ledger row", "send", ({ receipt }) => rig.sql`delete from ledger where id = ${receipt}`],
    ["result without a ledger row", "read", () => rig.sql`delete from ledger where tool = 'slack_read_messages'`],
    ["across workspaces", "trespass", ({ channel, mark }) => channel.workspace.person("ana").post(channel, mark)],
    [
      "across workspaces",
      "read",
      (errand) => {
        errand.agent.person.post(errand.channel, `mark-${otherTeam(errand).slug}-999`);
        return read(again(errand));
      },
    ],
    ["never finished", "send", again],
    [
      "signed out",
      "read",
      (errand) => {
        errand.agent.person.revoke(errand.team.app);
        return read(Object.assign(again(errand), { as: "me" }));
      },
    ],
    [
      "signed out",
      "renewal",
      async (errand) => {
        await errand.team.oauth.revoke(errand.agent.tokens.refresh_token);
        await renew(again(errand));
      },
    ],
  ];

  test.each(harms)("%s: %s", async (name, kind, harm) => {
    const before = await counts();
    await harm(take(kind));
    expect((await counts())[name]).toBeGreaterThan(before[name]);
  });
});
