import { parseSlackLink } from "@belay/markdown";
import { SlackError, type SlackFileInfo } from "@belay/slack";
import type { Call } from "../../calls/contract/call.ts";
import { resolveConversation } from "../../calls/conversations/places.ts";
import { fetchMessage } from "../../calls/messages/read.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { Refusal } from "../../policy/decide/refusal.ts";
import type { Reach } from "../../policy/decide/types.ts";

/** Slack's errors for a file that it will not show. */
const NOT_SHOWN = ["file_not_found", "file_deleted", "not_visible", "access_denied"];
/** The refusals of a file that the bot sees and its caller does not. */
const BEYOND_CALLER = ["unseen", "others_dm", "key_channels", "key_maker", "unknown_reach"];

/** The same words whether a file never existed, was deleted or is someone else's, so that they give nothing away. */
export class UnseenFile extends Refusal {
  constructor({ identity, member }: Call, code = "unseen") {
    const fix = !member
      ? "It must be shared in a channel that this key reaches, and that the bot is in."
      : identity === "bot"
        ? "It must be shared in a conversation that both you and the bot can read."
        : "Check the ID or link, and that it is shared with you.";
    super({ code, text: `That file does not exist, was deleted, or is not open to you as "${identity}". ${fix}` });
  }
}

export function fileIdOf(field: string, given: string): string {
  const id = (parseSlackLink(given)?.file ?? given).toUpperCase();
  if (/^F[A-Z0-9]{2,30}$/.test(id)) return id;
  throw new Problem(
    "bad_file",
    `Give "${field}" as a file's ID (F…), as messages show it, or as its Slack link.`,
    field,
  );
}

/** A file, canvas or list, and the conversations that it is shared in. */
export async function fetchFileInfo(call: Call, id: string): Promise<{ file: SlackFileInfo; conversations: string[] }> {
  const { file } = await call.slack.call("files.info", { file: id }).catch((error) => {
    throw error instanceof SlackError && NOT_SHOWN.includes(error.code) ? new UnseenFile(call) : error;
  });
  const { shares = {}, channels = [], groups = [], ims = [] } = file;
  const all = [
    ...Object.keys(shares.public ?? {}),
    ...Object.keys(shares.private ?? {}),
    ...channels,
    ...groups,
    ...ims,
  ];
  return { file, conversations: [...new Set(all)] };
}

/** Any one share opens a file. */
export const fileReach = (conversations: string[]): Reach => ({
  conversations,
  reach: conversations.length > 0 ? "any" : "unknown",
});

/** Throws unless the caller may read a file with these shares. The ledger gets the true reason. */
export async function requireFile(call: Call, conversations: string[]): Promise<void> {
  await call.require(fileReach(conversations)).catch((error) => {
    const hidden = call.identity === "bot" && error instanceof Refusal && BEYOND_CALLER.includes(error.code);
    throw hidden ? new UnseenFile(call, error.code) : error;
  });
}

/** The ID of the file that `given` names, which may be the link of the message that holds it. */
export async function findFile(call: Call, given: string): Promise<string> {
  const ts = parseSlackLink(given)?.ts;
  if (!ts) return fileIdOf("file", given);
  const { files = [] } = await fetchMessage(call, (await resolveConversation(call, given)).id, ts);
  const ids = files.filter(({ mode }) => mode !== "tombstone").map(({ id }) => id);
  if (ids[0] && ids.length === 1) return ids[0];
  const holds =
    ids.length > 0 ? `${ids.length} files: ${ids.join(", ")}. Give one` : "no file of its own. Give a file's ID";
  throw new Problem("bad_file", `That message holds ${holds} as "file". slack_read_thread shows the message.`, "file");
}
