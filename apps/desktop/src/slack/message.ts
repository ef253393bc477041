import { quote, quoteBlock } from "../quote.ts";
import { textOf } from "../screen/text.ts";
import type { UiNode } from "../screen/ui-node.ts";
import type { Profile } from "./profile.ts";

/** A row of a message list. One with no time is a divider or a notice; one with no sender follows its sender's last. */
export type Row = { node: UiNode; sender?: string; badge?: string; time?: string; text: string };

export const isMessage = (row: Row) => row.time !== undefined;
export const signature = ({ time, text }: Row) => `${time}\n${text}`;

/** Reads a loaded row. The sender is the button before the time; all after the time is body, whatever it looks like. */
export function parseRow(node: UiNode, { patterns }: Profile): Row {
  const nodes = node.all();
  const time = nodes.find((each) => each.role === "link" && patterns.time.test(each.name));
  if (!time) return { node, text: textOf(node.children).trim() || node.name };
  const lead = nodes.slice(0, nodes.indexOf(time));
  const sender = lead.find((each) => each.role === "button" && each.name);
  const path = [time, ...time.ancestors()];
  const body = path.slice(0, path.indexOf(node)).flatMap((each) => {
    const siblings = each.parent?.children ?? [];
    return siblings.slice(siblings.indexOf(each) + 1);
  });
  // An app can post under any name. Only Slack's badge beside the name tells it from the person.
  const beside = lead.filter((each) => each.isText() && each.name.trim() !== sender?.name);
  const badge = beside
    .map((each) => each.name.trim())
    .filter(Boolean)
    .join(" ");
  return { node, sender: sender?.name, badge, time: time.name, text: textOf(body) };
}

/** Gives each follow-up message the sender of the one before it. */
export function withSenders(rows: Row[]): Row[] {
  let first: Row | undefined;
  return rows.map((row) => {
    if (row.sender || !isMessage(row)) first = row;
    return { ...row, sender: first?.sender, badge: row.badge || first?.badge };
  });
}

/** A divider after a thread's first message counts the replies. With none, one message must be all that there is. */
export function isWholeThread(rows: Row[], { patterns }: Profile): boolean {
  const messages = rows.filter(isMessage);
  const dividers = rows.filter((row) => !isMessage(row));
  const count = dividers.map((row) => patterns.replyCount.exec(row.text)?.groups?.count).find(Boolean);
  if (count) return messages.length > Number(count);
  const [row, view] = [messages[0]?.node.bounds, messages[0]?.node.parent?.bounds];
  return messages.length === 1 && row !== undefined && view !== undefined && row.y >= view.y - 2;
}

export function renderRow({ sender, badge, time, text }: Row): string {
  if (time === undefined) return `-- ${quote(text, 2000)}`;
  const who = `${sender ? quote(sender) : "(sender not shown)"}${badge ? ` (${quote(badge)})` : ""}`;
  return `${who} ${quote(time).slice(1, -1)}\n${quoteBlock(text)}`;
}
