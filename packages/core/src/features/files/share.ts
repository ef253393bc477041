import { toRichText } from "@belay/markdown";
import { SlackError } from "@belay/slack";
import type { Call } from "../../calls/contract/call.ts";
import type { Done } from "../../calls/contract/tool.ts";
import { saveProgress } from "../../platform/receipts/transitions.ts";
import { notesOf } from "../sending/compose.ts";
import type { Upload } from "./upload.ts";

/** Hands Slack the bytes, which nobody sees yet, and gives the file's ID. */
export async function stage(
  call: Call,
  filename: string,
  bytes: Uint8Array | AsyncIterable<Uint8Array>,
  length: number,
) {
  try {
    const slot = await call.slack.call("files.getUploadURLExternal", {
      filename,
      length,
    });
    await call.slack.with((context) => call.core.slack.files.upload(context, slot.upload_url, bytes, length));
    return slot.file_id;
  } catch (error) {
    // Whatever became of the bytes, nothing was shared.
    throw error instanceof SlackError && error.unknown ? new SlackError(error.code, error.method) : error;
  }
}

export async function share(call: Call, upload: Upload, receiptId: string): Promise<Done> {
  const { place, threadTs, filename, title, comment, size, source } = upload;
  const id =
    "fileId" in source ? source.fileId : await stage(call, filename, Buffer.from(source.base64, "base64"), size);
  // The share's event can come before Slack's answer, and must be known as Belay's.
  await saveProgress(call.core.db, receiptId, { subject: id });
  const { files } = await call.slack.call("files.completeUploadExternal", {
    files: [{ id, title }],
    channel_id: place.id,
    thread_ts: threadTs,
    // Slack answers internal_error to a markdown block here.
    blocks: comment && [toRichText(comment.text)],
  });
  const user = call.identity === "bot" ? call.workspace.botUserId : call.member?.slackUserId;
  const link = files?.[0]?.permalink?.replace(/(\/F\w+)\/.*/, "$1") ?? `${call.workspace.slackUrl}files/${user}/${id}`;
  return {
    summary: `Shared file ${id} in ${place.name} (${link}).`,
    conversation: place.id,
    threadTs,
    undo: { file: id },
    more: comment && notesOf(comment),
  };
}
