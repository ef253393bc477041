import type { Ticket } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import type { Messages } from "../../calls/messages/read.ts";
import { fetchMessage, ifMessageGone } from "../../calls/messages/read.ts";
import { queueTicketJob } from "../../calls/tickets/store.ts";
import { updateReplies } from "../../calls/tickets/transitions.ts";
import type { Core } from "../../platform/core/core.ts";
import type { SlackClient } from "../../tenancy/tokens/slack-client.ts";
import { historySince } from "../listening/dispatch.ts";
import { editedByAgent } from "../listening/human.ts";
import type { PersonReply } from "./replies.ts";
import { answersDiffer, repliesOf, replyFrom } from "./replies.ts";

/** What a typed answer has become. Null if it was deleted, and undefined if it stands. */
async function fetchRevision(core: Core, bot: SlackClient, ticket: Ticket, by: string, was: SlackMessage) {
  const conversation = ticket.conversation ?? "";
  const now = await fetchMessage({ slack: bot }, conversation, was.ts).catch(ifMessageGone);
  if (!now) return null;
  if (now.text === was.text) return undefined;
  // An agent's edit gives no answer. The person may have meant it, though, so what they typed is now only a remark.
  if (await editedByAgent(core, bot.workspace, conversation, now))
    return { by, kind: "remark", message: was } satisfies PersonReply;
  return replyFrom(core, ticket, { ...now, user: by });
}

/**
 * Brings the typed answers of an open question up to what Slack now shows. Call it before adding a reply, so that an
 * answer which was taken back never counts towards agreement.
 */
export async function reviseAnswers(
  core: Core,
  bot: SlackClient,
  known: Ticket,
  historyOf = (ticket: Ticket) => historySince(bot, ticket),
): Promise<void> {
  if (!known.unanswered || known.endedAt !== null) return;
  const revised = new Map<string | undefined, PersonReply | null>();
  let history: Messages | undefined;
  for (const { by, kind, message } of await repliesOf(core, known)) {
    if (kind !== "answer" || !message) continue;
    history ??= await historyOf(known);
    if (history.messages.some(({ ts, text }) => ts === message.ts && text === message.text)) continue;
    // The history may have been read just before the answer was written.
    const revision = await fetchRevision(core, bot, known, by, message);
    if (revision !== undefined) revised.set(message.ts, revision);
  }
  if (revised.size === 0) return;
  await updateReplies(core, known, async (tx, ticket) => {
    if (ticket.endedAt !== null) return undefined;
    const replies = (await repliesOf(core, ticket)).flatMap((reply) =>
      revised.has(reply.message?.ts) ? (revised.get(reply.message?.ts) ?? []) : reply,
    );
    const answered = replies.flatMap(({ by, kind }) => (kind === "answer" ? by : []));
    await queueTicketJob(core, ticket, core.now(), tx);
    return {
      replies,
      replyCount: replies.length,
      repliesShown: Math.max(0, ticket.repliesShown - (ticket.replyCount - replies.length)),
      unanswered: ticket.people.filter((person) => !answered.includes(person)),
      settledBy: (await answersDiffer(core, ticket, replies)) ? answered.at(-1) : undefined,
    };
  });
}
