import { Refusal } from "../refusal.ts";
import type { Settings } from "../settings.ts";
import { type Conversation, describeConversation, isNamed } from "../slack/conversation.ts";
import { isWholeThread, type Row } from "../slack/message.ts";
import { cardRefusal, hasCardWords, isBotName, mayBeCard } from "./cards.ts";

/** Refuses a conversation that may not be written to. `rows` are those in view, and matter for a direct message. */
export function assertWritable(conversation: Conversation, rows: Row[], settings: Settings): void {
  assertNotWithBot(conversation, rows, settings);
  const { sendTo } = settings;
  if (sendTo && !sendTo.some((typed) => isNamed(conversation, typed))) {
    throw new Refusal(`${describeConversation(conversation)} is not among those of --send-to: ${sendTo.join(", ")}.`);
  }
}

function assertNotWithBot({ name, isChannel }: Conversation, rows: Row[], { botNames }: Settings): void {
  // A card in a direct message gives away a bot that has been renamed.
  const withBot = name.split(",").some((each) => isBotName(each, botNames));
  if (isChannel || !(withBot || rows.some((row) => hasCardWords(row.node)))) return;
  throw cardRefusal("This is a direct message with Belay's bot, where a reply answers its question.");
}

/** Refuses a thread with a card in it, and one that is not all there to be checked. */
export function assertThreadWritable(rows: Row[], { botNames, profile }: Settings): void {
  if (rows.some((row) => mayBeCard(row.node, botNames))) {
    throw cardRefusal("The open thread holds a message from Belay, and a reply there can answer it.");
  }
  if (isWholeThread(rows, profile)) return;
  throw new Refusal("Part of the open thread is out of view, so it cannot be checked for Belay's cards.");
}

/** Slack runs these and does not post them: a slash command, a reaction to the last message, an edit of it. */
export function assertNotCommand(text: string): void {
  const start = text.replace(/^[\s\p{Cf}]+/u, "").trimEnd();
  if (!/^\/|^[+-]:[^\s:]+:\S*$|^s\/.*\//.test(start)) return;
  throw new Refusal("Slack would run text that starts with /, +:emoji: or s/ as a command. Put a word before it.");
}
