import type { Random } from "../model/random.ts";

const words = (text: string) => text.split(/\s*,\s*/);

export const FIRST_NAMES = words(`Ada, Ben, Chen, Dara, Eli, Farah, Gus, Hana, Ivan, Jo, Kofi, Lena, Mateo, Nia, Omar,
  Priya, Quinn, Rosa, Sam, Tomas, Uma, Viktor, Wen, Ximena, Yuki, Zoe`);
export const LAST_NAMES = words(`Abbott, Bakker, Costa, Diallo, Eriksen, Fischer, Garcia, Haddad, Ito, Jensen, Khan,
  Larsen, Moreau, Novak, Okafor, Park, Rossi, Silva, Tanaka, Varga, Weber, Young`);
export const ZONES = words("America/New_York, America/Los_Angeles, Europe/London, Europe/Berlin, Asia/Tokyo");
export const AREAS = words("eng, ops, sales, design, support, data, legal, team, proj, help");
export const TOPICS = words(`billing, search, mobile, payments, onboarding, alerts, hiring, launch, platform, docs,
  security, growth, storage, checkout, reports`);
export const EMOJI = words("eyes, +1, tada, white_check_mark, pray, rocket");

const THINGS = words(
  `the release, the migration, the new dashboard, that flaky test, the invoice export, the staging
  cluster, the pricing page, the search index, our on-call rota, the customer report, the retry logic, the rollout plan,
  the login flow, the nightly backup, the design review`.replace(/\n\s*/g, " "),
);
const WHEN = words("today, this morning, after lunch, by Friday, next week, before the demo, yesterday, on Monday");
const SHORT = words("Thanks!, Sounds good, On it, Done, Good catch, Will do, Looks right to me, Any update?, Merged");
const SHAPES = [
  "Can someone take a look at THING WHEN?",
  "I checked THING WHEN and it seems fine.",
  "Heads up: THING is blocked on THING.",
  "We should talk about THING WHEN.",
  "Does anyone know who owns THING?",
  "I have a fix for THING, it just needs a review.",
  "Not sure THING is worth it until THING is sorted out.",
  "Moving THING so that we can finish THING first.",
  "The numbers for THING look better than I expected.",
  "Support heard from two customers about THING WHEN.",
];

export const thing = (random: Random): string => random.pick(THINGS);

export const sentence = (random: Random): string =>
  random.pick(SHAPES).replace(/THING|WHEN/g, (slot) => random.pick(slot === "THING" ? THINGS : WHEN));

/** Mostly one sentence, sometimes a word or two, now and then a paragraph. */
export function remark(random: Random): string {
  if (random.next() < 0.2) return random.pick(SHORT);
  return Array.from({ length: random.pick([1, 1, 1, 1, 2, 2, 3]) }, () => sentence(random)).join(" ");
}
