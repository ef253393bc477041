import type { SlackMessage } from "@belay/markdown";
import type { Call } from "../../calls/contract/call.ts";
import { type Item, type Reply, say } from "../../calls/contract/tool.ts";
import { badCursor, hiddenLine, moreLine } from "../../calls/conversations/fields.ts";
import { showMessages } from "../../calls/conversations/show-messages.ts";

/**
 * Where a page starts. It is made of `ts` values rather than Slack's own cursor, which expires and cannot stop partway
 * through a page: `<ts>[+<offset within that message>[-<digest of what was shown>]][~<the far end>]`.
 */
export interface Position {
  ts: string;
  /** Present when the page starts with that message rather than after it. */
  offset: number | undefined;
  digest: string | undefined;
  end: string | undefined;
}

export function positionOf(cursor: string | undefined): Position | undefined {
  if (cursor === undefined) return undefined;
  const [, ts, offset, digest, end] = /^(\d+\.\d+)(?:\+(\d+)(?:-([\da-f]+))?)?(?:~(\d+\.\d+))?$/.exec(cursor) ?? [];
  if (!ts) throw badCursor();
  return { ts, offset: offset === undefined ? undefined : Number(offset), digest, end };
}

export interface MessagePage {
  items: (Item & { message: SlackMessage })[];
  more: boolean;
}

export function pageOf(conversation: string, messages: SlackMessage[], more: boolean): MessagePage {
  return { items: messages.map((message) => ({ conversation, message })), more };
}

export async function renderPage(
  call: Call,
  title: string,
  page: MessagePage,
  options: { from: Position | undefined; end?: string; thread?: boolean },
): Promise<Reply> {
  const { from, end, thread } = options;
  const messages = page.items.map(({ message }) => message);
  const cut = from?.offset ? { offset: from.offset, digest: from.digest } : undefined;
  const resumes = cut && messages[0]?.ts === from?.ts;
  const { text, hidden, stop, restarted } = await showMessages(call, messages, { thread }, resumes ? cut : undefined);
  const next = stop
    ? `${messages[stop.index]?.ts}+${stop.offset}${stop.digest ? `-${stop.digest}` : ""}`
    : page.more && messages.at(-1)?.ts;
  return say(
    `[${title}, as ${call.identity}]`,
    cut && !resumes && `[${from?.ts} has been deleted since the last page]`,
    resumes &&
      (restarted ? `[${from?.ts} has changed since the last page, so it starts again:]` : `[The rest of ${from?.ts}:]`),
    text || "[No messages]",
    Boolean(stop?.offset) && "[That message is cut here, and goes on at the cursor]",
    hiddenLine(hidden),
    moreLine(next ? next + (end ? `~${end}` : "") : undefined),
  );
}
