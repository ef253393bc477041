import type { MessageRange } from "@belay/slack";
import type { Call } from "../../calls/contract/call.ts";
import { fetchMessages, type Message, type Messages } from "../../calls/messages/read.ts";
import { bestEffort } from "../../directory/facts/slack-requests.ts";
import { DAY, SECOND } from "../../platform/time/durations.ts";
import type { SlackClient } from "../../tenancy/tokens/slack-client.ts";

/** The most messages that Slack gives in one answer. */
export const SLACK_PAGE = 999;
/** A further request is given up after this, for a cursor. */
const PATIENCE_MS = 5 * SECOND;

export const ENDS_EARLY = "[Slack is slow or limiting, so the page ends early. The cursor leads on]";

/** A `latest` after every message. Given `oldest` alone, Slack may page from that end, and never reach the newest. */
export const afterAll = (call: Call) => String((Math.floor(call.at / DAY) + 2) * (DAY / SECOND));

/** Makes a best-effort request: the page can end without it. */
export function ifQuick<T>(call: Call, ask: (slack: SlackClient) => Promise<T>): Promise<T | undefined> {
  const ms = Math.min(PATIENCE_MS, (call.deadline - performance.now()) / 2);
  return bestEffort(call.core, call, ms, ({ slack }) => ask(slack));
}

/** Up to `limit` messages, over however many pages Slack cuts them into. It stops sooner once there are `enough`. */
export async function fetchUpTo(
  call: Call,
  range: MessageRange & { limit: number },
  { slack = call.slack, enough }: { slack?: SlackClient; enough?(messages: Message[]): boolean } = {},
): Promise<Messages> {
  const { limit } = range;
  const { messages, more } = await fetchMessages(
    slack,
    { ...range, limit: Math.min(limit, SLACK_PAGE) },
    {
      enough: (all) => all.length >= limit || Boolean(enough?.(all)),
      further: (request) => ifQuick(call, request),
    },
  );
  return { messages: messages.slice(0, limit), more: more || messages.length > limit };
}
