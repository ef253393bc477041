import { quote, quoteBlock } from "../quote.ts";
import { linkTargets } from "../screen/links.ts";
import { textOf } from "../screen/text.ts";
import type { UiNode } from "../screen/ui-node.ts";
import type { Profile } from "./profile.ts";

/** A row of a message list. One with no time is a divider or a notice; one with no sender follows its sender's last. */
export type Row = { node: UiNode; sender?: string; badge?: string; time?: UiNode; link?: string; text: string };

export const isMessage = (row: Row) => row.time !== undefined;
export const signature = ({ time, text }: Row) => `${time?.name}\n${text}`;

/** A thread's composer is a row of its list. */
export const isComposerRow = (row: Row) => !isMessage(row) && row.node.all().some((each) => each.isField());

const PERMALINK = /^https:\/\/(?:[\w-]+\.)*slack(?:-gov)?\.com\/archives\/\w+\/p\d+(?:\?thread_ts=[\d.]+)?/;

/** Adds each message's permalink, which is the target of its time, where the system gives it. */
export async function withLinks(rows: Row[]): Promise<Row[]> {
  const times = rows.flatMap(({ time }) => time ?? []);
  const targets = await linkTargets(times);
  return rows.map((row) => ({ ...row, link: row.time && PERMALINK.exec(targets[times.indexOf(row.time)] ?? "")?.[0] }));
}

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
  return { node, sender: sender?.name, badge, time, text: textOf(body) };
}

/** Gives each follow-up message the sender of the one before it. */
export function withSenders(rows: Row[]): Row[] {
  let first: Row | undefined;
  return rows.map((row) => {
    if (row.sender || !isMessage(row)) first = row;
    return { ...row, sender: first?.sender, badge: row.badge || first?.badge };
  });
}

/** A divider or the list's label counts a thread's replies. With no count, there must be only one message. */
export function isCompleteThread(rows: Row[], { patterns }: Profile): boolean {
  const messages = rows.filter(isMessage);
  const dividers = rows.filter((row) => !isMessage(row) && !isComposerRow(row));
  const label = messages[0]?.node.parent?.name.split(", ").at(-1) ?? "";
  const texts = [...dividers.map((row) => row.text), label];
  const count = texts.map((text) => patterns.replyCount.exec(text)?.groups?.count).find(Boolean);
  if (count) return messages.length > Number(count);
  const [row, view] = [messages[0]?.node.bounds, messages[0]?.node.parent?.bounds];
  return messages.length === 1 && row !== undefined && view !== undefined && row.y >= view.y - 2;
}

export function renderRow({ sender, badge, time, link, text }: Row): string {
  if (time === undefined) return `-- ${quote(text, 2000)}`;
  const who = `${sender ? quote(sender) : "(sender not shown)"}${badge ? ` (${quote(badge)})` : ""}`;
  const when = quote(time.name.replace(/\W*Open in channel$/, "")).slice(1, -1);
  return [[who, when, link].filter(Boolean).join(" "), quoteBlock(text)].filter(Boolean).join("\n");
}
