import { estimateTokens, fits, refsOf, renderMessages, type SlackMessage, slice, type View } from "@belay/markdown";
import type { Call } from "../calls/call.ts";
import { hiddenSources } from "../calls/filter.ts";
import { namesFor } from "../directory/names.ts";

/** Clients warn at 10,000 tokens. The estimate errs high, which leaves room for a result's own lines. */
export const RESULT_TOKENS = 9800;

export interface Shown {
  text: string;
  /** Forwards and previews that a rule hid. */
  hidden: number;
  /** Where it ran out of room: the first message not wholly shown, and how much of it was. */
  stop?: { index: number; offset: number };
}

export async function renderAll(call: Call, messages: SlackMessage[], view: Pick<View, "thread" | "place">) {
  const refs = refsOf(messages);
  const [names, hides] = await Promise.all([namesFor(call.core, call, refs), hiddenSources(call, refs.sources)]);
  return renderMessages(messages, { ...view, names, hides, timeZone: call.timeZone });
}

/** As many messages as fit in a result. One too long for a page of its own is cut, and goes on from `offset`. */
export async function showMessages(
  call: Call,
  messages: SlackMessage[],
  view: Pick<View, "thread">,
  offset = 0,
): Promise<Shown> {
  const { entries, hidden } = await renderAll(call, messages, view);
  if (offset === 0) {
    const whole = entries.join("\n");
    if (fits(whole, RESULT_TOKENS)) return { text: whole, hidden };
  }
  const first = slice(entries[0] ?? "", offset, RESULT_TOKENS);
  if (first.next !== undefined) return { text: first.text, hidden, stop: { index: 0, offset: first.next } };
  const shown = [first.text];
  let left = RESULT_TOKENS - estimateTokens(first.text);
  for (const entry of entries.slice(1)) {
    left -= estimateTokens(entry) + 1;
    if (left < 0) break;
    shown.push(entry);
  }
  const stop = shown.length < entries.length ? { index: shown.length, offset: 0 } : undefined;
  return { text: shown.join("\n"), hidden, stop };
}
