import { setTimeout as sleep } from "node:timers/promises";
import type { Call } from "../../calls/contract/call.ts";
import type { Messages } from "../../calls/messages/read.ts";
import { fetchMessages, isMessageGone } from "../../calls/messages/read.ts";
import { factCache, stampNow } from "../../directory/facts/freshness.ts";
import type { Conversation } from "../../directory/facts/types.ts";
import { MINUTE } from "../../platform/time/durations.ts";
import { type Source, sourceKey } from "./progress.ts";
import type { Turns } from "./turns.ts";

/** Most channels' window and look-back fit in one page. */
const PAGE = 300;

/** A read is kept from when it starts, so that catch-ups which run together wait for the same one. */
const reads = factCache<{ page: Promise<Messages>; size?: number }>({
  max: 20_000,
  ttlMs: 10 * MINUTE,
  weigh: ({ size = 0 }) => size,
});

export interface Reader {
  call: Call;
  turns: Turns;
  /** Without it, only what is cached is given. */
  askSlack?: boolean;
  /** A cached read will do if it started at this time or later. */
  notBefore: number;
}

/** Everyone who may read a public channel sees the same in it. Any other read is its member's alone. */
const keyOf = ({ call }: Reader, { kind }: Conversation, source: Source, after = "") =>
  `${kind === "public" ? "" : call.slack.owner}/${sourceKey(source)}/${after}`;

function cached({ call, notBefore, turns }: Reader, key: string, conversation: string) {
  const entry = reads.get(call.core, call.workspace.id, key, [conversation]);
  if (!entry || entry.stamp.at < notBefore) return undefined;
  const { page, size } = entry.value;
  if (size !== undefined) return page;
  // Another member's read has its own deadline, and its failure, such as a dead token, says nothing of this one's.
  return Promise.race([page.catch(() => undefined), sleep(Math.max(turns.msLeft, 0), undefined, { ref: false })]);
}

async function readPage(reader: Reader, conversation: Conversation, source: Source, after?: string) {
  const { call, turns, askSlack } = reader;
  const { slack } = turns;
  const { core, workspace } = call;
  const key = keyOf(reader, conversation, source, after);
  const known = cached(reader, key, conversation.id);
  const shared = known && (await known);
  if (shared || !askSlack) return shared;

  const range = { channel: conversation.id, limit: PAGE };
  const { thread: ts, before: latest } = source;
  const stamp = stampNow(core);
  const page = ts
    ? fetchMessages(
        slack,
        { ...range, ts, oldest: after ?? ts },
        { enough: (page) => page.some((one) => one.ts !== ts) },
      )
    : fetchMessages(slack, { ...range, latest });
  reads.set(core, workspace.id, key, { page }, stamp);
  try {
    const read = await page;
    reads.set(core, workspace.id, key, { page, size: read.messages.length }, stamp);
    return read;
  } catch (error) {
    reads.delete(core, workspace.id, key);
    if (isMessageGone(error)) return { messages: [], more: false };
    throw error;
  }
}

/** A page of history, or a whole thread. It gives nothing only when Slack is not to be asked and the cache lacks it. */
export async function readSource(
  reader: Reader,
  conversation: Conversation,
  source: Source,
): Promise<Messages | undefined> {
  let page = await readPage(reader, conversation, source);
  while (source.thread && page?.more) {
    const next = await readPage(reader, conversation, source, page.messages.at(-1)?.ts);
    const replies = next?.messages.filter(({ ts }) => ts !== source.thread) ?? [];
    page = next && { messages: [...page.messages, ...replies], more: next.more };
  }
  return page;
}
