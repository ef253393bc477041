import type { Channel } from "../../model/channel.ts";
import type { Message } from "../../model/message.ts";
import type { Person } from "../../model/person.ts";
import type { Random } from "../../model/random.ts";
import { colleaguesIn } from "../company.ts";
import type { Timeline } from "../timeline.ts";
import { HOURS_A_DAY, writerAt } from "../writer.ts";
import type { Places, Staff } from "./staff.ts";

export const DAYS_AWAY = 14;

export type Scene = ReturnType<typeof sceneOf>;

export const sentAt = ({ micros }: Message): number => micros / 1000;

/** What the stories are written with. Times are in hours before the end, which is the start of a working day. */
export function sceneOf(staff: Staff, channels: Places, timeline: Timeline, random: Random) {
  const { member, namesake, colleagues, team } = staff;
  const writer = writerAt(timeline.endsAt);
  const strangers = random.shuffled(colleagues.slice(team.length));
  const hoursAgo = (message: Message) => (timeline.endsAt - sentAt(message)) / 3_600_000;
  /** Someone in a conversation who is not the member, nor has their name. */
  const someoneIn = (channel: Channel, ...except: Person[]) =>
    random.pick(colleaguesIn(channel).filter((person) => ![member, namesake, ...except].includes(person)));
  const busyChannels = channels.joined.slice(0, 40).filter(({ kind }) => kind === "channels");

  /** A colleague whom no other story has used. */
  const newcomer = () => strangers.pop() as Person;
  return {
    ...staff,
    ...writer,
    channels,
    timeline,
    random,
    someoneIn,
    newcomer,
    hoursAgo,
    /** The member's mention, and their first name. */
    at: `<@${member.id}>`,
    name: member.displayName,
    /** Some time in the working hours of so many days ago. */
    day: (days: number) => days * HOURS_A_DAY - 1 - random.next() * 7,
    someChannel: () => random.pick(busyChannels),
    /** A post by someone who is there. */
    post: (hours: number, where: Channel, text: string) => writer.say(hours, someoneIn(where), where, text),
    /** A message to the member, from someone who writes them nothing else. */
    dm(hours: number, text: string, from = newcomer()) {
      return writer.say(hours, from, member.home.dm(from, member), text);
    },
    /** In the message's thread, so many hours after it. */
    reply: (to: Message, later: number, who: Person, text: string) => writer.say(hoursAgo(to) - later, who, to, text),
    /** The same in its conversation, outside any thread. */
    follow: (to: Message, later: number, who: Person, text: string) =>
      writer.say(hoursAgo(to) - later, who, to.channel, text),
    /** A bot's message that has no text of its own. */
    card(hours: number, bot: Person, where: Channel, title: string, text: string): Message {
      return bot.post(where, { at: writer.ago(hours), attachments: [{ id: 1, fallback: title, title, text }] });
    },
    /** Gives the time of the edit. */
    edit(hours: number, message: Message, markdown: string): number {
      const at = writer.ago(hours);
      timeline.at(at, () => message.author.edit(message, { markdown, at }));
      return at;
    },
  };
}
