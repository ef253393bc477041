import { formatTime, inline, renderFile } from "@belay/markdown";
import type { AnswerOf, SlackFileInfo } from "@belay/slack";
import type { Call } from "../../calls/contract/call.ts";
import type { Item } from "../../calls/contract/tool.ts";
import { namePerson } from "../../calls/conversations/places.ts";
import { filterItems, readRuleApplies } from "../../calls/results/filter.ts";
import { fewAtATime } from "../../directory/facts/slack-requests.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { UNKNOWN_SOURCE } from "../../policy/decide/types.ts";
import { fetchFileInfo, UnseenFile } from "../files/info.ts";
import { placeLabels } from "./hits.ts";

export interface FileHit extends Item {
  file: SlackFileInfo;
}

function ifGone(error: unknown): undefined {
  if (error instanceof UnseenFile) return undefined;
  throw error;
}

/** Slack's hit does not say where a file is shared, and rules go by that. As for reading it, one open place is enough. */
export async function fileHitsIn(call: Call, answer: AnswerOf<"assistant.search.context">): Promise<FileHit[]> {
  const ids = [...new Set((answer.results?.files ?? []).flatMap(({ file_id }) => file_id ?? []))];
  const infos = new Map<string, Awaited<ReturnType<typeof fetchFileInfo>> | undefined>();
  await fewAtATime(ids, async (id) => infos.set(id, await fetchFileInfo(call, id).catch(ifGone)));
  const files = ids.flatMap((id) => infos.get(id) ?? []);
  const shares = files.flatMap(({ conversations }) => conversations.map((conversation) => ({ conversation })));
  const { read } = await filterItems(call, shares, []);
  const ruled = await readRuleApplies(call);
  return files.map(({ file, conversations }) => {
    if (conversations.length === 0 && !ruled) return { file, searchHit: true, handedFrom: UNKNOWN_SOURCE };
    const open = read.filter(({ id }) => conversations.includes(id));
    // No conversation has the empty ID, so the filter removes that hit.
    return { file, searchHit: true, conversation: (open.find(({ kind }) => kind === "public") ?? open[0])?.id ?? "" };
  });
}

export async function renderFileHits(call: Call, hits: FileHit[]): Promise<string> {
  const places = await placeLabels(call, hits);
  const entries = hits.map(async ({ file, conversation = "" }) => {
    const facts = [
      file.user && `from ${await namePerson(call, file.user)}`,
      places.has(conversation) && `in ${places.get(conversation)}`,
      file.created && formatTime(file.created * SECOND, call.timeZone),
    ];
    const link = file.permalink ? `\n+ permalink ${inline(file.permalink)}` : "";
    return `${[renderFile(file), ...facts].filter(Boolean).join(", ")}${link}`;
  });
  return (await Promise.all(entries)).join("\n");
}
