import type { Channel } from "../model/channel.ts";
import type { Message } from "../model/message.ts";
import type { Person } from "../model/person.ts";

export const HOURS_A_DAY = 24;

export type Writer = ReturnType<typeof writerAt>;

/** Posts in the past, by hours before `now`. */
export function writerAt(now: number) {
  let written = 0;
  // A millisecond apart, so that a ts names one message in the whole workspace.
  const ago = (hours: number) => now - hours * 3_600_000 - ++written;
  return {
    ago,
    /** Under a message, it is a reply. */
    say(hours: number, who: Person, where: Channel | Message, markdown: string): Message {
      const content = { markdown, at: ago(hours) };
      return "ts" in where ? who.reply(where, content) : who.post(where, content);
    },
    /** The same in mrkdwn, in which a mention is one whatever the switches say. */
    notify(hours: number, who: Person, where: Channel | Message, text: string): Message {
      const content = { text, at: ago(hours) };
      return "ts" in where ? who.reply(where, content) : who.post(where, content);
    },
  };
}
