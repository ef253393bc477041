import { expect, onTestFinished, test } from "vitest";
import { busyWorkspace, startSandbox, untidyWorkspace } from "../../index.ts";

const DAY = 86_400_000;
const END = Date.UTC(2027, 0, 25, 9);

async function sandboxAt(start: number) {
  const clock = { now: start };
  const heard = [];
  async function deliver(_, { body }) {
    heard.push({ at: clock.now, ...JSON.parse(body).event });
    return new Response("");
  }
  const slack = await startSandbox({ now: () => clock.now, seed: 1, fetch: deliver });
  onTestFinished(slack.close);
  return { slack, clock, heard };
}

const messagesOf = ({ workspace }) => [...workspace.world.channels.values()].flatMap((channel) => channel.all);

test.each([1, 2])("the untidy workspace of seed %i has its size, and its ground truth is whole", async (seed) => {
  const { slack } = await sandboxAt(END);
  const company = untidyWorkspace(slack, { seed });
  const { workspace, people, needs, needless, stories, leftAt } = company;
  const { member } = people;
  const firstNames = workspace.people.filter(({ bot }) => !bot).map(({ realName }) => realName.split(" ")[0]);
  const all = messagesOf(company);
  expect([firstNames.length, new Set(firstNames).size]).toEqual([150, 149]);
  expect([true, false].map((kind) => member.channels.list.filter(({ named }) => named === kind).length)).toEqual([
    90, 44,
  ]);
  expect(Math.round(all.length / 1000)).toBe(6);
  expect(all.filter(({ micros }) => micros / 1000 > END)).toEqual([]);
  expect([needs.length, needless.length, stories.support.unanswered.length]).toEqual([26, 24, 28]);
  expect(needs.filter(({ at }) => at > END - DAY)).toHaveLength(3);
  expect(needs.filter(({ at }) => at < leftAt)).toEqual([]);
  const outside = needs.filter(({ message }) => !message.channel.members.has(member));
  expect(outside.map(({ kind }) => kind)).toEqual(["not-joined"]);

  const known = new Set(
    [...needs, ...needless].flatMap(({ message }) => [message, ...(message.parent?.replies ?? [])]),
  );
  const names = new RegExp(`<@${member.id}>|\\b${member.displayName}\\b`);
  const naming = all.filter(({ text, json }) => names.test(text + JSON.stringify(json.attachments)));
  expect(naming.filter((message) => !known.has(message)).map(({ text }) => text)).toEqual([]);
  expect(needs.find(({ kind }) => kind === "edit").message.text).toContain(`<@${member.id}>`);
  expect(needs.find(({ kind }) => kind === "everyone").message.text).toContain("<!channel>");
});

test.each([
  ["untidy", untidyWorkspace],
  ["busy", busyWorkspace],
])("the %s workspace, played, sends its events in time and ends as it would be made at once", async (_, generate) => {
  const app = { eventsUrl: "https://listener.example", botEvents: [], userEvents: ["message.channels", "message.im"] };
  const atOnce = await sandboxAt(END);
  const whole = generate(atOnce.slack, { app });
  const { slack, clock, heard } = await sandboxAt(END - 3 * DAY);
  const played = generate(slack, { app, endsAt: END });
  for (const person of played.workspace.people.slice(0, 3)) person.userToken(played.app);
  const before = new Set(messagesOf(played));
  expect(
    [...before].filter(({ micros, json }) => Math.max(micros / 1e6, json.latest_reply ?? 0) > clock.now / 1000),
  ).toEqual([]);

  await played.play((ms) => (clock.now += ms));
  const state = (made) =>
    messagesOf(made)
      .map(({ ts, json, text, reactions }) =>
        [ts, text, json.reply_count, json.latest_reply, reactions].map((one) => JSON.stringify(one)).join(),
      )
      .sort();
  expect(state(played)).toEqual(state(whole));
  expect([clock.now, atOnce.heard]).toEqual([END, []]);
  const posts = heard.filter(({ hidden }) => !hidden);
  const times = posts.map(({ ts }) => Number(ts));
  expect(times).toEqual(times.toSorted((a, b) => a - b));
  expect(posts.filter(({ at, ts }) => at < ts * 1000 - 1 || at > ts * 1000 + 300_001)).toEqual([]);
  const added = played.workspace.general.all.filter((message) => !before.has(message)).map(({ ts }) => ts);
  expect(added.length).toBeGreaterThan(3);
  expect(posts.map(({ ts }) => ts)).toEqual(expect.arrayContaining(added));
});
