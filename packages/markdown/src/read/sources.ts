// Which conversation a piece of embedded content came from. Both `refsOf` and the renderer ask here.
import { list, type Node, node, str } from "./shape.ts";
import type { Page } from "./types.ts";

const MESSAGE_LINK = /\/archives\/([CDG][A-Z\d]+)/;
export const HIDDEN = "hidden by a rule";

/** Every conversation that an attachment names as its origin; `[undefined]` for a forward that names none. */
export function attachmentSources(attachment: Node): (string | undefined)[] {
  const named = [
    str(attachment.channel_id),
    MESSAGE_LINK.exec(str(attachment.from_url))?.[1],
    MESSAGE_LINK.exec(str(attachment.original_url))?.[1],
    ...list(attachment.message_blocks).map((part) => str(node(part).channel)),
  ].filter(Boolean);
  if (named.length > 0) return named;
  const embeds = attachment.is_share || attachment.is_msg_unfurl || attachment.is_reply_unfurl;
  return embeds || attachment.message_blocks || attachment.channel_name ? [undefined] : [];
}

/** The conversation that a block or an element quotes. A bare mention of a channel or a message quotes nothing. */
export function elementSource(element: Node): string {
  if (element.channel_id === undefined || element.type === "channel") return "";
  return element.type === "message_mention" && !element.text ? "" : str(element.channel_id);
}

/** Counts the content as hidden, if it is. */
export function hide(sources: readonly (string | undefined)[], page: Page): boolean {
  const hidden = sources.some((source) => page.view.hides?.(source));
  if (hidden) page.hidden++;
  return hidden;
}
