import type { Channel } from "../model/channel.ts";
import type { Message } from "../model/message.ts";
import type { Person } from "../model/person.ts";
import type { Random } from "../model/random.ts";
import { type Company, colleaguesIn } from "./company.ts";
import { thing } from "./words.ts";
import { HOURS_A_DAY, type Writer } from "./writer.ts";

/** A message that a member's catch-up must give. */
export interface Planted {
  member: Person;
  kind: "dm" | "group-dm" | "mention" | "thread-mention" | "group-mention" | "channel-mention" | "thread-reply";
  message: Message;
  /** The member has since replied or reacted. The others are the urgent ones. */
  handled: boolean;
}

type Item = Omit<Planted, "member" | "handled"> & { handled?: boolean };

/** What happened to one member in the last day. */
function dayOf(member: Person, { workspace, members }: Company, { say, notify }: Writer, random: Random): Item[] {
  const next = (steps: number) => members[(members.indexOf(member) + steps) % members.length] as Person;
  const colleague = (channel: Channel) => random.pick(colleaguesIn(channel).filter((person) => person !== member));
  const own = member.channels.list.filter((one) => one.named && !one.archived && !one.shared);
  const places = own.filter((channel) => colleaguesIn(channel).length > 1 && !channel.name.startsWith("inc-"));
  const today = () => 1 + random.next() * 21;
  function mention(hours: number, where: Channel | Message, text: string) {
    return notify(hours, colleague("ts" in where ? where.channel : where), where, `<@${member.id}> ${text}`);
  }

  const started = random.pick(places);
  const proposal = say(random.between(2, 12) * HOURS_A_DAY, member, started, `I plan to drop ${thing(random)}.`);
  const objection = say(today(), colleague(started), proposal, "Please do not: two customers still depend on it.");
  const elsewhere = random.pick(places);
  const aside = say(23, colleague(elsewhere), elsewhere, `Notes on ${thing(random)}.`);

  const reacted = mention(today(), random.pick(places), "the notes are up, for your information.");
  member.react(reacted, "eyes");
  const answered = mention(today(), random.pick(places), `is ${thing(random)} ready?`);
  say(0.9, member, answered, "Yes, since this morning.");

  // Seven places on, no two members pick each other, and nobody's DM is one that the lived-in week has used.
  const dm = workspace.dm(member, next(7));
  return [
    { kind: "mention", message: mention(today(), random.pick(places), `I need your yes on ${thing(random)} today.`) },
    { kind: "thread-mention", message: mention(today(), aside, "this is blocked until you answer.") },
    { kind: "dm", message: say(today(), next(7), dm, `Can you call me? It is about ${thing(random)}, and urgent.`) },
    { kind: "thread-reply", message: objection },
    { kind: "mention", message: reacted, handled: true },
    { kind: "mention", message: answered, handled: true },
  ];
}

/** Six items for every member, a page for those on call, a notice for all, and two older items for Maya. */
export function plantItems(company: Company, writer: Writer, random: Random): Planted[] {
  const { workspace, members, people, channels, oncall, deployBot } = company;
  const { maya, otto, nia, lena } = people;
  const { say, notify } = writer;
  const planted: Planted[] = [];
  const plant = (whom: Person[], item: Item) =>
    planted.push(...whom.map((member) => ({ member, handled: false, ...item })));

  for (const member of members) for (const item of dayOf(member, company, writer, random)) plant([member], item);

  const page = `<!subteam^${oncall.id}|@oncall> the disk of db-2 is 97% full`;
  plant(oncall.members, { kind: "group-mention", message: notify(3, deployBot, channels.alerts, page) });
  const notice = notify(9, otto, channels.general, "<!channel> Expenses for the year close at five tomorrow.");
  plant(
    members.filter((member) => member !== otto),
    { kind: "channel-mention", message: notice },
  );

  const offer = say(6 * HOURS_A_DAY, nia, workspace.dm(nia, maya, lena), "The offer lapses unless Maya signs it.");
  plant([maya, lena], { kind: "group-dm", message: offer });
  const renewal = `<@${maya.id}> the hosting contract renews itself unless you object this week.`;
  plant([maya], { kind: "mention", message: notify(6.5 * HOURS_A_DAY, otto, channels.leadership, renewal) });
  return planted;
}
