import type { SlackMessage } from "@belay/markdown";

// A message's `ts` is its time in seconds, to the microsecond. It is unique only within its conversation.

export const msOf = (ts: string) => Math.floor(Number(ts) * 1000);
export const tsAt = (ms: number) => `${(ms / 1000).toFixed(3)}000`;

/** A time before 2001 has fewer digits, so the strings alone do not compare. No `ts` is later than nothing. */
export const isLater = (ts: string | undefined, than: string) =>
  ts?.length === than.length ? ts > than : Number(ts) > Number(than);

export const oldestFirst = (a: { ts: string }, b: { ts: string }) =>
  Number(isLater(a.ts, b.ts)) - Number(isLater(b.ts, a.ts));

function shifted(ts: string, micros: bigint): string {
  const digits = String(BigInt(ts.replace(".", "")) + micros).padStart(7, "0");
  return `${digits.slice(0, -6)}.${digits.slice(-6)}`;
}

export const justAfter = (ts: string) => shifted(ts, 1n);
export const justBefore = (ts: string) => shifted(ts, -1n);

/** The thread that a message is a reply in. A parent's own `thread_ts` does not make it one. */
export const parentTsOf = (message: SlackMessage) => (message.thread_ts === message.ts ? undefined : message.thread_ts);

/** One conversation's messages, oldest first and each once. */
export const inOrder = (messages: SlackMessage[]): SlackMessage[] =>
  [...new Map(messages.map((message) => [message.ts, message])).values()].sort(oldestFirst);
