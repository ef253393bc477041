import { Guard } from "../guard/guard.ts";
import { poll } from "../poll.ts";
import { quote } from "../quote.ts";
import { Refusal } from "../refusal.ts";
import { invoke } from "../screen/invoke.ts";
import { clickPoint } from "../screen/mouse.ts";
import { type SlackWindow, waitForTree } from "../screen/slack-window.ts";
import type { UiNode } from "../screen/ui-node.ts";
import { select } from "../selector/select.ts";
import type { Settings } from "../settings.ts";
import {
  type Conversation,
  conversationIn,
  describeConversation,
  isNamed,
  labelMatches,
  normalizeName,
  sameConversation,
} from "./conversation.ts";
import { findPart, hasLandmarks, missingPart, skipMessages } from "./parts.ts";
import { drawnName, pressTarget, readSidebar } from "./sidebar.ts";
import { chooseInSwitcher } from "./switcher.ts";

const PRESS_WAIT_MS = 1500;

export type Opened = { conversation: Conversation; list: UiNode };
export type OpenRequest = { conversation?: string; workspace?: string };

/** Opens a conversation, or takes the open one, and waits until the title and the message list agree. */
export async function open(window: SlackWindow, settings: Settings, request: OpenRequest): Promise<Opened> {
  const { profile } = settings;
  const typed = request.conversation;
  const first = conversationIn(window.title, profile);
  if (first) assertWorkspace(first, request);
  const isOpen = Boolean(typed && first && isNamed(first, typed));
  // Two people can share a name, so an open direct message is looked up too.
  if (typed && !(isOpen && first?.isChannel)) await navigate(window, settings, typed, isOpen);
  const opened = await poll(typed ? 8000 : 2000, async () => {
    const conversation = conversationIn(window.title, profile);
    if (conversation && (!typed || isOpen || !sameConversation(conversation, first))) {
      const list = await findPart(window, profile, "messages");
      if (list && labelMatches(list.name, profile.patterns.listName, conversation)) return { conversation, list };
    }
    await window.isFront();
    return undefined;
  });
  const expected = typed ? `conversation ${quote(typed)}` : "open conversation";
  if (!opened) return missingPart(window, profile, expected, `its title is ${quote(window.title)}`);
  assertWorkspace(opened.conversation, request);
  if (typed && !isNamed(opened.conversation, typed)) {
    throw new Refusal(`That opened ${describeConversation(opened.conversation)}, which is not ${quote(typed)}.`);
  }
  return opened;
}

function assertWorkspace({ workspace }: Conversation, request: OpenRequest): void {
  if (!request.workspace || normalizeName(request.workspace) === normalizeName(workspace)) return;
  throw new Refusal(`Slack shows the workspace ${quote(workspace)}. Switch to ${quote(request.workspace)} first.`);
}

/** Opens a name by its sidebar row, or by the quick switcher if no row is drawn for it. */
async function navigate(window: SlackWindow, settings: Settings, typed: string, isOpen: boolean): Promise<void> {
  const { profile } = settings;
  const entries = await readSidebar(window, profile);
  // The switcher works without a sidebar, but not under a modal or in another language.
  if (!entries && !hasLandmarks(await window.tree(skipMessages), profile)) {
    return missingPart(window, profile, "sidebar", "it may still be loading");
  }
  const matches = entries?.filter(({ name }) => normalizeName(name) === normalizeName(typed)) ?? [];
  if (matches.length > 1) {
    const all = matches.map(({ node }) => quote(node.name)).join(", ");
    throw new Refusal(`${quote(typed)} is in the sidebar more than once: ${all}. Nothing was opened or sent.`);
  }
  if (isOpen) return;
  // A row that is open already is another conversation: `#ana` where `@ana` was asked for.
  const row = matches.find(({ node }) => !node.element.selected)?.node;
  if (!row) return chooseInSwitcher(window, profile, typed);
  if (row.role === "button") throw new Refusal("The profile's sidebarItem must not match a button.");
  const before = conversationIn(window.title, profile);
  const changed = async () =>
    (await window.isFront()) && !sameConversation(before, conversationIn(window.title, profile));
  const pressed = await invoke(pressTarget(row)).then(
    () => true,
    () => false,
  );
  if (!(pressed && (await poll(PRESS_WAIT_MS, changed)))) await clickRow(window, settings, row);
}

/** A real click, which the guard checks like any other. */
async function clickRow(window: SlackWindow, settings: Settings, row: UiNode): Promise<void> {
  await row.element.scrollIntoView();
  await waitForTree();
  const guard = await Guard.of(window, settings);
  const now = select(guard.tree, settings.profile.selectors.sidebarItem).find(
    (each) => drawnName(each) === drawnName(row),
  );
  if (!now) throw new Refusal("The sidebar changed in the middle of the action. Try again.");
  const point = await clickPoint(now);
  if (!guard.isOnSidebar(point)) throw new Refusal("Something covers the sidebar. Close it, then try again.");
  await guard.assertPoint(point);
  await window.click(point);
}
