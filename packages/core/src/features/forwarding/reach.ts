import type { SlackFileInfo } from "@belay/slack";
import { z } from "zod";
import type { Call } from "../../calls/contract/call.ts";
import { word } from "../../calls/conversations/fields.ts";
import { resolveConversation } from "../../calls/conversations/places.ts";
import { readRuleApplies } from "../../calls/results/filter.ts";
import { findPerson } from "../../directory/find/find-person.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { type Reach, UNKNOWN_SOURCE } from "../../policy/decide/types.ts";
import { requireNewChannel } from "../channels/new-channel.ts";
import { isDocument } from "../files/documents.ts";
import { fetchFileInfo, fileIdOf, UnseenFile } from "../files/info.ts";
import { emojiName } from "../sending/emoji.ts";
import { DRAFT_TOOL, resolveDraftConversation } from "./draft.ts";

/** How the reach of one of Slack's tools is known: from which argument, or because it has none. */
type Way = "nothing" | "new" | "channel_id" | "user_ids" | "file_id" | "canvas_id" | "list_id";

/** Slack's MCP server answers in prose, which cannot be filtered, so a call is judged by what it is aimed at. */
const WAYS = new Map<string, Way>([
  ["slack_search_users", "nothing"],
  ["slack_read_user_profile", "nothing"],
  ["slack_search_emojis", "nothing"],
  ["slack_get_file_upload_url", "nothing"],
  ["slack_read_channel", "channel_id"],
  ["slack_read_thread", "channel_id"],
  ["slack_list_channel_members", "channel_id"],
  ["slack_get_reactions", "channel_id"],
  ["slack_add_reaction", "channel_id"],
  ["slack_send_message_draft", "channel_id"],
  ["slack_complete_file_upload", "channel_id"],
  ["slack_create_conversation", "user_ids"],
  ["slack_read_file", "file_id"],
  ["slack_read_canvas", "canvas_id"],
  ["slack_update_canvas", "canvas_id"],
  ["slack_read_list", "list_id"],
  ["slack_update_list", "list_id"],
  ["slack_add_list_record", "list_id"],
  ["slack_update_list_record", "list_id"],
  ["slack_create_canvas", "new"],
  ["slack_create_list", "new"],
]);

/** The native tools that do the same as Slack's. */
const TWINS = new Map([
  ["slack_read_channel", "slack_read_messages"],
  ["slack_read_thread", "slack_read_thread"],
  ["slack_search_public", "slack_search"],
  ["slack_search_public_and_private", "slack_search"],
  ["slack_search_channels", "slack_list_channels"],
  ["slack_list_user_channels", "slack_list_channels"],
  ["slack_search_users", "slack_list_users"],
  ["slack_get_file_upload_url", "slack_upload_file"],
  ["slack_complete_file_upload", "slack_upload_file"],
]);

function twinOf(tool: string, args: Record<string, unknown>): string {
  if (tool === DRAFT_TOOL) return args.thread_ts ? "slack_reply_thread" : "slack_post_message";
  return TWINS.get(tool) ?? tool;
}

/** A message can embed a forward from any conversation, so under a read rule these could show anything. */
const SHOW_MESSAGES = ["slack_read_channel", "slack_read_thread"];
const DOCUMENTS = ["file_id", "canvas_id", "list_id"];

export interface Forward {
  tool: string;
  /** With names replaced by the IDs that were checked, so that what Slack gets is what was decided on. */
  arguments: Record<string, unknown>;
  reach: Reach;
  /** For a write, the private conversations whose content its answer may show. */
  shows?: string[];
  /** The canvas or list that it names, if Slack knows it as a file. */
  document?: SlackFileInfo;
}

/** Each may cost a call to Slack. */
const MOST_PEOPLE = 50;

const badArgument = (name: string, fault: string) =>
  new Problem("bad_arguments", `"arguments.${name}"${fault}. slack_tools shows this tool's schema.`);

/** An argument that Belay itself looks up, held to the bounds of its own. */
function wordIn(name: string, value: unknown): string {
  if (typeof value !== "string") throw badArgument(name, " must be a string");
  const { success, data } = word.safeParse(value);
  if (!success) throw badArgument(name, " must be a name, an ID or a link, of 1 to 500 characters");
  return data;
}

