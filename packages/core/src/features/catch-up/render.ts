import { formatTime, type SlackMessage } from "@belay/markdown";
import type { Call } from "../../calls/contract/call.ts";
import { type Reply, say } from "../../calls/contract/tool.ts";
import { MAY_BE_HIDDEN, moreLine } from "../../calls/conversations/fields.ts";
import { nameConversation, namePerson } from "../../calls/conversations/places.ts";
import { renderAll } from "../../calls/conversations/show-messages.ts";
import { msOf, parentTsOf } from "../../calls/messages/ts.ts";
import { readRuleApplies } from "../../calls/results/filter.ts";
import type { Conversation } from "../../directory/facts/types.ts";
import type { CatchUp } from "./catch-up.ts";
import { counted } from "./coverage.ts";
import { cutToFit, type Line } from "./select.ts";

async function heading(call: Call, conversation: Conversation, lines: Line[]): Promise<string> {
  const { id, kind, user = "" } = conversation;
  const name =
    kind === "dm" ? `DM ${id} with ${await namePerson(call, user)}` : await nameConversation(call, conversation);
  const shown = lines.filter(({ context }) => !context).length;
  const of = lines[0]?.of ?? 0;
  return `[${name}${shown < of ? `: the latest ${shown} of ${of}` : ""}]`;
}

/** Under its parent, a reply is marked `reply`, which saves the ten tokens of saying to what. */
function messagesOf(lines: Line[]): SlackMessage[] {
  let parent: Line | undefined;
  return lines.map((line) => {
    const { conversation, message } = line;
    const under =
      parent?.conversation === conversation &&
      parent.section === line.section &&
      parent.message.ts === parentTsOf(message);
    if (!under) parent = line;
    return under && !message.subtype ? { ...message, thread_ts: undefined, subtype: "reply" } : message;
  });
}

export async function renderCatchUp(call: Call, found: CatchUp, withUntil: boolean): Promise<Reply> {
  const { items, unshown, coverage, cursor } = found;
  const { progress, conversations } = found.scope;
  const { entries } = await renderAll(call, messagesOf(items), {});
  const body: string[] = [];
  for (const [index, line] of items.entries()) {
    const { section, conversation } = line;
    const last = items[index - 1];
    if (section !== last?.section) body.push(`[${section}]`);
    if (section !== last?.section || conversation !== last.conversation) {
      const lines = items.filter((other) => other.section === section && other.conversation === conversation);
      body.push(await heading(call, conversations.get(conversation) as Conversation, lines));
    }
    body.push(cutToFit(entries[index] ?? "", line.tokens));
  }

  const time = (ts: string) => formatTime(msOf(ts), call.timeZone);
  const window = `since ${time(progress.since)}${withUntil ? ` until ${time(progress.until)}` : ""}`;
  return say(
    `[Catch-up ${window} ${call.timeZone}, as me]`,
    body.join("\n") || (cursor ? "[Nothing new in what has been read so far]" : "[Nothing new]"),
    unshown > 0 && `[The cursor has ${counted(unshown, "more item")} from these]`,
    (await readRuleApplies(call)) && MAY_BE_HIDDEN,
    ...coverage,
    moreLine(cursor),
  );
}
