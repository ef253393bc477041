import { type Db, type RelayRun, relayRuns, type Workspace } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import { and, arrayContains, eq, not, sql } from "drizzle-orm";
import { fetchMessage, ifMessageGone } from "../../calls/messages/read.ts";
import { isLater, msOf, parentTsOf } from "../../calls/messages/ts.ts";
import { contentOf } from "../../calls/tickets/store.ts";
import type { Core } from "../../platform/core/core.ts";
import { loggable, Problem } from "../../platform/errors/problem.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { type SlackClient, slackClientFor } from "../../tenancy/tokens/slack-client.ts";
import { editedByAgent, type HumanMessage, typedByHand } from "../listening/human.ts";
import { agentOf, storeAnswer } from "./answer.ts";
import { switchAway } from "./away.ts";
import { PARTIAL_QUESTION } from "./card.ts";
import type { Prompt } from "./prompt.ts";
import { inRun, runAt } from "./runs.ts";
import { isRecord } from "./show.ts";
import { ofRun, openTickets } from "./tickets.ts";
import { answerIn, awayCommand, wordsOf } from "./words.ts";

/** An event proves only that its sender has the app's secret. This gives the member's message as Slack has it. */
export async function readBack(core: Core, bot: SlackClient, run: RelayRun, ts: string) {
  const found = await fetchMessage({ slack: bot }, run.conversation, ts).catch(ifMessageGone);
  const message = await typedByHand(core, bot.workspace, found);
  return message?.user === run.person && parentTsOf(message) === run.threadTs ? message : undefined;
}

/** Slack wants an event acknowledged within three seconds. */
const EVENT_READ_MS = 2 * SECOND;

const NOT_PASSED = {
  late: "The run has stopped, or is not waiting for a reply.",
  buttons: "The agent is waiting for a press on the card above.",
  changed: "It was edited, or an agent wrote here as you at the same time. Send it again.",
  unseen: PARTIAL_QUESTION,
  files: "The relay passes on only text. Send it again without a file or a forwarded message.",
};

const isForward = (attachment: unknown) => isRecord(attachment) && attachment.is_share === true;

async function runOf(core: Core, workspaceId: string, conversation: string, message: SlackMessage) {
  const thread = parentTsOf(message);
  return thread ? runAt(core, workspaceId, conversation, thread) : undefined;
}

/** Whether a message is in a run's thread, or switches Away. No agent but that run's may be given it. */
export async function belongsToRelay(core: Core, workspaceId: string, conversation: string, message: SlackMessage) {
  return Boolean(awayCommand(conversation, message) ?? (await runOf(core, workspaceId, conversation, message)));
}

/** Says whether this is the first time that a reply is handled. */
async function claim(tx: Db, run: RelayRun, ts: string): Promise<boolean> {
  const claimed = await tx
    .update(relayRuns)
    .set({ handled: sql`array_append(${relayRuns.handled}, ${ts})` })
    .where(and(eq(relayRuns.id, run.id), not(arrayContains(relayRuns.handled, [ts]))))
    .returning({ id: relayRuns.id });
  return claimed.length > 0;
}

/** The latest prompt that was waiting when a reply was written, of those that take words if there is one. */
async function promptFor(core: Core, run: RelayRun, ts: string) {
  const open = await openTickets(core, run.workspaceId, ofRun(run));
  const earlier = open.filter((ticket) => (ticket.ts ? isLater(ts, ticket.ts) : ticket.createdAt < msOf(ts)));
  const waiting = await Promise.all(
    earlier.map(async (ticket) => ({ ticket, prompt: await contentOf<Prompt>(core, ticket) })),
  );
  return waiting.findLast(({ prompt }) => prompt.type !== "permission") ?? waiting[0];
}

async function takeReply(core: Core, bot: SlackClient, run: RelayRun, event: SlackMessage): Promise<void> {
  const { ts } = event;
  if (event.user !== run.person || run.handled.includes(ts)) return;
  const message = await readBack(core, bot, run, ts);
  if (!message) return;
  const words = wordsOf(message);
  const changed =
    message.edited ||
    message.text !== event.text ||
    (await editedByAgent(core, bot.workspace, run.conversation, message));
  const waiting = await promptFor(core, run, ts);
  const agent = waiting && (await agentOf(core, waiting.ticket));

  /** Passes the reply on, claiming it in the same transaction, or says why not. */
  async function pass(): Promise<keyof typeof NOT_PASSED | undefined> {
    if (!agent) return "late";
    const { ticket, prompt } = waiting;
    if (prompt.type === "permission") return "buttons";
    if (message?.files?.length || message?.attachments?.some(isForward) || !words) return "files";
    if (changed) return "changed";
    const answer = answerIn(prompt, words);
    if ("options" in answer && prompt.partial) return "unseen";
    return (await storeAnswer(core, agent, ticket, prompt, answer, (tx) => claim(tx, run, ts))) ? undefined : "late";
  }
  const outcome = await pass();
  if (!outcome || !(await claim(core.db, run, ts))) return;
  // Not awaited: a post may have to wait its turn.
  const text = `Your reply was not passed on. ${NOT_PASSED[outcome]}`;
  slackClientFor(core, bot.workspace, "bot")
    .call("chat.postMessage", { ...inRun(run), text })
    .catch((error) => core.log.warn({ error: loggable(error) }, "could not say that a reply was not passed on"));
}

/** Passes on a message if it is the member's reply in a run's thread. Giving it again changes nothing. */
export async function onReply(core: Core, bot: SlackClient, conversation: string, message: HumanMessage) {
  if (awayCommand(conversation, message)) return;
  const run = await runOf(core, bot.workspace.id, conversation, message);
  if (run) await takeReply(core, bot, run, message);
}

/** For a message that an event brought from one of the bot's conversations. If it throws, Slack sends the event again. */
export async function onRelayMessage(core: Core, workspace: Workspace, channel: string, event: SlackMessage) {
  const message = channel.startsWith("D") && (await typedByHand(core, workspace, event));
  if (!message) return;
  const { user, ts } = message;
  const bot = slackClientFor(core, workspace, "bot", { deadline: performance.now() + EVENT_READ_MS });
  const command = awayCommand(channel, message);
  if (!command) return onReply(core, bot, channel, message);
  const at = msOf(ts);
  await switchAway(core, workspace, { user, conversation: channel }, command === "on", at).catch(async (error) => {
    if (!(error instanceof Problem)) throw error;
    await bot.call("chat.postEphemeral", { channel, user, text: error.message });
  });
}