function peopleIn(value: unknown): string[] {
  const typed = [...new Set([value].flat().flatMap((ids) => String(ids).split(",")))];
  if (typed.length > MOST_PEOPLE) throw badArgument("user_ids", ` may name ${MOST_PEOPLE} people at most`);
  return typed.map((one) => wordIn("user_ids", one));
}

export async function resolveForward(call: Call, tool: string, given: Record<string, unknown>): Promise<Forward> {
  const args = { ...given };
  const way = WAYS.get(tool);
  const writes = call.tool.access === "write";
  const reach: Reach = { conversations: [], twin: twinOf(tool, args) };
  const text = (name: string) => wordIn(name, args[name]);

  // Even a tool that we have never seen is kept from what its usual arguments show to be out of bounds.
  if (args.channel_id !== undefined) {
    const { id } = await (tool === DRAFT_TOOL ? resolveDraftConversation : resolveConversation)(
      call,
      text("channel_id"),
    );
    args.channel_id = id;
    reach.conversations.push(id);
  }
  if (args.user_ids !== undefined) {
    const typed = peopleIn(args.user_ids);
    const people = await Promise.all(typed.map((id) => findPerson(call.core, call, id, { write: true })));
    reach.people = people.map(({ id }) => id);
    args.user_ids = reach.people;
  }
  if (tool === "slack_add_reaction" && typeof args.emoji === "string") args.emoji = await emojiName(text("emoji"));
  let known =
    way === "nothing" || way === "new" || way === "user_ids" || (way === "channel_id" && "channel_id" in args);
  if (SHOW_MESSAGES.includes(tool) && (await readRuleApplies(call))) known = false;
  let shares = 0;
  let document: SlackFileInfo | undefined;
  for (const name of DOCUMENTS) {
    // A file that is about to be shared is in no conversation yet.
    if (args[name] === undefined || way === "channel_id") continue;
    const id = fileIdOf(name, text(name));
    args[name] = id;
    const { file, conversations } = await documentInfo(call, name, id);
    if (file && isDocument(file)) document = file;
    reach.conversations.push(...conversations);
    if (way === name && conversations.length > 0 && args.list_title === undefined) {
      known = true;
      shares = conversations.length;
    }
  }
  // Any one share opens a file, so a place that some other argument names must not be taken for one.
  if (!writes && shares > 0 && shares === reach.conversations.length) reach.reach = "any";
  if (way === "new" || way === "user_ids") reach.reach = "new";
  if (way === "user_ids" && args.channel_name) {
    // Slack gets the very kind that the card shows.
    const { success, data } = z.stringbool().safeParse(String(args.is_private ?? false));
    if (!success) throw badArgument("is_private", " must be true or false");
    args.is_private = data;
    args.channel_name = text("channel_name");
    reach.creates = { name: text("channel_name"), kind: args.is_private ? "private" : "public" };
    await requireNewChannel(call, reach.creates);
  }
  if (!known) Object.assign(reach, { reach: "unknown", instead: insteadOf(tool) });
  if (!writes || (way && !DOCUMENTS.includes(way))) return { tool, arguments: args, reach };

  // Its answer may show what it changed, or anything at all if we have never seen it, so it is a read too.
  const { reached } = await call.require({ ...reach, access: "read" });
  const open = shares === reach.conversations.length && reached.some(({ kind }) => kind === "public");
  const closed = open ? [] : reached.filter(({ kind }) => kind !== "public").map(({ id }) => id);
  return { tool, arguments: args, reach, document, shows: [...new Set(known ? closed : [...closed, UNKNOWN_SOURCE])] };
}

/** `files.info` may not know a canvas or a list. Its reach is then unknown, like that of one with no shares. */
async function documentInfo(call: Call, argument: string, id: string) {
  try {
    return await fetchFileInfo(call, id);
  } catch (error) {
    if (argument !== "file_id" && error instanceof UnseenFile) return { file: undefined, conversations: [] };
    throw error;
  }
}

function insteadOf(tool: string): string {
  const twin = TWINS.get(tool);
  return twin ? `Belay's own ${twin}` : "one of Belay's own tools, or name a shared file, canvas or list by its ID,";
}
