import type { Channel } from "../model/channel.ts";
import type { Random } from "../model/random.ts";
import { type Company, colleaguesIn } from "./company.ts";
import { sentence } from "./words.ts";
import { HOURS_A_DAY, type Writer } from "./writer.ts";

/** Each thread's opening, and what it found. */
const INCIDENT = [
  ["Checkout is returning 502s for about a fifth of requests.", "It began at the 2.3.8 deploy."],
  ["Is the database healthy?", "The connection pool is exhausted on two hosts."],
  ["Checking the payment provider.", "The provider reports no trouble on its side."],
  ["How many customers are affected?", "412 orders failed, across 37 customers."],
  ["Should we roll back?", "Rolled back to 2.3.7, and errors are falling."],
  ["Who updates the status page?", "The status page now says monitoring."],
  ["Looking for the cause.", "The cause is a retry loop that never frees its connection."],
  ["Follow-ups go here.", "We will add a pool alert, and hold the review on Tuesday."],
] as const;

const TICKETS = [
  "Harbour Foods cannot log in with SSO",
  "Pinewood's invoice shows the wrong VAT",
  "Routes vanish after an import at Calder Freight",
  "Northgate wants its data exported",
  "The driver app crashes for Mill Lane Dairy",
  "Webhooks reach Ashby Couriers twice",
];

function incidentOf({ channels, people }: Company, { say, ago }: Writer, random: Random) {
  const channel = channels.incident;
  const responders = colleaguesIn(channel);
  const threads = INCIDENT.map(([opening, found], n) => {
    const hours = 54 - n / 2;
    const parent = say(hours, random.pick(responders), channel, opening);
    for (const later of [0.1, 0.2]) say(hours - later, random.pick(responders), parent, sentence(random));
    return { parent, finding: say(hours - 0.3, random.pick(responders), parent, found) };
  });
  const fatal = "FATAL pool exhausted: 200 of 200 connections held by retryCharge";
  const line = (n: number) => `worker-${n % 8} INFO handled request ${100_000 + n} in ${(n * 37) % 900} ms, status 200`;
  const lines = Array.from({ length: 14_000 }, (_, n) => (n === 9_313 ? fatal : line(n)));
  const shared = { name: "checkout.log", content: lines.join("\n"), comment: "The full log", at: ago(50) };
  return { channel, threads, log: people.ravi.shareFile(channel, shared), fatal };
}

/** What the jobs of a working day ask about, besides catching up. */
export function addStories(company: Company, writer: Writer, random: Random) {
  const { people, channels, projects } = company;
  const { say } = writer;
  const { zoe, lucas, june, farah, noor } = people;

  const billing = projects[0] as Channel;
  const parent = say(12 * HOURS_A_DAY, lucas, billing, "Which provider should send our invoices?");
  say(12 * HOURS_A_DAY - 1, zoe, parent, "I will compare Ledgerly and Paperkite.");
  const decided = say(20, zoe, parent, "Decision: we move invoicing to Ledgerly on the first of March.");

  const tickets = TICKETS.map((title, n) => {
    const ticket = say(100 - n * 9, n % 2 ? june : farah, channels.support, `Ticket ${4101 + n}: ${title}`);
    say(99 - n * 9, people.omar, ticket, "Waiting for the customer to answer.");
    return ticket;
  });

  return {
    incident: incidentOf(company, writer, random),
    /** Made 20 hours ago, in a thread that is 12 days old. */
    decision: { parent, message: decided },
    ownership: {
      owner: zoe,
      message: say(130, lucas, billing, "Zoë Marchetti owns the invoicing service from now on."),
    },
    tickets,
    customerQuestion: say(1, noor, channels.fernhill, "Can we get last month's routes as a spreadsheet?"),
  };
}
