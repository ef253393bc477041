import type { Channel } from "../../model/channel.ts";
import { EMOJI, remark, sentence, TOPICS } from "../words.ts";
import { DAYS_AWAY, type Scene, sentAt } from "./scene.ts";

const DMS = 44;
const QUIET_CHANNELS = 30;
const WEEKENDS = [6, 7, 13, 14];
const WORKING_DAYS = Array.from({ length: DAYS_AWAY }, (_, n) => n + 1).filter((day) => !WEEKENDS.includes(day));

/** People mention each other, react, start threads, and now and then correct or delete what they wrote. */
function talk(scene: Scene, channel: Channel, count: number, days = WORKING_DAYS): void {
  const { day, post, reply, edit, hoursAgo, someoneIn, timeline, random } = scene;
  for (let n = 0; n < count; n++) {
    const lead = random.next() < 0.12 ? `<@${someoneIn(channel).id}> ` : "";
    const message = post(day(random.pick(days)), channel, lead + remark(random));
    const roll = random.next();
    if (roll < 0.12) someoneIn(channel).react(message, random.pick(EMOJI));
    else if (roll < 0.15) edit(hoursAgo(message) - 0.1, message, sentence(random));
    else if (roll < 0.16) timeline.at(sentAt(message) + 60_000, () => message.delete());
    else if (roll < 0.3) {
      for (let left = random.between(1, 5); left > 0; left--)
        reply(message, left / 3, someoneIn(channel), remark(random));
    }
  }
}

function botsAtWork({ day, notify, card, bots, channels, member, team, groups, random }: Scene): void {
  const [calendar, standup] = [member.home.dm(bots.calendar, member), member.home.dm(bots.standup, member)];
  for (let days = 1; days <= DAYS_AWAY; days++) {
    notify(day(days), bots.calendar, calendar, `You have ${random.between(2, 7)} events today. The first is at 9:30.`);
    notify(day(days), bots.standup, standup, "Time for standup! What did you do yesterday, and what is next?");
  }
  for (let n = 0; n < 120; n++) {
    const [topic, when] = [random.pick(TOPICS), () => day(random.pick(WORKING_DAYS))];
    card(when(), bots.deploys, channels.deploys, `Deploy ${7000 + n} of ${topic}`, "Succeeded");
    if (n % 2) continue;
    const request = `Review requested from <@${random.pick(team).id}>`;
    card(when(), bots.reviews, channels.reviews, `Pull request ${3900 + n}: Tidy ${topic}`, request);
  }
  const forecast = `<!subteam^${groups.sales.id}|@sales-team> forecasts are due today`;
  notify(day(4), random.pick(team), channels.deals, forecast);
}

/** The rest of the member's DMs ended before they left. */
function oldDms({ day, dm, follow, member, random }: Scene): void {
  while (member.channels.list.filter(({ named }) => !named).length < DMS) {
    follow(
      dm(day(random.between(22, 60)), "Do you have the link to the handbook?"),
      1,
      member,
      "It is pinned in #general.",
    );
  }
}

/** All that concerns the member not at all. Write it last, since it makes up the number of DMs. */
export function writeNoise(scene: Scene): { quiet: Channel[] } {
  const { general, platform, architecture, random, deals, leads, joined, others } = scene.channels;
  for (const channel of [general, architecture, deals, leads]) talk(scene, channel, 40);
  for (const channel of [platform, random]) talk(scene, channel, 180);
  for (const [rank, channel] of joined.slice(0, -QUIET_CHANNELS).entries()) {
    talk(scene, channel, Math.round(760 / (rank + 4)));
  }
  const quiet = joined.slice(-QUIET_CHANNELS);
  for (const channel of quiet) talk(scene, channel, 2, [25, 32, 45]);
  for (const channel of others) talk(scene, channel, 8);
  botsAtWork(scene);
  oldDms(scene);
  return { quiet };
}
