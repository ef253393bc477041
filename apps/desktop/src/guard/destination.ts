import { quote } from "../quote.ts";
import { Refusal } from "../refusal.ts";
import type { Settings } from "../settings.ts";
import { type Conversation, describeConversation, isNamed } from "../slack/conversation.ts";
import { isCompleteThread, isMessage, type Row, withSenders } from "../slack/message.ts";
import { cardRefusal, cardsAmong, isBotName, looksLikeCard } from "./cards.ts";

/** Refuses a conversation that may not be written to. `rows` are those in view, and matter for a direct message. */
export function assertWritable(conversation: Conversation, rows: Row[], settings: Settings): void {
  assertNotWithBot(conversation, rows, settings);
  const { sendTo } = settings;
  if (sendTo && !sendTo.some((typed) => isNamed(conversation, typed))) {
    throw new Refusal(`${describeConversation(conversation)} is not among those of --send-to: ${sendTo.join(", ")}.`);
  }
}

function assertNotWithBot({ name, isChannel }: Conversation, rows: Row[], { botNames }: Settings): void {
  // A card in a direct message identifies a bot that has been renamed.
  const withBot = name.split(",").some((each) => isBotName(each, botNames));
  if (isChannel || !(withBot || withSenders(rows).some(looksLikeCard))) return;
  throw cardRefusal("This is a direct message with Belay's bot, where a reply answers its question.");
}

/** Refuses a thread with a card in it, and one that is not all in the tree. */
export function assertThreadWritable(rows: Row[], conversation: Conversation | undefined, settings: Settings): void {
  const { botNames, profile } = settings;
  // A renamed bot's thread may hold no word that marks it, so no app's own thread in its direct message is answered.
  const root = rows.find(isMessage);
  const inAppsDm = /^app$/i.test(root?.badge ?? "") && conversation && isNamed(conversation, `@${root?.sender}`);
  if (inAppsDm || cardsAmong(rows, botNames).length > 0) {
    throw cardRefusal("The open thread holds a message that may be from Belay, and a reply there can answer it.");
  }
  if (isCompleteThread(rows, profile)) return;
  throw new Refusal("Part of the open thread is out of view, so it cannot be checked for Belay's cards.");
}

/** Refuses text that would do more than be posted. */
export function assertPlainMessage(text: string, { botNames }: Settings): void {
  assertNotCommand(text);
  const name = botNames.find((each) => mentions(text, each));
  if (!name) return;
  throw new Refusal(`Belay passes a mention of ${quote(name)} to an agent as the user's own words. Leave out the @.`);
}

function mentions(text: string, name: string): boolean {
  const fold = (words: string) =>
    words
      .normalize("NFKC")
      .replace(/\p{Cf}/gu, "")
      .toLowerCase();
  const escaped = fold(name)
    .replace(/^@/, "")
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  // An email address is no mention, and neither is a longer name.
  return new RegExp(`(?<![a-z0-9])@${escaped}(?![a-z0-9])`).test(fold(text));
}

/** Slack runs these and does not post them: a slash command, a reaction to the last message, an edit of it. */
function assertNotCommand(text: string): void {
  const start = text.replace(/^[\s\p{Cf}]+/u, "").trimEnd();
  if (!/^\/|^[+-]:[^\s:]+:\S*$|^s\/.*\//.test(start)) return;
  throw new Refusal("Slack would run text that starts with /, +:emoji: or s/ as a command. Put a word before it.");
}
