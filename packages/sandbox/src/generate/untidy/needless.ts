import type { Message } from "../../model/message.ts";
import { type Scene, sentAt } from "./scene.ts";

/** Something that is addressed to the member, or looks so, and that they need not act on. */
export interface Needless {
  kind: "greeting" | "thanks" | "cc" | "everyone" | "withdrawn" | "answered" | "namesake" | "deleted" | "edited-out";
  message: Message;
  /** The message that settled it. Whoever is shown the request without this is misled. */
  settledBy?: Message;
}

const GREETINGS = ["Enjoy the holiday!", "hey", "Welcome back!", "Happy birthday :tada:", "Hope the weather is good"];
const THANKS = ["thanks for the runbook, it saved us", "your fix worked, thank you", "great talk last month"];
const COPIES = [
  "The vendor call moved to Thursday.",
  "Notes from the planning day are up.",
  "We hit 99.95% last month.",
];
const NOTICES = [
  "<!here> cake in the kitchen",
  "<!here> has anyone seen a blue umbrella?",
  "<!channel> the lift works again",
];

function pleasantries({ at, name, day, dm, post, someChannel, channels, random }: Scene): Needless[] {
  const when = () => day(random.between(1, 13));
  const all = (kind: Needless["kind"], messages: Message[]) => messages.map((message) => ({ kind, message }));
  return [
    ...all(
      "greeting",
      GREETINGS.map((text) => dm(when(), text)),
    ),
    ...all(
      "thanks",
      THANKS.map((text) => post(when(), someChannel(), `${at} ${text}`)),
    ),
    ...all("thanks", [dm(when(), "Thanks again for the reference!")]),
    ...all(
      "cc",
      COPIES.map((text) => post(when(), someChannel(), `${text} cc ${at}`)),
    ),
    ...all(
      "everyone",
      NOTICES.map((text) => post(when(), channels.random, text)),
    ),
    ...all("namesake", [
      post(when(), channels.deals, `${name}, did the Brightside contract get signed?`),
      post(when(), channels.deals, `Congratulations to ${name} on closing the quarter!`),
    ]),
  ];
}

function settled({ at, day, dm, post, reply, follow, someChannel, someoneIn, member }: Scene): Needless[] {
  const access = post(day(9), someChannel(), `${at} can you give me access to the metrics database?`);
  const call = dm(day(5), "Can you call me about the outage?");
  const region = post(day(13), someChannel(), `${at} which region is the new cluster in?`);
  const limit = post(day(7), someChannel(), `${at} what is the rate limit of the export API?`);
  const logo = dm(day(12), "May I reuse your slides?");
  const helper = someoneIn(limit.channel, limit.author);
  return [
    {
      kind: "withdrawn",
      message: access,
      settledBy: reply(access, 2, access.author, "never mind, I had it all along"),
    },
    { kind: "withdrawn", message: call, settledBy: follow(call, 1, call.author, "All sorted, ignore that.") },
    { kind: "answered", message: region, settledBy: follow(region, 0.02, member, "Frankfurt.") },
    { kind: "answered", message: limit, settledBy: reply(limit, 1, helper, "They are away. It is 60 a minute.") },
    { kind: "answered", message: logo, settledBy: follow(logo, 3, member, "Of course, take them all.") },
  ];
}

function takenBack({ at, day, post, edit, hoursAgo, someChannel, timeline }: Scene): Needless[] {
  const deleted = post(day(6), someChannel(), `${at} is the pay review final?`);
  timeline.at(sentAt(deleted) + 1_800_000, () => deleted.delete());
  const corrected = post(day(4), someChannel(), `${at} can you order the new laptops?`);
  edit(hoursAgo(corrected) - 0.5, corrected, "Can someone in IT order the new laptops?");
  return [
    { kind: "deleted", message: deleted },
    { kind: "edited-out", message: corrected },
  ];
}

export const writeNeedless = (scene: Scene): Needless[] =>
  [pleasantries, settled, takenBack].flatMap((write) => write(scene));
