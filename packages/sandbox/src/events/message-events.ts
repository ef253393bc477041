import { type Json, records } from "../model/json.ts";
import { type Message, toTs } from "../model/message.ts";

/** A shared message has a `from_url` too, but is there from the start. */
const isPreview = (attachment: Json) => attachment.from_url && !attachment.is_share && !attachment.is_msg_unfurl;

/** The outer `ts` is the time of the change, and the author is named only inside. */
export function emitChanged(message: Message, previous_message: Json, ts = toTs(message.channel.nextMicros())): void {
  const { channel, json } = message;
  channel.emit({ type: "message", subtype: "message_changed", hidden: true, ts, message: json, previous_message });
}

export function emitDeleted({ channel, ts: deleted_ts, json: previous_message }: Message): void {
  const ts = toTs(channel.nextMicros());
  channel.emit({ type: "message", subtype: "message_deleted", hidden: true, ts, deleted_ts, previous_message });
}

export function emitPosted(message: Message): void {
  const { channel, json, text } = message;
  const attachments = records(json.attachments);
  const previewLater = channel.workspace.world.switches.linkPreviewsSendChange && attachments.some(isPreview);
  const others = attachments.filter((attachment) => !isPreview(attachment));
  const first = previewLater ? { ...json, attachments: others.length ? others : undefined } : json;
  // Slack's example of a broadcast reply does not name the root's author outside `root`.
  channel.emit(json.subtype === "thread_broadcast" ? { ...first, parent_user_id: undefined } : first);
  if (channel.kind !== "im" && text.includes("<@")) channel.emit({ ...first, type: "app_mention" });
  if (previewLater) emitChanged(message, first);
}
