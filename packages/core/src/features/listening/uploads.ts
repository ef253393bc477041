import { receipts, type Workspace } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import { and, eq, inArray } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { DAY, MINUTE } from "../../platform/time/durations.ts";
import { msOf } from "./history.ts";

/** A receipt is made a little before its file's message, and so is erased a little sooner. */
const SHARING_MS = 5 * MINUTE;

/** An event's fields can be anything. */
const fileIdsIn = ({ files }: SlackMessage) =>
  (Array.isArray(files) ? files : []).map((file) => String(file?.id)).filter((id) => /^F\w+$/.test(id));

/** Call it before Slack is asked to share the file, since the share's event can come before Slack's answer. */
export async function markUploading(core: Core, receiptId: string, fileId: string): Promise<void> {
  await core.db.update(receipts).set({ subject: fileId }).where(eq(receipts.id, receiptId));
}

/**
 * Leaves out the messages that share a file which Belay uploaded, since Slack may put no mark of an app on them. A
 * share that is older than the workspace's receipts cannot be checked, and is left out too.
 */
export async function withoutOwnUploads<Message extends SlackMessage>(
  core: Core,
  workspace: Workspace,
  messages: Message[],
): Promise<Message[]> {
  const ids = messages.flatMap(fileIdsIn);
  if (ids.length === 0) return messages;
  const uploads = await core.db
    .select({ id: receipts.subject })
    .from(receipts)
    .where(and(eq(receipts.workspaceId, workspace.id), inArray(receipts.subject, ids)));
  const own = new Set(uploads.map(({ id }) => id));
  const knownSince = core.now() - workspace.settings.retentionDays * DAY + SHARING_MS;
  return messages.filter((message) => fileIdsIn(message).every((id) => !own.has(id) && msOf(message.ts) > knownSince));
}
