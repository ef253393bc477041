import { poll } from "../poll.ts";
import { quote } from "../quote.ts";
import { Refusal } from "../refusal.ts";
import type { SlackWindow } from "../screen/slack-window.ts";
import type { UiNode } from "../screen/ui-node.ts";
import { select } from "../selector/select.ts";
import { type Conversation, conversationIn, describeConversation, isNamed, labels, plainName } from "./conversation.ts";
import { findPart, missingPart } from "./parts.ts";
import type { Profile } from "./profile.ts";

type Entry = { name: string; marks: string; unread: boolean; node: UiNode };

export async function readSidebar(window: SlackWindow, profile: Profile): Promise<Entry[]> {
  const sidebar = (await findPart(window, profile, "sidebar")) ?? missingPart("sidebar", "it may not be on Home");
  return select(await sidebar.load(), profile.selectors.sidebarItem).map((node) => {
    // The label runs the name, the status and the counts together; the drawn text is the name alone.
    const name = node.all().find((each) => each.isText())?.name ?? node.name.split(",")[0] ?? "";
    const marks = node.name.replace(name, "").replace(/^[\s,]+/, "");
    return { name, marks, unread: profile.patterns.unread.test(marks), node };
  });
}

/** Presses the sidebar's entry for a name. Two people can share one, so an open conversation is looked up too. */
async function choose(window: SlackWindow, profile: Profile, typed: string, isOpen: boolean): Promise<void> {
  const entries = await readSidebar(window, profile);
  const matches = entries.filter(({ name }) => plainName(name) === plainName(typed));
  if (matches.length > 1) {
    const all = matches.map(({ node }) => quote(node.name)).join(", ");
    throw new Refusal(`${quote(typed)} is in the sidebar more than once: ${all}. Nothing was opened or sent.`);
  }
  if (isOpen) return;
  if (matches[0]) {
    if (matches[0].node.role === "button") throw new Refusal("The profile's sidebarItem must not match a button.");
    return matches[0].node.element.press();
  }
  const similar = entries.filter(({ name }) => plainName(name).includes(plainName(typed))).slice(0, 5);
  const hint = similar.length > 0 ? `Did you mean ${similar.map(({ name }) => quote(name)).join(" or ")}?` : "";
  throw new Refusal(`${quote(typed)} is not in the sidebar. ${hint || "Open it in Slack first, then try again."}`);
}

export type Opened = { conversation: Conversation; list: UiNode };
export type Wanted = { conversation?: string; workspace?: string };

/** Opens a conversation from the sidebar, or takes the open one, and waits until the title and the pane agree. */
export async function open(window: SlackWindow, profile: Profile, wanted: Wanted): Promise<Opened> {
  const typed = wanted.conversation;
  const first = conversationIn(window.title, profile);
  if (first) assertWorkspace(first, wanted);
  const isOpen = typed && first && isNamed(first, typed);
  if (typed && !(isOpen && first.isChannel)) await choose(window, profile, typed, Boolean(isOpen));
  const opened = await poll(typed ? 8000 : 2000, async () => {
    const conversation = conversationIn(window.title, profile);
    if (conversation && (!typed || plainName(conversation.name) === plainName(typed))) {
      const list = await findPart(window, profile, "messages");
      if (list && labels(list.name, profile.patterns.listName, conversation)) return { conversation, list };
    }
    await window.isFront();
    return undefined;
  });
  if (!opened) missingPart("open conversation", `its title is ${quote(window.title)}`);
  assertWorkspace(opened.conversation, wanted);
  if (typed && !isNamed(opened.conversation, typed)) {
    throw new Refusal(`That opened ${describeConversation(opened.conversation)}, which is not ${quote(typed)}.`);
  }
  return opened;
}

function assertWorkspace({ workspace }: Conversation, wanted: Wanted): void {
  if (!wanted.workspace || plainName(wanted.workspace) === plainName(workspace)) return;
  throw new Refusal(`Slack shows the workspace ${quote(workspace)}. Switch to ${quote(wanted.workspace)} first.`);
}
