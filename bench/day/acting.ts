import assert from "node:assert/strict";
import type { Channel, Message, Person } from "@belay/sandbox";
import { until } from "../../tests/support/index.ts";
import { receiptIn } from "../../tests/support/records.ts";
import { xlsxOf } from "../../tests/support/sample-files.ts";
import { expectIn } from "../harness/client.ts";
import type { Company } from "../harness/company.ts";
import { startWait } from "../harness/questions.ts";
import { type Day, type DayJob, forEach } from "./job.ts";

const as = "me";

/** A check that each list has gained one message with this text since the last check. */
function gainedOne(lists: () => Message[][], text: string) {
  let checks = 0;
  return () => {
    checks++;
    for (const list of lists())
      assert.equal(list.filter(({ json }) => JSON.stringify(json).includes(text)).length, checks);
  };
}

function byBoth({ channels: { general, releases, support }, stories: { tickets } }: Company, me: Person): DayJob[] {
  const places = [general, releases, support];
  releases.add(me);
  const names = places.map(({ name }) => `#${name}`);
  const notes = "Version 2.4 is out, with faster imports, a new map view and fixes to invoice rounding";
  const text = "Is there any news on this";
  const [threadTs, ...also] = tickets.map(({ ts }) => ts);
  return [
    {
      title: "Release notes in three channels",
      belay: (call) => call("slack_post_message", { channel: names[0], also: names.slice(1), text: notes, as }),
      peer: (call) => forEach(names, (channel_id) => call("conversations_add_message", { channel_id, text: notes })),
      check: gainedOne(() => places.map(({ messages }) => messages), notes),
    },
    {
      title: "Nudge six tickets in their threads",
      belay: (call) => call("slack_reply_thread", { channel: "#support", threadTs, also, text, as }),
      peer: (call) =>
        forEach(tickets, ({ ts }) =>
          call("conversations_add_message", { channel_id: "#support", thread_ts: ts, text }),
        ),
      check: gainedOne(() => tickets.map(({ replies }) => replies), text),
    },
    {
      title: "Mark a channel read",
      belay: (call) => call("slack_mark_read", { channel: "#support" }),
      peer: (call) => call("conversations_mark", { channel_id: "#support" }),
      check() {
        assert.equal(support.readMarks.get(me), support.messages.at(-1).ts);
        support.readMarks.delete(me);
      },
    },
  ];
}

function chores({ team, channels: { support, fernhill }, stories, people }: Company, me: Person): DayJob[] {
  const drafting = (title: string, { channel, permalink }: Message): DayJob => ({
    title,
    belay: (call) => call("slack_reply_thread", { channel: permalink, text: "By Friday", draft: true }),
    check: () => assert.equal(channel.drafts.get(me).text, "By Friday"),
  });
  const sheet = people.farah.shareFile(fernhill, { name: "refunds.xlsx", content: xlsxOf({ Open: [["480 EUR"]] }) });
  return [
    drafting("Draft a reply", stories.tickets[0]),
    drafting("Draft an answer in a shared channel", stories.customerQuestion),
    {
      title: "Read a spreadsheet",
      belay: (call) => call("slack_read_file", { file: sheet.id }),
      check: (read) => expectIn(read, "480 EUR"),
    },
    {
      title: "Update a progress message five times",
      async belay(call) {
        await call("slack_post_message", { channel: "#support", text: "Step 0", as });
        const edit = { channel: "#support", messageTs: support.messages.at(-1).ts };
        return forEach([1, 2, 3, 4, 5], (step) => call("slack_edit_message", { ...edit, text: `Step ${step}` }));
      },
      check: () => assert.equal(support.messages.at(-1).text, "Step 5"),
    },
    {
      title: "Schedule a reminder, list it, cancel it",
      async belay(call) {
        const text = await call("slack_post_message", { channel: "me", text: "Renew it", at: "tomorrow 9am", as });
        expectIn(await call("slack_wait", {}), "Renew it");
        return call("slack_undo", { receipt: receiptIn({ text }) });
      },
      check: () => assert.deepEqual(team.scheduled, []),
    },
    {
      title: "Set my status",
      belay: (call) => call("slack_set_status", { text: "At lunch", until: "1h" }),
      check: () => assert.equal(me.status.text, "At lunch"),
    },
  ];
}

/** The others answer at once, so the time is Belay's and Slack's alone. */
function waiting({ team, bot, deployBot, channels, people: { ravi, theo } }: Company, me: Person): DayJob[] {
  async function answeredBy(people: Person[], channel: Channel, result: Promise<string>) {
    const asked = until(() => channel.all.findLast(({ buttons }) => buttons.length > 0));
    await Promise.race([asked, result]);
    for (const person of people) await person.press(await asked, "Yes");
    return result;
  }
  const question = { question: "Roll back?", options: ["Yes", "No"] };
  const { deploys, releases } = channels;
  releases.add(ravi, theo);
  deploys.add(me, bot);
  return [
    {
      title: "Open an incident channel and ask there",
      async belay(call) {
        const channel = "#inc-maps";
        const setUp = { invite: ["@oncall"], topic: "Maps are down", pin: "Runbook: https://wiki.example/maps" };
        await call("slack_manage_channel", { channel, create: "public", addBot: true, ...setUp, as });
        return answeredBy(
          [ravi],
          team.channel("inc-maps"),
          call("ask_on_slack", { ...question, channel, to: "@ravi" }),
        );
      },
      check: (read) => expectIn(read, "Yes") && assert.equal(team.channel("inc-maps").topic, "Maps are down"),
    },
    {
      title: "Go on only when two people agree",
      belay: (call) =>
        answeredBy(
          [ravi, theo],
          releases,
          call("ask_on_slack", { ...question, channel: "#releases", to: ["@ravi", "@theo"], need: "all" }),
        ),
      check: (read) => expectIn(read, "All 2 answered"),
    },
    {
      title: "Wait until the deploy bot posts",
      async belay(call) {
        const result = call("slack_wait", { channel: "#deploys", from: "buildbot", contains: "2.4.1", since: "1m" });
        deployBot.post(deploys, "Deployed 2.4.1");
        return result;
      },
      check: (read) => expectIn(read, "Deployed 2.4.1"),
    },
    {
      title: "Take a mention of the bot",
      async belay(call) {
        const { result } = await startWait({ call }, { mentions: true });
        me.post(deploys, `<@${bot.id}> can you look?`);
        return result;
      },
      check: (read) => expectIn(read, "can you look?"),
    },
  ];
}

export const ACTING: Day = {
  who: ({ people }) => people.june,
  jobs: (company, me) => [byBoth, chores, waiting].flatMap((jobs) => jobs(company, me)),
};
