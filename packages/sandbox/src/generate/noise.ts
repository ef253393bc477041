import type { Channel } from "../model/channel.ts";
import type { Random } from "../model/random.ts";
import { type Company, colleaguesIn } from "./company.ts";
import { EMOJI, remark, sentence, thing } from "./words.ts";
import { HOURS_A_DAY, type Writer } from "./writer.ts";

const TWO_WEEKS = 14 * HOURS_A_DAY;
const SMALL_TALK = ["ha, yes", "one more thing", "never mind, found it", "lunch?", "see the doc", "ok", "so good"];

function talk(channel: Channel, { say }: Writer, random: Random): void {
  const authors = colleaguesIn(channel);
  for (let left = random.between(26, 38); left > 0; left--) {
    const hours = 2 + random.next() * (TWO_WEEKS - 2);
    const parent = say(hours, random.pick(authors), channel, remark(random));
    if (random.next() < 0.1) random.pick(authors).react(parent, random.pick(EMOJI));
    const replies = random.next() < 0.1 ? random.between(1, 4) : 0;
    for (let n = 1; n <= replies; n++) say(hours - n / 5, random.pick(authors), parent, sentence(random));
  }
}

/** Talk that concerns nobody in particular, and for Maya what crowds a catch-up: a chatty DM and a bot's reminders. */
export function addNoise(company: Company, writer: Writer, random: Random): void {
  const { workspace, people, channels, deployBot } = company;
  for (const channel of workspace.channels.values()) {
    if (!channel.archived && !channel.shared && channel !== channels.incident) talk(channel, writer, random);
  }
  for (let day = 1; day < 14; day++) {
    writer.notify(day * HOURS_A_DAY, deployBot, channels.deploys, `Deployed 2.2.${14 - day} to production`);
  }
  const chat = workspace.dm(people.lucas, people.maya);
  for (let n = 0; n < 45; n++) writer.say(3 + n, people.lucas, chat, random.pick(SMALL_TALK));
  for (let n = 0; n < 20; n++) {
    const text = `<@${people.maya.id}> review ${thing(random)}`;
    writer.notify(4 + n * 6, deployBot, channels.engineering, text);
  }
}
