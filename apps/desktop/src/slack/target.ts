import { assertThreadWritable, assertWritable } from "../guard/destination.ts";
import { quote } from "../quote.ts";
import { Refusal } from "../refusal.ts";
import type { SlackWindow } from "../screen/slack-window.ts";
import { straightenQuotes } from "../screen/text.ts";
import { UiNode } from "../screen/ui-node.ts";
import { select } from "../selector/select.ts";
import type { Settings } from "../settings.ts";
import { type Conversation, describeConversation, labelMatches } from "./conversation.ts";
import { isMessage, type Row, signature } from "./message.ts";
import { MessageList } from "./message-list.ts";
import { type OpenRequest, open } from "./open.ts";
import { findPart, findThread, missingPart, skipMessages } from "./parts.ts";
import type { Profile } from "./profile.ts";

const MAX_THREAD = 200;

type Target = { conversation: Conversation; list: UiNode; composer: UiNode; root?: Row };

/** Opens the place that a message is for, and refuses it unless it may be written to. */
export async function findTarget(
  window: SlackWindow,
  settings: Settings,
  request: OpenRequest & { thread?: string },
): Promise<Target> {
  const { profile } = settings;
  const { conversation, list } = await open(window, settings, request);
  const messages = new MessageList(window, profile, list);
  const inView = conversation.isChannel ? [] : await messages.parse(await messages.latestItems());
  assertWritable(conversation, inView, settings);
  if (!request.thread) {
    const composer = await findPart(window, profile, "composer");
    if (composer && labelMatches(composer.name, profile.patterns.composerName, conversation)) {
      return { conversation, list, composer };
    }
    return missingPart(window, profile, `composer for ${describeConversation(conversation)}`, "it may be read-only");
  }
  const thread = await findThread(window, profile, conversation);
  const { rows } = await new MessageList(window, profile, thread).read(MAX_THREAD, { isThread: true });
  assertThreadWritable(rows, conversation, settings);
  const root = rows.find(isMessage);
  const fold = (text: string) => straightenQuotes(text).toLowerCase();
  if (!root || !fold(root.text).includes(fold(request.thread.trim()))) {
    throw new Refusal(`The open thread begins ${quote(root?.text ?? "")}, without ${quote(request.thread)}.`);
  }
  const composer = await findPart(window, profile, "threadComposer");
  if (!composer) return missingPart(window, profile, "reply box", "it may be locked");
  return { conversation, list: thread, composer, root };
}

/** Two threads of one channel have the same labels, and a card may have arrived, so the thread is read again. */
export async function assertSameThread(window: SlackWindow, settings: Settings, target: Target): Promise<void> {
  const { conversation, list, root } = target;
  const { rows } = await new MessageList(window, settings.profile, list).read(MAX_THREAD, { isThread: true });
  assertThreadWritable(rows, conversation, settings);
  const now = rows.find(isMessage);
  if (!now || !root || signature(now) !== signature(root)) throw new Refusal("Slack changed to another thread.");
}

/** The Send button nearest to a composer, and nearer to it than to any other. */
export async function findSendButton(window: SlackWindow, profile: Profile, composer: UiNode): Promise<UiNode> {
  for (let element = await composer.element.parent(); element; element = await element.parent()) {
    const around = await new UiNode(element).load(skipMessages);
    const buttons = select(around, profile.selectors.sendButton);
    if (buttons.length > 1 || around.all().filter((node) => node.isField()).length > 1) break;
    if (buttons[0]) return buttons[0];
    if (element.role === "web_area") break;
  }
  return missingPart(window, profile, "Send button beside the composer", "a preference can hide it");
}
