import { createHash } from "node:crypto";
import { assertPlainMessage } from "../guard/destination.ts";
import { poll } from "../poll.ts";
import { quote } from "../quote.ts";
import { messageOf, Refusal } from "../refusal.ts";
import { paste, reread } from "../screen/paste.ts";
import type { SlackWindow } from "../screen/slack-window.ts";
import { draftIn, sameText } from "../screen/text.ts";
import type { UiNode } from "../screen/ui-node.ts";
import type { Settings } from "../settings.ts";
import { untickBroadcast } from "./broadcast.ts";
import { watchForNewMessage } from "./confirmation.ts";
import { conversationIn, describeConversation, sameConversation } from "./conversation.ts";
import type { Row } from "./message.ts";
import { MessageList } from "./message-list.ts";
import type { OpenRequest } from "./open.ts";
import { assertSameThread, findSendButton, findTarget } from "./target.ts";

const MAX_UNCONFIRMED = 1000;
const CONFIRM_WAIT_MS = 5000;

type Request = OpenRequest & { text: string; thread?: string };

/** Sends messages at most once. Calls must not overlap. */
export class Sender {
  private readonly unconfirmed = new Set<string>();
  /** The key of a send that stopped after pasting. Repeating that call sends the draft that it left. */
  private pendingDraft: string | undefined;

  constructor(private readonly settings: Settings) {}

  async send(window: SlackWindow, request: Request, signal: AbortSignal): Promise<string> {
    const { profile } = this.settings;
    const { text } = request;
    assertPlainMessage(text, this.settings);
    const target = await findTarget(window, this.settings, request);
    const { conversation, composer } = target;
    const place = `${target.root ? "a thread of " : ""}${describeConversation(conversation)}`;
    const key = createHash("sha256")
      .update(JSON.stringify([place, text.replace(/\s+/g, " ").trim()]))
      .digest("hex");
    if (this.unconfirmed.has(key) || this.unconfirmed.size >= MAX_UNCONFIRMED) {
      throw new Refusal(`An earlier send of this text to ${place} was never confirmed, so it is not repeated.`);
    }
    const assertSameConversation = () => {
      signal.throwIfAborted();
      if (sameConversation(conversation, conversationIn(window.title, profile))) return;
      throw new Refusal("Slack changed to another conversation.");
    };
    const assertEmpty = (draft: string) => {
      if (draft) throw new Refusal(`There is a draft in ${place}, and it was left alone.`);
    };

    let draft = draftIn(await composer.load());
    const resumes = this.pendingDraft === key && sameText(draft, text);
    if (!resumes) assertEmpty(draft);
    this.pendingDraft = resumes ? key : undefined;
    let button: UiNode;
    let unticked: string | undefined;
    let findNewMessage: () => Promise<Row | undefined>;
    try {
      findNewMessage = await watchForNewMessage(new MessageList(window, profile, target.list), text);
      if (!resumes) {
        draft = await paste(window, composer, text, (before) => {
          assertEmpty(before);
          assertSameConversation();
          this.pendingDraft = key;
        });
      }
      draft = (await poll(1000, () => readBack(composer, text))) ?? mismatch(draft);

      if (target.root) {
        await assertSameThread(window, this.settings, target);
        unticked = await untickBroadcast(target.list, profile);
      }
      button = await findSendButton(window, profile, composer);
      const [last] = await Promise.all([reread(composer), window.assertFront()]);
      if (draftIn(last) !== draft) throw new Refusal("Somebody changed the draft.");
      assertSameConversation();
    } catch (error) {
      const state = this.pendingDraft
        ? "The text may be left as a draft; repeating the call is safe."
        : "Nothing was typed.";
      throw new Refusal(`Not sent. ${messageOf(error)} ${state}`);
    }

    // From here on the message may have gone, whatever else fails.
    this.pendingDraft = undefined;
    this.unconfirmed.add(key);
    const confirm = async () => {
      await button.element.press();
      const emptied = await poll(CONFIRM_WAIT_MS, async () => draftIn(await reread(composer)) === "");
      return emptied && poll(CONFIRM_WAIT_MS, findNewMessage);
    };
    const row = await confirm().catch(() => undefined);
    if (!row) {
      const advice = "It may have been sent. Do not send it again; read the conversation, or ask the user to look.";
      throw new Refusal(`Unconfirmed: Send was pressed, but the message did not show in ${place}. ${advice}`);
    }
    // A caller that cancelled will not get the result, and is likely to retry.
    if (!signal.aborted) this.unconfirmed.delete(key);
    return `Sent to ${place}, ${quote(row.time?.name ?? "")}.${unticked === undefined ? "" : ` Unticked ${quote(unticked)} first.`}`;
  }
}

async function readBack(composer: UiNode, text: string): Promise<string | undefined> {
  const draft = draftIn(await reread(composer));
  return sameText(draft, text) ? draft : undefined;
}

function mismatch(draft: string): never {
  throw new Refusal(`The composer read back as ${quote(draft)}, which is not the message.`);
}
