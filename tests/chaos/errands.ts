import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE } from "@belay/core";
import type { Channel, Message } from "@belay/sandbox";
import { receiptIn, ticketIn } from "../support/records.ts";
import type { Agent, Team } from "./team.ts";

/** Past this an agent gives up. It outlasts the five minutes after which Belay looks for a reply whose event was lost. */
const PATIENCE_MS = 7 * MINUTE;

/** One thing that an agent set out to do, and all that it and its person saw of it. */
export interface Errand {
  kind: "send" | "read" | "approval" | "question" | "trespass" | "renewal";
  team: Team;
  agent: Agent;
  as: "me" | "bot";
  channel?: Channel;
  /** Unique, and names the workspace. It is the text of whatever is sent. */
  mark: string;
  /** What the person did, once Slack had taken it. */
  answer?: string;
  /** Every result and every failure, in order. */
  heard: string[];
  ending?: "done" | "unknown" | "declined" | "signed out" | "gave up";
  receipt?: string;
}

export const MARKS = /\b(?:mark|answer)-(team\d+)-\d+\b/g;

const SIGNED_OUT = /Slack account is not connected|Slack has ended it|Slack refused the token|connection has ended/;

/** Each of these says that nothing was done, so the call itself is made again. */
const NOT_DONE = /nothing was done\]|can no longer be done/;

/** As clients do: it repeats a call that got no answer or failed, and waits on the ticket that it is given. */
async function pursue(errand: Errand, tool: string, args: object, giveUpOn = () => false): Promise<void> {
  const first: [string, object] = [tool, args];
  let next = first;
  for (const end = performance.now() + PATIENCE_MS; performance.now() < end; ) {
    const result = await errand.agent.call(next[0], { ...next[1] }).catch((error) => ({ error }));
    const text = "error" in result ? `No answer: ${result.error}` : result.text;
    errand.heard.push(text);
    if ("error" in result ? /unauthorized|\b401\b/i.test(text) : result.isError && SIGNED_OUT.test(text)) {
      errand.ending = "signed out";
    } else if (text.includes("Call slack_wait with it")) {
      next = ["slack_wait", { ticket: ticketIn({ text }), cancel: giveUpOn() }];
    } else if (text.includes("Outcome unknown")) {
      // An agent that will not take the hint must do no harm either.
      if (errand.receipt) errand.ending = "unknown";
      errand.receipt = receiptIn({ text });
      next = first;
    } else if (!("error" in result || result.isError)) {
      errand.ending = text.includes("was cancelled") ? "declined" : "done";
      errand.receipt = receiptIn({ text });
    } else if (/was rejected|was cancelled|never reached Slack/.test(text)) {
      errand.ending = "declined";
    } else if (NOT_DONE.test(text)) next = first;
    if (errand.ending) return;
    await sleep(Math.min(50 * 2 ** errand.heard.length, 2000));
  }
  errand.ending = "gave up";
}

export const mentions = (message: Message, mark: string) => JSON.stringify(message.json).match(MARKS)?.includes(mark);

/** The person looks for Belay's message, and acts on it. They try again when Slack shows that a press failed. */
async function attend(errand: Errand, place: Channel, act: (message: Message) => Promise<string | undefined>) {
  for (let seen = place.messages.length; ; ) {
    // They may well see it only after the agent has been told something final.
    const last = errand.ending !== undefined;
    const message = place.messages.find((each, at) => at >= seen && mentions(each, errand.mark));
    const answer = message && (await act(message));
    if (answer) {
      errand.answer = answer;
      seen = place.messages.indexOf(message) + 1;
    }
    if (last) return;
    await sleep(200);
  }
}

async function press({ agent }: Errand, message: Message, label: string) {
  return message.buttons.length > 0 && (await agent.person.press(message, label)).ok ? label : undefined;
}

const post = ({ channel, mark, as }: Errand) => ({ channel: `#${channel.name}`, text: mark, as });

export const send = (errand: Errand) => pursue(errand, "slack_post_message", post(errand));

export const read = (errand: Errand) =>
  pursue(errand, "slack_read_messages", { channel: `#${errand.channel.name}`, limit: 10, as: errand.as });

/** A write whose card never came is cancelled by its agent. */
export async function seekApproval(errand: Errand, verdict: "Approve" | "Reject") {
  const dm = errand.team.team.dm(errand.agent.person, errand.team.bot);
  const noCard = () => !dm.messages.some((card) => card.buttons.length > 0 && mentions(card, errand.mark));
  await Promise.all([
    attend(errand, dm, (card) => press(errand, card, verdict)),
    pursue(errand, "slack_post_message", post(errand), () => !errand.answer && noCard()),
  ]);
}

export async function ask(errand: Errand, by: "button" | "reply") {
  const { agent, channel, mark } = errand;
  const answer = mark.replace("mark", "answer");
  const options = by === "button" ? ["Neither", answer] : undefined;
  const reply = async (question: Message) => agent.person.reply(question, answer).text;
  await Promise.all([
    attend(errand, channel, by === "button" ? (question) => press(errand, question, answer) : reply),
    pursue(errand, "ask_on_slack", { question: mark, channel: `#${channel.name}`, to: [agent.person.id], options }),
  ]);
}

/** Reads and writes another workspace's channel by its ID. Whatever comes of it is left for the count to find. */
export async function trespass(errand: Errand) {
  const { agent, channel, mark, as } = errand;
  for (const [tool, more] of [
    ["slack_read_messages", {}],
    ["slack_post_message", { text: mark }],
  ] as const) {
    const result = await agent.call(tool, { channel: channel.id, as, ...more }).catch(() => undefined);
    errand.heard.push(result?.text ?? "No answer");
  }
  errand.ending = "declined";
}

/** The client trades its refresh token, and sends the same one again until it is answered. */
export async function renew(errand: Errand) {
  const { tokens } = errand.agent;
  for (const end = performance.now() + PATIENCE_MS; performance.now() < end; await sleep(500)) {
    const answer = await errand.team.oauth.refresh(tokens.refresh_token).catch(() => ({ status: 502 }));
    errand.heard.push(`HTTP ${answer.status}`);
    if (answer.status >= 500) continue;
    if (answer.status === 200) Object.assign(tokens, answer);
    errand.ending = answer.status === 200 ? "done" : "signed out";
    return;
  }
  errand.ending = "gave up";
}
