import { DAY } from "@belay/core";
import type { Message, Person } from "@belay/sandbox";
import { cursorIn } from "../../tests/core/features/catch-up/follow.ts";
import { expectIn } from "../harness/client.ts";
import { type Company, sentAt, urgentFor } from "../harness/company.ts";
import { expectMessages } from "../harness/jobs.ts";
import { type CallTool, type Day, type DayJob, forEach } from "./job.ts";

const MOST_PAGES = 10;

/** Turns pages until they hold all that is wanted, and no further. Both servers get this same luck. */
async function pagesUntil(wanted: Message[], page: (cursor?: string) => Promise<string>, next: typeof cursorIn) {
  const pages = [await page()];
  const complete = () => wanted.every(({ ts }) => pages.some((text) => text.includes(ts)));
  while (!complete() && next(pages.at(-1)) && pages.length < MOST_PAGES) pages.push(await page(next(pages.at(-1))));
  return pages.join("\n");
}

const catchUp = (call: CallTool, args: Record<string, unknown>, wanted: Message[]) =>
  pagesUntil(wanted, (cursor) => call("slack_catch_up", cursor ? { cursor } : args), cursorIn);

/** The peer's search, which beats its history and its unreads at every job here. It filters by whole days. */
function search(call: CallTool, search_query: string, days: number, wanted: Message[]) {
  const filter_date_after = new Date(Date.now() - (days + 1) * DAY).toISOString().slice(0, 10);
  const args = { search_query, filter_date_after, limit: 100 };
  const lastCell = (csv: string) => csv.trimEnd().split(",").at(-1).replace("Cursor", "");
  return pagesUntil(wanted, (cursor) => call("conversations_search_messages", { ...args, cursor }), lastCell);
}

/** The peer's agent is taken to know the member's ID and user groups already. */
function needsMe(title: string, company: Company, me: Person, days: number): DayJob {
  const urgent = urgentFor(company, me, days * 24);
  const groups = company.team.groups.filter(({ members }) => members.includes(me));
  const mentions = [`<@${me.id}>`, "<!channel>", "<!here>", ...groups.map(({ handle }) => `@${handle}`)];
  const isMention = ({ text }: Message) => /<[@!]/.test(text);
  const queries: [string, Message[]][] = [
    [mentions.join(" OR "), urgent.filter(isMention)],
    [`with:<@${me.id}>`, urgent.filter((message) => !isMention(message))],
  ];
  return {
    title,
    belay: (call) => catchUp(call, { since: `${days}d` }, urgent),
    peer: (call) => forEach(queries, ([query, wanted]) => search(call, query, days, wanted)),
    check: (read) => expectMessages(read, urgent),
  };
}

function tenChannels({ projects, stories }: Company): DayJob {
  const news = projects.flatMap(({ messages }) => messages).filter((one) => sentAt(one) > Date.now() - 6.99 * DAY);
  const wanted = [...news, stories.decision.message];
  return {
    title: "A week in ten channels",
    belay: (call) => catchUp(call, { since: "7d", channels: ["#proj-*"] }, wanted),
    peer: (call) => search(call, projects.map(({ name }) => `in:#${name}`).join(" "), 7, wanted),
    check: (read) => expectMessages(read, wanted),
  };
}

function finding({ stories: { incident, decision, ownership }, people, channels, oncall }: Company): DayJob[] {
  const searching = (title: string, query: string, wanted: string): DayJob => ({
    title,
    belay: (call) => call("slack_search", { query }),
    peer: (call) => call("conversations_search_messages", { search_query: query }),
    check: (read) => expectIn(read, wanted),
  });
  const channel = `#${incident.channel.name}`;
  const canvas = people.june.shareFile(channels.general, { name: "Handover", canvas: "Refund 480 EUR by Friday" });
  return [
    {
      title: "An incident with eight threads",
      belay: (call) => call("slack_read_messages", { channel, threads: true }),
      peer: (call) => call("conversations_search_messages", { filter_in_channel: channel, limit: 100 }),
      check: (read) => expectMessages(read, incident.channel.all),
    },
    searching("A decision, with its link", "decision invoicing", decision.message.permalink),
    searching("Who owns a service", "owns invoicing", ownership.message.text),
    {
      title: "The fatal error in an 800 KB log",
      belay: (call) => call("slack_read_file", { file: incident.log.id, find: "fatal" }),
      peer: (call) => call("attachment_get_data", { file_id: incident.log.id }),
      check: (read) => expectIn(read, incident.fatal),
    },
    {
      title: "Read a canvas",
      belay: (call) => call("slack_read_file", { file: canvas.id }),
      check: (read) => expectIn(read, "Refund 480 EUR"),
    },
    {
      title: "Someone's time and presence",
      belay: (call) => call("slack_list_users", { query: "Marchetti" }),
      check: (read) => expectIn(read, /local time .* Europe\/Rome; active/),
    },
    {
      title: "Who is in @oncall",
      belay: (call) => call("slack_list_users", { query: "@oncall" }),
      check: (read) => oncall.members.map(({ id }) => expectIn(read, id)),
    },
  ];
}

/** Catch-ups share a workspace's limits and reads, so each has a workspace of its own. */
export const READING: Day[] = [
  { who: ({ people }) => people.ravi, jobs: (company, me) => [needsMe("What needs me today", company, me, 1)] },
  { who: ({ people }) => people.maya, jobs: (company, me) => [needsMe("What I missed in a week", company, me, 7)] },
  { who: ({ people }) => people.maya, jobs: (company) => [tenChannels(company)] },
  { who: ({ people }) => people.ravi, jobs: finding },
];
