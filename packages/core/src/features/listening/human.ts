import type { Workspace } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import { isSystemUser } from "@belay/slack";
import type { Core } from "../../platform/core/core.ts";
import { inOrder } from "./history.ts";
import { withoutOwnUploads } from "./uploads.ts";

const HUMAN_SUBTYPES = [undefined, "thread_broadcast", "file_share", "me_message"];

export type HumanMessage = SlackMessage & { user: string };

/**
 * What an agent sends as `me` carries the person's ID too, and only the app's marks tell it apart. An upload may have
 * none, so use `humanMessages` or `typedByHand` before taking a message as a person's word.
 */
export function isHuman(workspace: Workspace, message: SlackMessage): message is HumanMessage {
  const { user, bot_id, app_id, subtype, text } = message;
  if (!user || user === workspace.botUserId || isSystemUser(user) || bot_id || app_id) return false;
  // Slack's MCP server may leave those marks off what it sends, but it always adds this footer.
  return HUMAN_SUBTYPES.includes(subtype) && !text?.includes("*Sent using* <@");
}

/** What people typed among these messages, oldest first and each once. */
export function humanMessages(core: Core, workspace: Workspace, messages: SlackMessage[]): Promise<HumanMessage[]> {
  const unmarked = inOrder(messages).filter((message) => isHuman(workspace, message));
  return withoutOwnUploads(core, workspace, unmarked);
}

/** The message, if a person typed it. */
export async function typedByHand(core: Core, workspace: Workspace, message: SlackMessage | undefined) {
  return message && (await humanMessages(core, workspace, [message]))[0];
}
