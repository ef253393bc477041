import { expect, onTestFinished, test } from "vitest";
import { busyWorkspace, startSandbox, wideWorkspace } from "../index.ts";

test.each([1, 2, 3])(
  "the busy workspace of seed %i is two weeks of work, with items for every member",
  async (seed) => {
    const slack = await startSandbox();
    onTestFinished(() => slack.close());
    const { workspace, members, planted, stories } = busyWorkspace(slack, { seed });
    const messages = [...workspace.channels.values()].flatMap((channel) => channel.all);
    const ages = messages.map(({ micros }) => (slack.now() - micros / 1000) / 86_400_000);

    expect(workspace.channels.size).toBeGreaterThanOrEqual(30);
    expect(messages.length).toBeGreaterThanOrEqual(1000);
    expect([Math.floor(Math.min(...ages)), Math.ceil(Math.max(...ages))]).toEqual([0, 14]);
    expect(new Set(planted.map(({ member }) => member))).toEqual(new Set(members));
    expect(members).toHaveLength(20);
    for (const { member, message } of planted) {
      expect(message.channel.members.has(member) && message.author !== member).toBe(true);
    }
    expect(stories.incident.threads).toHaveLength(8);
  },
);

test("each member of a wide workspace is in as many conversations as were asked for", async () => {
  const slack = await startSandbox();
  onTestFinished(() => slack.close());
  const { members, planted } = wideWorkspace(slack, { members: 3, conversations: 61 });
  expect(members.map(({ channels }) => channels.size)).toEqual([61, 61, 61]);
  expect(planted.filter(({ member, message }) => message.channel.members.has(member))).toHaveLength(15);
});
