import { quote } from "../quote.ts";
import { Refusal } from "../refusal.ts";
import { hasRows } from "../screen/layout.ts";
import type { SlackWindow } from "../screen/slack-window.ts";
import type { UiNode } from "../screen/ui-node.ts";
import { select } from "../selector/select.ts";
import { type Conversation, describeConversation, ownsThread } from "./conversation.ts";
import type { Profile } from "./profile.ts";

const PARTS = ["sidebar", "messages", "composer", "threadMessages", "threadComposer"] as const;
type Part = (typeof PARTS)[number];

/** Keeps a walk out of lists and messages, which hold nearly all the nodes, and other people's content. */
export const skipMessages = (node: UiNode) => node.role !== "list" && node.role !== "web_area";

/** One of Slack's landmarks as it is now, without its subtree. Nothing if there is none, or more than one. */
export async function findPart(window: SlackWindow, profile: Profile, part: Part): Promise<UiNode | undefined> {
  const cached = window.cache.get(part);
  const now = await cached?.refresh();
  if (now && now.name === cached?.name) return now;

  // A thread's composer is a row of the thread's list.
  const thread = part === "threadComposer" ? await findPart(window, profile, "threadMessages") : undefined;
  const tree = await window.tree((node) => skipMessages(node) || thread?.is(node.element) === true);
  for (const each of PARTS) {
    const matches = select(tree, profile.selectors[each]);
    const [match, another] = each === "messages" ? await withoutEmptyLists(matches) : matches;
    if (match && !another) window.cache.set(each, match);
    else window.cache.delete(each);
  }
  return window.cache.get(part);
}

/** Slack may keep an empty "Recent history" list beside the one with the rows. */
async function withoutEmptyLists(lists: UiNode[]): Promise<UiNode[]> {
  if (lists.length < 2) return lists;
  const filled = (await Promise.all(lists.map((list) => list.load(() => false)))).filter(hasRows);
  return filled.length > 0 ? filled : lists.slice(0, 1);
}

/** The open dialogs, other than the thread pane, which has that role too. */
export function dialogsIn(tree: UiNode, { selectors }: Profile): UiNode[] {
  const threadPanes = select(tree, selectors.threadMessages).map((list) =>
    list.ancestors().find((each) => each.isDialog()),
  );
  return tree.all().filter((node) => node.isDialog() && !threadPanes.includes(node));
}

export const hasLandmarks = (tree: UiNode, { selectors }: Profile) =>
  [...PARTS, "activityTab" as const].some((part) => select(tree, selectors[part]).length > 0);

const OTHER_LANGUAGE =
  "Slack is most likely set to a language other than English. Change it in Slack's preferences, or translate the labels in a --profile";

/** Why a window shows none of Slack's landmarks. Nothing if it shows one, or the cause is unknown. */
export function whyNoLandmarks(tree: UiNode, profile: Profile): string | undefined {
  if (hasLandmarks(tree, profile)) return undefined;
  const [dialog] = dialogsIn(tree, profile);
  if (dialog) return `the dialog ${quote(dialog.name)} hides it until it is closed`;
  return tree.all().some(({ role }) => role === "tab" || role === "tree_item") ? OTHER_LANGUAGE : undefined;
}

export async function missingPart(
  window: SlackWindow,
  profile: Profile,
  part: string,
  likelyCause: string,
): Promise<never> {
  const cause = whyNoLandmarks(await window.tree(skipMessages), profile) ?? likelyCause;
  const advice = "If it is on screen, `belay-desktop doctor` shows which of the profile's selectors need changing.";
  throw new Refusal(`Slack shows no single ${part}: ${cause}. ${advice}`);
}

/** The list in the thread pane. The pane can stay open when the conversation changes, so its labels are checked. */
export async function findThread(window: SlackWindow, profile: Profile, conversation: Conversation): Promise<UiNode> {
  const list = await findPart(window, profile, "threadMessages");
  if (!list) return missingPart(window, profile, "thread", "open one first");
  const composer = conversation.isChannel ? undefined : await findPart(window, profile, "threadComposer");
  if (ownsThread(conversation, list.name, composer?.name ?? "", profile)) return list;
  throw new Refusal(`The open thread is ${quote(list.name)}, not one of ${describeConversation(conversation)}.`);
}
