import { parseSlackLink } from "@belay/markdown";
import type { Call } from "../../calls/contract/call.ts";
import { fetchMessage, placeOf } from "../../calls/conversations/places.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { fileIdOf } from "../files/shares.ts";

/** The ID of the file that `given` names, which may be the link of the message that holds it. */
export async function findFile(call: Call, given: string): Promise<string> {
  const ts = parseSlackLink(given)?.ts;
  if (!ts) return fileIdOf("file", given);
  const { files = [] } = await fetchMessage(call, (await placeOf(call, given)).id, ts);
  const ids = files.filter(({ mode }) => mode !== "tombstone").map(({ id }) => id);
  if (ids[0] && ids.length === 1) return ids[0];
  const holds =
    ids.length > 0 ? `${ids.length} files: ${ids.join(", ")}. Give one` : "no file of its own. Give a file's ID";
  throw new Problem("bad_file", `That message holds ${holds} as "file". slack_read_thread shows the message.`, "file");
}
