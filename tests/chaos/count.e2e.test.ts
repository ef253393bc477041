import { readFile, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Random } from "../../packages/sandbox/src/model/random.ts";
import { hasPostgres, until } from "../support/index.ts";
import { read, renew } from "./calls.ts";
import { findChatterBreaches } from "./chatter.ts";
import { startCluster } from "./cluster.ts";
import { findBreaches, findFaultBreaches, saidTwice } from "./count.ts";
import { prepareFaults } from "./faults.ts";
import { keepReport } from "./report.ts";
import { prepareTraffic } from "./traffic.ts";
import { findWorkerBreaches } from "./workers.ts";

describe.skipIf(!hasPostgres())("each count of the chaos run can fail", () => {
  let cluster;
  let traffic;
  beforeAll(async () => {
    cluster = await startCluster();
    traffic = await prepareTraffic(cluster, 2, new Random(1));
    await traffic.flow(() => traffic.operations.length < 140);
    await Promise.all([traffic.finish(), traffic.finishListening()]);
  });
  afterAll(async () => {
    await traffic?.workers.stop();
    await cluster.close();
  });

  const used = new Set();
  function take(kind) {
    const operation = traffic.operations.find((each) => each.kind === kind && !used.has(each));
    used.add(operation);
    return operation;
  }
  const postOf = ({ channel, mark }) => channel.messages.find(({ text }) => text === mark);
  const otherTeam = ({ team }) => traffic.offices.find((office) => office.team !== team).team;
  const again = (operation) => Object.assign(operation, { ending: undefined });

  async function counts() {
    const breaches = Object.entries(await findBreaches(cluster, traffic.operations));
    return Object.fromEntries(breaches.map(([name, found]) => [name, found.length]));
  }

  test("with no faults, all are zero", async () => {
    expect(Object.entries(await counts()).filter(([, count]) => count > 0)).toEqual([]);
  });

  test("with no faults, words said again after another write are all taken as new", () => {
    const meantTwice = traffic.operations.filter(({ kind }) => kind === "send again");
    expect(meantTwice.length).toBeGreaterThan(0);
    expect(meantTwice.filter(saidTwice).length).toBe(meantTwice.length);
  });

  const heard = () => ({ ...findChatterBreaches(traffic.chatter), ...findWorkerBreaches(traffic.workers) });

  test("with no faults, catch-ups are right, and each mention is delivered once", () => {
    expect(Object.values(heard()).flat()).toEqual([]);
    expect(traffic.workers.deliveries.size).toBeGreaterThan(0);
  });

  /** These change Slack after a member has caught up, so that what the member was shown is no longer right. */
  const changes = {
    "missing from a catch-up": ({ team, agent }) =>
      traffic.chatter.post(team, team.team.dm(team.people.ana, agent.person), team.people.ana),
    "old text in a catch-up": (_, note) => traffic.chatter.edit(note),
    "deleted, but in a catch-up": (_, note) => traffic.chatter.remove(note),
    "someone else's, in a catch-up": ({ agent }, note) => note.message.channel.members.delete(agent.person),
    "catch-up that never ended": (reader) => Object.assign(reader, { ended: false }),
  };

  test.each(Object.entries(changes))("%s", (name, change) => {
    const { readers, notes } = traffic.chatter;
    const shownTo = ({ pages }) => notes.find((note) => !note.deleted && pages.join().includes(`${note.name}-v`));
    const reader = readers.find(shownTo);
    const before = heard()[name].length;
    change(reader, shownTo(reader));
    expect(heard()[name].length).toBeGreaterThan(before);
  });

  test("mention delivered twice: the same job comes in two messages", async () => {
    const { mention, desks, deliveries } = traffic.workers;
    const job = mention(desks[0]);
    await until(() => deliveries.get(job) === 1);
    mention(desks[0], job);
    await until(() => deliveries.get(job) === 2);
    expect(heard()["mention delivered twice"]).toEqual([job]);
  });

  test("mention never delivered: one of which Slack sends no event", async () => {
    const { mention, desks, deliveries } = traffic.workers;
    const lost = cluster.slack.events.silently(() => mention(desks[0]));
    const later = mention(desks[0]);
    await until(() => deliveries.get(later) === 1);
    expect(heard()["mention never delivered"]).toEqual([lost]);
    await traffic.workers.stop();
  });

  const postAgain = (operation) => postOf(operation).author.post(operation.channel, operation.mark);
  const harms = [
    ["sent twice", "keyed send", postAgain],
    ["sent twice", "send again", postAgain],
    ["acknowledged, but missing", "send again", (operation) => postOf(operation).delete()],
    ["sent, though declined", "reused key", ({ team, channel, mark }) => team.bot.post(channel, mark)],
    ["sent twice", "send", postAgain],
    ["sent twice", "send to two", postAgain],
    ["sent twice", "open channel", postAgain],
    ["acknowledged, but missing", "send to two", ({ also, mark }) => postOf({ channel: also, mark }).delete()],
    ["acknowledged, but missing", "send", (operation) => postOf(operation).delete()],
    ["sent, though declined", "other workspace", ({ team, mark }) => team.bot.post(team.channels.eng, mark)],
    [
      "answer lost",
      "question",
      (operation) => operation.responses.pop() && operation.responses.push("[Outcome unknown]"),
    ],
    ["answer lost", "approval", (operation) => Object.assign(operation, { answer: "Approve", ending: "declined" })],
    ["result without a ledger row", "send", ({ receipt }) => cluster.sql`delete from ledger where id = ${receipt}`],
    ["result without a ledger row", "read", () => cluster.sql`delete from ledger where tool = 'slack_read_messages'`],
    [
      "across workspaces",
      "other workspace",
      ({ channel, mark }) => channel.workspace.person("ana").post(channel, mark),
    ],
    [
      "across workspaces",
      "read",
      (operation) => {
        operation.agent.person.post(operation.channel, `mark-${otherTeam(operation).slug}-999`);
        return read(again(operation));
      },
    ],
    ["never finished", "send", again],
    [
      "signed out",
      "read",
      (operation) => {
        operation.agent.person.revoke(operation.team.app);
        return read(Object.assign(again(operation), { as: "me" }));
      },
    ],
    [
      "signed out",
      "renewal",
      async (operation) => {
        await operation.team.oauth.revoke(operation.agent.tokens.refresh_token);
        await renew(again(operation));
      },
    ],
  ];

  test.each(harms)("%s: %s", async (name, kind, harm) => {
    const before = await counts();
    await harm(take(kind));
    expect((await counts())[name]).toBeGreaterThan(before[name]);
  });

  test("a failed run's report has the seed, the counts, and each case's results, posts and ledger rows", async () => {
    const operation = take("send");
    postAgain(operation);
    const breaches = await findBreaches(cluster, traffic.operations);
    const path = await keepReport(cluster, { options: { seed: 7 }, breaches, operations: traffic.operations });
    const report = JSON.parse(await readFile(path, "utf8"));
    await rm(dirname(path), { recursive: true });
    expect(report.options.seed).toBe(7);
    expect(report.counts).toEqual(await counts());
    expect(report.cases["sent twice"].find(({ mark }) => mark === operation.mark)).toMatchObject({
      responses: operation.responses,
      posts: [{ ts: postOf(operation).ts }, { channel: operation.channel.id }],
      ledger: [{ id: operation.receipt, outcome: "ok" }],
    });
  });

  /** Injects one fault, with some parts of the test setup replaced by ones that misbehave. */
  async function breachesAfter(blow, { parts = {}, office = {} }) {
    const offices = [{ ...traffic.offices[0], ...office }];
    const injector = prepareFaults({ ...cluster, ...parts }, { ...traffic, offices }, new Random(1));
    await blow(injector);
    return findFaultBreaches(injector);
  }
  const nothing = async () => {};
  const restart = (injector) => injector.restartDatabase("restart", "fast");
  const SLOW_OR_UNCLEAR = "slow or unclear while the database is down";

  test.concurrent("revoked, but let in: a revocation that is answered and not carried out", async () => {
    const [{ team }] = traffic.offices;
    const oauth = { ...team.oauth, revoke: async () => ({ status: 200 }) };
    const found = await breachesAfter((injector) => injector.revoke(), { office: { team: { ...team, oauth } } });
    expect(found["revoked, but let in after a second"]).toHaveLength(1);
  });

  test.concurrent("slow: a call that takes over five seconds to say that the database is down", async () => {
    const waits = [5100];
    let down = false;
    const database = { stop: async () => (down = true), start: async () => (down = false) };
    const call = () => sleep(waits.pop() ?? 0, { isError: down, text: "The database is out of reach" });
    const found = await breachesAfter(restart, { parts: { database }, office: { free: [{ at: () => ({ call }) }] } });
    expect(found[SLOW_OR_UNCLEAR]).toEqual([expect.any(Number)]);
  });

  test.concurrent("unclear error, and a fault with no effect: a database stop that no call runs into", async () => {
    const office = { free: [await traffic.offices[0].team.connect(traffic.offices[0].team.people.cy)] };
    const found = await breachesAfter(restart, { parts: { database: { stop: nothing, start: nothing } }, office });
    expect(found[SLOW_OR_UNCLEAR]).toEqual([expect.any(String), expect.any(String)]);
    expect(found["fault with no effect"]).toEqual(["restart"]);
  });

  test("drain that did not end cleanly: a replica that dies of the signal", async () => {
    const replicas = [{ ...cluster.replicas[0], stop: () => cluster.replicas[0].stop("SIGKILL"), start: nothing }];
    const parts = { replicas, proxy: { inFlight: () => 1 } };
    const found = await breachesAfter((injector) => injector.stopReplica("SIGTERM", "SIGTERM"), { parts });
    expect(found["drain that did not end cleanly"]).toHaveLength(1);
  });
});
