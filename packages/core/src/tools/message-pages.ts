import type { SlackMessage } from "@belay/markdown";
import type { Call } from "../calls/call.ts";
import { badCursor, hiddenLine, moreLine } from "./fields.ts";
import { showMessages } from "./show-messages.ts";
import { type Item, type Reply, say } from "./tool.ts";

/**
 * Where a page starts. It is made of `ts` values rather than Slack's own cursor, which expires and cannot stop partway
 * through a page: `<ts>[+<offset within that message>][~<the far end>]`.
 */
export interface Position {
  ts: string;
  /** Present when the page starts with that message rather than after it. */
  offset: number | undefined;
  end: string | undefined;
}

export function positionOf(cursor: string | undefined): Position | undefined {
  if (cursor === undefined) return undefined;
  const [, ts, offset, end] = /^(\d+\.\d+)(?:\+(\d+))?(?:~(\d+\.\d+))?$/.exec(cursor) ?? [];
  if (!ts) throw badCursor();
  return { ts, offset: offset === undefined ? undefined : Number(offset), end };
}

export interface MessagePage {
  items: (Item & { message: SlackMessage })[];
  more: boolean;
}

export function pageOf(conversation: string, messages: SlackMessage[], more: boolean | undefined): MessagePage {
  return { items: messages.map((message) => ({ conversation, message })), more: Boolean(more) };
}

export async function renderPage(
  call: Call,
  title: string,
  page: MessagePage,
  options: { from: Position | undefined; end?: string; thread?: boolean },
): Promise<Reply> {
  const { from, end, thread } = options;
  const messages = page.items.map(({ message }) => message);
  const resumes = from?.offset && messages[0]?.ts === from.ts ? from.offset : 0;
  const { text, hidden, stop } = await showMessages(call, messages, { thread }, resumes);
  const next = stop ? `${messages[stop.index]?.ts}+${stop.offset}` : page.more && messages.at(-1)?.ts;
  return say(
    `[${title}, as ${call.identity}]`,
    resumes > 0 && `[The rest of ${from?.ts}:]`,
    text || "[No messages]",
    Boolean(stop?.offset) && "[That message is cut here, and goes on at the cursor]",
    hiddenLine(hidden),
    moreLine(next ? next + (end ? `~${end}` : "") : undefined),
  );
}
