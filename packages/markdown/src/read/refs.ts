import { fieldsOf } from "./list-item.ts";
import { MAX_DEPTH, type Node, str } from "./shape.ts";
import { attachmentSources, elementSource } from "./sources.ts";
import type { Refs, SlackMessage } from "./types.ts";

const MENTION = /<(?:[@#]|!subteam\^)(\w+)[|>]/g;
const ID = /^[A-Z][A-Z\d_]+$/;
/** A level of rendering can take a few levels of JSON: a layout has rows, which have items, which have a block. */
const MAX_JSON_DEPTH = MAX_DEPTH * 6;

/** The IDs that `renderMessages` will ask about. */
export function refsOf(messages: readonly SlackMessage[]): Refs {
  const refs: Refs = { users: new Set(), channels: new Set(), groups: new Set(), sources: new Set() };
  for (const message of messages) {
    if (typeof message.user === "string") refs.users.add(message.user);
    walk(message.text, "text", refs, 0);
    if (message.blocks) walk(message.blocks, "blocks", refs, 0);
    if (message.attachments) walk(message.attachments, "attachments", refs, 0);
    if (message.room) walk(message.room, "room", refs, 0);
  }
  return refs;
}

function walk(value: unknown, key: string, refs: Refs, depth: number): void {
  if (typeof value === "string") {
    if (holdsId(key)) add(value, refs);
    else if (value.includes("<")) for (const [, id = ""] of value.matchAll(MENTION)) add(id, refs);
    return;
  }
  if (typeof value !== "object" || !value || depth > MAX_JSON_DEPTH) return;
  if (Array.isArray(value)) {
    for (const item of value) walk(item, key, refs, depth + 1);
    return;
  }
  const fields = value as Node;
  if (key === "list_record") for (const field of fieldsOf(fields)) walk(field.user, "user_id", refs, depth + 1);
  if (key === "attachments") {
    for (const source of attachmentSources(fields)) {
      if (!source) continue;
      refs.sources.add(source);
      refs.channels.add(source);
    }
  } else if (elementSource(fields)) refs.sources.add(str(fields.channel_id));
  for (const field in fields) if (field !== "type") walk(fields[field], field, refs, depth + 1);
}

function holdsId(key: string): boolean {
  switch (key) {
    case "user_id":
    case "author_id":
    case "created_by":
    case "slack_id":
    case "participants":
    case "participant_history":
    case "usergroup_id":
    case "channel_id":
    case "root_message_channel":
    case "initial_user":
    case "initial_users":
    case "initial_channel":
    case "initial_channels":
    case "initial_conversation":
    case "initial_conversations":
      return true;
    default:
      return false;
  }
}

function add(id: string, refs: Refs): void {
  if (!ID.test(id)) return;
  if (id[0] === "U" || id[0] === "W") refs.users.add(id);
  else if (id[0] === "S") refs.groups.add(id);
  else if (id[0] === "C" || id[0] === "G" || id[0] === "D") refs.channels.add(id);
}
