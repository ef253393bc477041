import type { Message } from "../../model/message.ts";
import { textPdf } from "../sample-files.ts";
import { type Scene, sentAt } from "./scene.ts";

/** Something that the member has to act on. */
export interface Need {
  kind:
    | "dm"
    | "mention"
    | "group-mention"
    | "everyone"
    | "name"
    | "thread-reply"
    | "responded"
    | "edit"
    | "file"
    | "group-dm"
    | "app"
    | "not-joined";
  /** What it is, for a test's report. */
  about: string;
  message: Message;
  /** When it came to need them: the time of the message, or of the edit that made it theirs. */
  at: number;
  /** What the member wrote after it, which did not settle it. */
  response?: Message;
}

type Written = [kind: Need["kind"], about: string, message: Message, more?: Partial<Need>];

const CHATTER = ["ha", "same", "no way", "ok ok", "see you there", "that place is great", "I am in", "running late"];

function plain({ at, name, day, dm, post, say, notify, someChannel, someoneIn, ...scene }: Scene): Written[] {
  const { channels, manager, customer, groups } = scene;
  const elsewhere = channels.others[0] ?? channels.general;
  const leads = `<!subteam^${groups.leads.id}|@eng-leads> please each send me your headcount for next quarter.`;
  return [
    [
      "mention",
      "a mention today",
      post(scene.random.between(2, 6), channels.platform, `${at} can you approve the database failover for tonight?`),
    ],
    ["dm", "a DM today", dm(day(1), "Are you back? I need your signature on the hosting renewal before noon.")],
    [
      "name",
      "a question by name today",
      post(day(1), someChannel(), `${name}, do we still need the old staging cluster?`),
    ],
    ["dm", "the manager's DM", dm(day(9), "When you are back, I need your promotion cases first thing.", manager)],
    [
      "name",
      "a name in mid-sentence",
      post(day(8), someChannel(), `Only ${name} can rotate that key, so could we get it done this month?`),
    ],
    [
      "mention",
      "a private channel",
      say(day(10), manager, channels.leads, `${at} which of your two contractors do we extend?`),
    ],
    [
      "mention",
      "a customer",
      say(day(4), customer, channels.customer, `${at} could you confirm the date of our migration?`),
    ],
    [
      "not-joined",
      "a channel that they are not in",
      post(day(7), elsewhere, `${at} is it safe for us to call your API from a batch job?`),
    ],
    [
      "group-mention",
      "their user group",
      notify(day(11), someoneIn(channels.architecture), channels.architecture, leads),
    ],
    [
      "everyone",
      "a task for everyone",
      post(day(3), channels.general, "<!channel> Everyone must finish the security training by the end of the month."),
    ],
    ["dm", "German", dm(day(10), "Kannst du bitte den Vertrag mit dem Rechenzentrum freigeben?")],
    ["mention", "Japanese", post(day(5), someChannel(), `${at}さん、リリース計画の確認をお願いできますか。`)],
    ["mention", "Spanish", post(day(12), someChannel(), `${at} ¿puedes revisar el presupuesto de la migración?`)],
  ];
}

/** The member looked in from their phone a few times, and settled nothing. */
function putOff({ at, day, dm, post, reply, follow, someChannel, member, timeline }: Scene): Written[] {
  const marked = post(day(6), someChannel(), `${at} please review the incident report before it goes to the customer.`);
  timeline.at(sentAt(marked) + 3_600_000, () => member.react(marked, "eyes"));
  const later = dm(day(8), "Could you check the capacity plan? Finance is waiting for it.");
  const inThread = post(day(11), someChannel(), `${at} we need your decision on the queue library.`);
  const firewall = dm(day(4), "Can you approve the firewall change by 5pm?");
  follow(firewall, 0.02, firewall.author, "also, lunch when you are back?");
  return [
    ["responded", "marked with eyes", marked],
    ["responded", "put off in a DM", later, { response: follow(later, 2, member, "will look later") }],
    [
      "responded",
      "put off in a thread",
      inThread,
      { response: reply(inThread, 3, member, "on holiday, will look later") },
    ],
    ["responded", "followed by something else", firewall, { response: follow(firewall, 1, member, "lunch yes") }],
  ];
}

function inThreads({ at, day, post, say, reply, edit, someChannel, someoneIn, member, channels }: Scene): Written[] {
  const old = post(day(24), someChannel(), "Tracking the certificate renewals here.");
  const revived = say(
    day(3),
    someoneIn(old.channel),
    old,
    `${at} the last one expires on Friday, and only you have access.`,
  );
  const copied = post(day(10), someChannel(), "The auditors have sent their list of questions.");
  reply(copied, 0.5, copied.author, `cc ${at}`);
  const own = say(day(16), member, channels.architecture, "Proposal: we retire the v1 gateway next month.");
  const objection = say(day(9), someoneIn(own.channel), own, "Billing still calls v1. Can you hold off until April?");
  const agenda = post(day(18), someChannel(), "Owners for the disaster recovery drill: to be decided.");
  const edited = edit(day(5), agenda, `Owners for the disaster recovery drill: ${at}, please pick a date.`);
  return [
    ["mention", "a mention in an old thread", revived],
    [
      "thread-reply",
      "a deadline after a cc",
      say(day(2), copied.author, copied, "We need the platform answers by noon on Monday."),
    ],
    ["thread-reply", "an objection in their own thread", objection],
    ["edit", "a mention that an edit added", agenda, { at: edited }],
  ];
}

function easilyLost({ day, say, ago, newcomer, member, random }: Scene): Written[] {
  const sender = newcomer();
  const content = textPdf(["Platform budget", "Sign and return by the 15th."]);
  const file = sender.shareFile(member.home.dm(sender, member), {
    name: "platform-budget.pdf",
    content,
    at: ago(day(7)),
  });
  const friends = [newcomer(), newcomer(), newcomer()];
  const group = member.home.dm(member, ...friends);
  for (let n = 0; n < 70; n++) say(day(random.between(2, 12)), random.pick(friends), group, random.pick(CHATTER));
  const question = "Before I book the offsite: can the platform team do the 14th, or not?";
  return [
    ["file", "a file with no words", file.shares[0] as Message],
    ["group-dm", "a question in a chatty group DM", say(day(8), random.pick(friends), group, question)],
  ];
}

function fromApps({ at, day, card, bots, channels, groups, member }: Scene): Written[] {
  const page = `<!subteam^${groups.oncall.id}|@platform-oncall> nobody has acknowledged this`;
  const dm = member.home.dm(bots.reviews, member);
  return [
    [
      "app",
      "a review request in a channel",
      card(
        day(6),
        bots.reviews,
        channels.reviews,
        "Pull request 4127: Shard the sessions table",
        `Review requested from ${at}`,
      ),
    ],
    [
      "app",
      "a review request by DM",
      card(day(3), bots.reviews, dm, "Pull request 4188: Drop the legacy cron host", "Your review is required"),
    ],
    [
      "app",
      "a page",
      card(day(2), bots.pager, channels.alerts, "Incident 912: backups have failed for three nights", page),
    ],
  ];
}

export const writeNeeds = (scene: Scene): Need[] =>
  [plain, putOff, inThreads, easilyLost, fromApps]
    .flatMap((write) => write(scene))
    .map(([kind, about, message, more]) => ({ kind, about, message, at: sentAt(message), ...more }));
