import { relayRuns } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import { and, eq, inArray } from "drizzle-orm";
import type { Call } from "../contract/call.ts";

// A card stays in Slack longer than Belay keeps its run, so it is known by its first words. Never reword these.
export const RELAY_HEADING = "Belay relay: ";
export const RELAY_TITLES = {
  permission: "Permission needed",
  question: "A question for you",
  finished: "The agent has finished",
};
export const RELAY_NOTICES = {
  error: "The agent has stopped on an error. It goes on only from the keyboard.",
  prompt: "The agent is waiting at a prompt that Slack cannot answer.",
  replies: "The agent has finished. Claude Code takes no more replies until you type at the keyboard.",
};

const OPENINGS = [
  ...Object.values(RELAY_TITLES).map((title) => RELAY_HEADING + title),
  ...Object.values(RELAY_NOTICES),
];
export const APPROVAL_HEADING = "Belay approval";

const LEFT_OUT = "(a relay card, left out for agents)";
const APPROVAL_LEFT_OUT = "(an approval card, left out for agents)";

export const quotesRelayCard = (text: string) => OPENINGS.some((opening) => text.includes(opening));

/** Neither a person nor an agent's Markdown can make such a block. */
function opensWith(block: unknown, openings: string[]): boolean {
  type Words = { type?: string; text?: string };
  const { text, elements } = (block ?? {}) as { text?: Words; elements?: Words[] };
  const words = text ?? elements?.[0];
  return words?.type === "plain_text" && openings.includes(words.text ?? "");
}

/** The runs' threads that these search hits of the bot are in. A hit has no blocks, and may lack a card's first words. */
async function runThreadsOf({ core, workspace, member }: Call, messages: SlackMessage[]): Promise<string[]> {
  if (!member?.awayAt) return [];
  const threads = messages.flatMap((message) => (isBotHit(message) && message.thread_ts) || []);
  if (threads.length === 0) return [];
  const own = and(eq(relayRuns.workspaceId, workspace.id), eq(relayRuns.person, member.slackUserId));
  const runs = await core.db
    .select({ threadTs: relayRuns.threadTs })
    .from(relayRuns)
    .where(and(own, inArray(relayRuns.threadTs, threads)));
  return runs.map(({ threadTs }) => threadTs);
}

const isBotHit = ({ subtype, bot_id, blocks }: SlackMessage) => subtype === "bot_message" && !bot_id && !blocks;

/** A preview of a link to a card shows the card too. */
function withoutPreview(attachment: unknown) {
  const json = JSON.stringify(attachment) ?? "";
  if (quotesRelayCard(json)) return { text: LEFT_OUT };
  return json.includes(`"${APPROVAL_HEADING}"`) ? { text: APPROVAL_LEFT_OUT } : attachment;
}

/**
 * Puts a note in place of each of Belay's cards. The relay's hold one agent's commands and last messages. An approval
 * card quotes conversations that its reader may not be allowed, and that the leak guard would not count as read.
 */
export async function withoutCards(call: Call, messages: SlackMessage[]): Promise<SlackMessage[]> {
  const runThreads = await runThreadsOf(call, messages);
  const isCard = (message: SlackMessage) =>
    isBotHit(message)
      ? runThreads.includes(message.thread_ts ?? "") || quotesRelayCard(String(message.text))
      : opensWith(message.blocks?.[0], OPENINGS);
  return messages.map((message) => {
    if (isCard(message)) return { ...message, text: LEFT_OUT, blocks: undefined, attachments: undefined };
    if (opensWith(message.blocks?.[0], [APPROVAL_HEADING]))
      return { ...message, text: `${message.text} ${APPROVAL_LEFT_OUT}`, blocks: undefined, attachments: undefined };
    const { attachments } = message;
    return Array.isArray(attachments) ? { ...message, attachments: attachments.map(withoutPreview) } : message;
  });
}
