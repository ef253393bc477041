import { parseSlackLink, type SlackFile } from "@belay/markdown";
import type { Call } from "../../calls/call.ts";
import { Problem } from "../../problem.ts";

export interface StoredFile extends SlackFile {
  url_private_download?: string;
  is_external?: boolean;
  shares?: { public?: Record<string, unknown>; private?: Record<string, unknown> };
  channels?: string[];
  groups?: string[];
  ims?: string[];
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
export async function fileInfo(call: Call, id: string): Promise<{ file: StoredFile; conversations: string[] }> {
  const { file } = await call.acting.call<{ file: StoredFile }>("files.info", { file: id });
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
