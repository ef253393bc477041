import { quote } from "../quote.ts";
import { Refusal } from "../refusal.ts";
import type { SlackWindow } from "../screen/slack-window.ts";
import type { UiNode } from "../screen/ui-node.ts";
import { select } from "../selector/select.ts";
import { type Conversation, describeConversation, labels } from "./conversation.ts";
import type { Profile } from "./profile.ts";

const PARTS = ["sidebar", "messages", "composer", "threadMessages", "threadComposer"] as const;
type Part = (typeof PARTS)[number];

export const outsideLists = (node: UiNode) => node.role !== "list";

/** One of Slack's landmarks as it is now, without its subtree. Nothing if there is none, or more than one. */
export async function findPart(window: SlackWindow, profile: Profile, part: Part): Promise<UiNode | undefined> {
  const kept = window.kept.get(part);
  const now = await kept?.refresh();
  if (now && now.name === kept?.name) return now;

  // Lists hold nearly all the nodes, and other people's content. Only a thread's composer may lie inside one.
  const thread = part === "threadComposer" ? await findPart(window, profile, "threadMessages") : undefined;
  const tree = await window.tree((node) => outsideLists(node) || thread?.is(node.element) === true);
  for (const each of PARTS) {
    const [match, another] = select(tree, profile.selectors[each]);
    if (match && !another) window.kept.set(each, match);
    else window.kept.delete(each);
  }
  return window.kept.get(part);
}

export function missingPart(part: string, likelyCause: string): never {
  const advice = "If it is on screen, `belay-desktop doctor` shows which of the profile's selectors need changing.";
  throw new Refusal(`Slack shows no single ${part}: ${likelyCause}. ${advice}`);
}

/** The list in the thread pane. The pane can outlast a change of conversation, so its label is checked. */
export async function findThread(window: SlackWindow, profile: Profile, conversation: Conversation): Promise<UiNode> {
  const list = (await findPart(window, profile, "threadMessages")) ?? missingPart("thread", "open one first");
  if (labels(list.name, profile.patterns.threadName, conversation)) return list;
  throw new Refusal(`The open thread is ${quote(list.name)}, not one of ${describeConversation(conversation)}.`);
}
