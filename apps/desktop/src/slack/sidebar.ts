import type { SlackWindow } from "../screen/slack-window.ts";
import type { UiNode } from "../screen/ui-node.ts";
import { select } from "../selector/select.ts";
import { findPart } from "./parts.ts";
import type { Profile } from "./profile.ts";

/** A sidebar row. `details` is what its label says after the name: status, unread count and so on. */
export type Entry = { name: string; details: string; unread: boolean; node: UiNode };

/** The rows that are drawn, or nothing if the sidebar is not shown. */
export async function readSidebar(window: SlackWindow, profile: Profile): Promise<Entry[] | undefined> {
  const sidebar = await findPart(window, profile, "sidebar");
  if (!sidebar) return undefined;
  return select(await sidebar.load(), profile.selectors.sidebarItem).map((node) => {
    const name = drawnName(node);
    const details = node.name.replace(name, "").replace(/^[\s,]+/, "");
    return { name, details, unread: profile.patterns.unread.test(details), node };
  });
}

/** The conversation name in a loaded row: its first text, and for a group DM those that commas join to it. */
export function drawnName(row: UiNode): string {
  const [first, ...rest] = row.all().filter((each) => each.isText() && each.name.trim());
  if (!first) return row.name.split(/ \(|, (?=\d|status:)/)[0] ?? "";
  let name = first.name;
  for (const { name: text } of rest) {
    if (!/,\s*$/.test(name) && !/^\s*,/.test(text)) break;
    name += text;
  }
  return name.replace(/\s*,\s*/g, ", ").trim();
}

/** Slack's sidebar row accepts the accessibility action and does nothing. Its inner group is what responds. */
export function pressTarget(node: UiNode): UiNode {
  if (node.role !== "tree_item" || node.element.expanded !== null) return node;
  return node.children.find((child) => child.role === "group") ?? node;
}
