import { formatTime, quote } from "@belay/markdown";
import { SlackError } from "@belay/slack";
import type { Call } from "../../calls/contract/call.ts";
import type { Item } from "../../calls/contract/tool.ts";
import { cut } from "../../calls/conversations/blocks.ts";
import { nameConversation } from "../../calls/conversations/places.ts";
import { masked } from "../../calls/results/mask.ts";
import { bestEffort } from "../../directory/facts/slack-requests.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { identitiesOf } from "../../policy/decide/standing.ts";
import { listScheduled, type ScheduledMessage, scheduledAtSlack } from "./messages.ts";

const MOST_LISTED = 50;
const PREVIEW_LENGTH = 100;
const SLACK_MS = 5 * SECOND;

export interface ScheduledList {
  /** The conversations whose messages are quoted. */
  items: Item[];
  lines: string[];
}

/** A conversation's name, if this connection may read it. */
async function readableName(call: Call, id: string): Promise<string | undefined> {
  try {
    const [conversation] = (await call.require({ conversations: [id] })).reached;
    return conversation && (await nameConversation(call, conversation));
  } catch (error) {
    if (error instanceof Problem || error instanceof SlackError) return undefined;
    throw error;
  }
}

/** Belay keeps no text, so Slack is asked for it. The list does without if Slack does not answer. */
async function textsAtSlack(call: Call, messages: ScheduledMessage[]) {
  const used = identitiesOf(call.agent).filter((one) => messages.some(({ receipt }) => receipt.identity === one));
  const asked = used.map(async (identity) => {
    const texts = await bestEffort(call.core, call.as(identity), SLACK_MS, ({ slack }) =>
      scheduledAtSlack(call.core, slack),
    );
    return [identity, texts] as const;
  });
  return new Map(await Promise.all(asked));
}

/** What the member has scheduled from any connection, or a key from its own, soonest first. */
export async function scheduledList(call: Call): Promise<ScheduledList> {
  const whose = call.member ? { memberId: call.member.id } : { connectionId: call.agent.connection.id };
  const all = await listScheduled(call.core, call.workspace.id, whose);
  const list: ScheduledList = { items: [], lines: [] };
  if (all.length === 0) return list;
  const messages = all.slice(0, MOST_LISTED);
  const texts = await textsAtSlack(call, messages);
  list.lines.push(`[Scheduled through Belay, in ${call.timeZone}. To cancel one, give its receipt to slack_undo]`);
  for (const { receipt, channel, slackId, postAt } of messages) {
    const name = await readableName(call, channel);
    const where = name ? ` in ${receipt.threadTs ? `thread ${receipt.threadTs} of ` : ""}${name}` : "";
    const held = texts.get(receipt.identity);
    const gone = held && !held.has(slackId) ? ", but Slack no longer has it" : "";
    list.lines.push(`${receipt.id} at ${formatTime(postAt, call.timeZone)}${where}, as ${receipt.identity}${gone}`);
    const text = name && held?.get(slackId)?.text;
    if (!text) continue;
    list.lines.push(quote(cut(masked(call, text), PREVIEW_LENGTH)));
    list.items.push({ conversation: channel });
  }
  if (all.length > messages.length) list.lines.push(`[${all.length - messages.length} more are due later]`);
  return list;
}
