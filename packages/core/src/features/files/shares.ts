import { parseSlackLink } from "@belay/markdown";
import type { SlackFileInfo } from "@belay/slack";
import type { Call } from "../../calls/contract/call.ts";
import { Problem } from "../../platform/errors/problem.ts";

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
export async function fileInfo(call: Call, id: string): Promise<{ file: SlackFileInfo; conversations: string[] }> {
  const { file } = await call.slack.call("files.info", { file: id });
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
