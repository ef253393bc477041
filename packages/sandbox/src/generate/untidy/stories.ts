import type { Message } from "../../model/message.ts";
import { thing } from "../words.ts";
import { HOURS_A_DAY } from "../writer.ts";
import type { Scene } from "./scene.ts";

/** What the member promised and asked in their last week before leaving. */
function openLoops({ day, dm, post, say, reply, follow, someChannel, someoneIn, newcomer, member, channels }: Scene) {
  const asked = post(day(17), someChannel(), "Could someone write up how failover works?");
  const favour = dm(day(16), "Would you give feedback on my design?");
  const kept = say(day(18), member, channels.platform, "I will publish the on-call rota by tomorrow.");
  const ask = (days: number, text: string, where = someChannel()) => say(day(days), member, where, text);
  const inThread = ask(17, "Who owns the billing export job?");
  const inChannel = ask(16, "Is the load test booked?", channels.architecture);
  const bumped = ask(18, "Has legal approved the new data processor?");
  reply(bumped, 24, member, "Any news on this?");
  return {
    promises: [
      { message: reply(asked, 1, member, "I will write it up when I am back.") },
      { message: follow(favour, 1, member, "Yes, you will have my comments by the 20th.") },
      { message: kept, keptBy: reply(kept, 20, member, "Published: it is in the handbook.") },
    ] as { message: Message; keptBy?: Message }[],
    questions: [
      { message: bumped },
      { message: ask(15, "Can you send me the final quote for the storage?", member.home.dm(member, newcomer())) },
      { message: inThread, answer: reply(inThread, 4, someoneIn(inThread.channel), "The data team does.") },
      { message: inChannel, answer: follow(inChannel, 0.02, someoneIn(inChannel.channel), "Yes, for the 9th.") },
    ] as { message: Message; answer?: Message }[],
  };
}

function decisions({ day, post, say, reply, someChannel, someoneIn, channels }: Scene) {
  const made = post(day(12), channels.architecture, "For address validation we are going with Smarty.");
  const elsewhere = post(day(6), someChannel(), "Where are we on the address validation contract?");
  const reversal = "That is off: their terms failed legal review. We are using Loqate instead.";
  const plan = post(day(5), channels.platform, "When do we move the sessions table?");
  const buried = reply(plan, 1, someoneIn(plan.channel), "DECISION: we migrate on Tuesday.");
  reply(plan, 1.2, plan.author, "thumbs up");
  return {
    /** The reversal has none of the query's words. Its thread's parent has. */
    decision: { query: "address validation", made, reversedBy: say(day(5), made.author, elsewhere, reversal) },
    /** It is not its thread's last reply. */
    buriedDecision: buried,
  };
}

/** How many questions got which replies. Only a `colleague` answers. */
const SUPPORT = { none: 11, bot: 10, asker: 7, colleague: 32 };

function support({ day, say, reply, someoneIn, channels, team, bots, random }: Scene) {
  const channel = channels.support;
  const kinds = Object.entries(SUPPORT).flatMap(([kind, count]) => Array.from({ length: count }, () => kind));
  const questions = kinds.map((kind) => {
    const opening = random.pick([
      "How do I get access to",
      "Why can I not open",
      "Who can restart",
      "Where are the logs of",
    ]);
    const asker = someoneIn(channel, ...team);
    const message = say(day(random.between(2, 13)), asker, channel, `${opening} ${thing(random)}?`);
    const automatic = kind === "bot" || (kind === "colleague" && random.next() < 0.4);
    if (automatic) reply(message, 0.01, bots.helpdesk, "Thanks! Someone from the platform team will be with you soon.");
    if (kind === "asker") reply(message, 5, asker, random.pick(["bump", "anyone?", "still stuck on this"]));
    if (kind !== "colleague") return { message, answered: false };
    reply(message, 1, random.pick(team), "That is in the handbook, under Platform. I have sent you the page.");
    if (random.next() < 0.5) reply(message, 1.5, asker, "That worked, thanks");
    return { message, answered: true };
  });
  const where = (answered: boolean) => questions.filter((one) => one.answered === answered).map((one) => one.message);
  return { channel, answered: where(true), unanswered: where(false) };
}

/** Each `N` is a number that differs from one alert to the next. */
const ALERTS = [
  "Disk usage on db-N is at N%",
  "Latency of checkout is N ms at p99",
  "Queue depth of emails is N",
  "Pod api-N restarted N times",
  "Error rate of search is N per minute",
  "Replica lag on db-N is N s",
  "Certificate of edge-N expires in N days",
];
const ALERT_SHARES = [420, 330, 240, 170, 120, 80, 40];

/** A month of alerts. Those of two kinds say `@here`, and those of two others are only attachments. */
function alerts({ notify, card, bots, channels, random }: Scene) {
  const channel = channels.alerts;
  const kinds = random.shuffled(ALERTS).map((pattern, rank) => ({
    pattern,
    messages: Array.from({ length: ALERT_SHARES[rank] ?? 0 }, () => {
      const hours = 0.5 + random.next() * (29.5 * HOURS_A_DAY);
      const text = pattern.replace(/\bN\b/g, () => String(random.between(2, 99)));
      if (rank === 0 || rank === 5) return card(hours, bots.alerts, channel, "Firing", text);
      return notify(hours, bots.alerts, channel, rank === 1 || rank === 3 ? `<!here> ${text}` : text);
    }),
  }));
  /** The commonest kind is first. */
  return { channel, kinds };
}

/** What the jobs other than catching up ask about. */
export const writeStories = (scene: Scene) => ({
  ...openLoops(scene),
  ...decisions(scene),
  support: support(scene),
  alerts: alerts(scene),
});
