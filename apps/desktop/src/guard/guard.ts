import { quote } from "../quote.ts";
import { Refusal } from "../refusal.ts";
import { contains, type Point } from "../screen/geometry.ts";
import { rowOf, rowsOf } from "../screen/layout.ts";
import { nodesAt } from "../screen/mouse.ts";
import type { SlackWindow } from "../screen/slack-window.ts";
import { draftIn } from "../screen/text.ts";
import type { UiNode } from "../screen/ui-node.ts";
import { select } from "../selector/select.ts";
import type { Settings } from "../settings.ts";
import { assertNoBroadcast } from "../slack/broadcast.ts";
import {
  type Conversation,
  conversationIn,
  labelMatches,
  ownsThread,
  sameConversation,
} from "../slack/conversation.ts";
import { parseRow } from "../slack/message.ts";
import { dialogsIn, hasLandmarks, whyNoLandmarks } from "../slack/parts.ts";
import type { Profile } from "../slack/profile.ts";
import { cardRefusal, cardsIn, hasCardOutsideRows, isBotName } from "./cards.ts";
import { assertPlainMessage, assertThreadWritable, assertWritable } from "./destination.ts";
import { assertNoCardAt } from "./point.ts";

type Part = keyof Profile["selectors"];

/**
 * Decides what the general tools may do to a window, from one whole, fresh tree.
 *
 * Slack has many ways to send (Enter, a button, a schedule menu, a forward dialog), and the guard does not try to know
 * them. While the window shows a composer or a dialog that may reach Belay, it refuses all but the profile's exits.
 */
export class Guard {
  private readonly cards: UiNode[];
  private readonly conversation: Conversation | undefined;

  private constructor(
    private readonly window: SlackWindow,
    readonly tree: UiNode,
    private readonly settings: Settings,
  ) {
    this.cards = cardsIn(tree, settings);
    this.conversation = conversationIn(tree.name, settings.profile);
  }

  static async of(window: SlackWindow, settings: Settings): Promise<Guard> {
    return new Guard(window, await window.tree(), settings);
  }

  /** For pressing, focusing or typing into an element. */
  assertTarget(node: UiNode): void {
    const related = new Set([...node.all(), ...node.ancestors()]);
    if (this.cards.some((card) => related.has(card))) throw cardRefusal("That is on a message that may be from Belay.");
    const isExit = !rowOf(node) && this.find("exit").includes(node);
    // A card's button can be named anything, so no button is an exit while a card's extent is unknown.
    if (!isExit || (node.role === "button" && hasCardOutsideRows(this.tree, this.settings))) this.assertWindow(node);
  }

  /** For a key. It can reach a composer from anywhere, so the exits do not apply. */
  assertKey(focused: UiNode): void {
    // With the focus on the page itself, no card has it.
    if (focused.parent !== this.tree) this.assertTarget(focused);
    this.assertWindow();
  }

  /** For a mouse click. A card or a dialog can appear during the walk, so what is new is read and checked too. */
  async assertPoint(point: Point): Promise<void> {
    this.assertPointInTree(point);
    const known = this.tree.all().filter((node) => rowOf(node) === node && (node.element.stableId || node.name));
    const now = await this.window.tree((node) => {
      const before = known.find((row) => row.is(node.element));
      if (before) node.adopt(before.children);
      return !before;
    });
    new Guard(this.window, now, this.settings).assertPointInTree(point);
  }

  /** Whether a sidebar row, and nothing else, is under a point. */
  isOnSidebar(point: Point): boolean {
    const rows = this.find("sidebarItem");
    const under = nodesAt(this.tree, point);
    const inRow = (node: UiNode) => [node, ...node.ancestors()].some((each) => rows.includes(each));
    return under.length > 0 && under.every(inRow) && this.unknownDialogs().length === 0;
  }

  /** Refuses if the window has moved on to another conversation since the tree was read. */
  assertUnchanged(): void {
    if (sameConversation(this.conversation, conversationIn(this.window.title, this.settings.profile))) return;
    throw new Refusal("Slack changed to another conversation in the middle of the action, so nothing was done.");
  }

  /** Any text box that is not known to be harmless counts as one. */
  isComposer(node: UiNode): boolean {
    const is = (part: Part) => this.find(part).includes(node);
    return node.isField() && (is("composer") || is("threadComposer") || !is("plainField"));
  }

  private assertPointInTree(point: Point): void {
    assertNoCardAt(this.tree, this.cards, point);
    if (this.isOnSidebar(point)) return;
    this.assertWindow();
    // A modal takes the conversation out of the tree, but its cards stay on the screen.
    const modals = hasLandmarks(this.tree, this.settings.profile) ? [] : this.find("plainDialog");
    if (modals.length > 0 && !modals.some(({ bounds }) => contains(bounds, point))) {
      throw cardRefusal("That point is outside the open dialog, where the tree does not show what is under it.");
    }
  }

  private assertWindow(target?: UiNode): void {
    const { conversation, settings } = this;
    const parseRows = (list: UiNode) => rowsOf(list).map((row) => parseRow(row, settings.profile));
    try {
      this.assertKnownView();
      if (conversation) assertWritable(conversation, this.find("messages").flatMap(parseRows), settings);
      for (const thread of this.find("threadMessages")) assertThreadWritable(parseRows(thread), conversation, settings);
      for (const composer of this.tree.all().filter((node) => this.isComposer(node))) {
        if (!this.hasKnownDestination(composer)) {
          const cause = whyNoLandmarks(this.tree, settings.profile);
          const reason = `It is not clear who would read what is put in ${quote(composer.name)}: it may be Belay.`;
          throw new Refusal(cause && !this.find("plainDialog")[0] ? `${reason} ${cause}.` : reason);
        }
        assertPlainMessage(draftIn(composer), settings);
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const exits = "Until Slack shows something else, only Escape, Close, tabs and the sidebar can be pressed.";
      throw new Refusal(`${error.message} ${exits}`);
    }
    for (const thread of this.find("threadMessages")) assertNoBroadcast(thread, settings.profile, target);
  }

  /** Refuses what may be Belay's without being a row of a list: a modal, the bot's own page, a card somewhere else. */
  private assertKnownView(): void {
    const { tree, settings, conversation } = this;
    if (hasCardOutsideRows(tree, settings))
      throw cardRefusal("The window shows a Belay card outside any list of messages.");
    const [dialog] = this.unknownDialogs();
    if (dialog)
      throw cardRefusal(`The dialog ${quote(dialog.name)} is not the profile's plainDialog, so it may be Belay's.`);
    if (!conversation && isBotName(tree.name.replace(/^[!*] ?/, "").split(/ - | \(/)[0] ?? "", settings.botNames)) {
      throw cardRefusal("This is the page of Belay's bot.");
    }
    if (conversation && !hasLandmarks(tree, settings.profile) && this.find("plainDialog").length === 0) {
      throw cardRefusal(
        `The conversation is not in the tree: ${whyNoLandmarks(tree, settings.profile) ?? "a modal may hide it"}.`,
      );
    }
  }

  /** Nothing in the tree says which app a modal belongs to, so only those that the profile names are trusted. */
  private unknownDialogs(): UiNode[] {
    const plain = this.find("plainDialog");
    return dialogsIn(this.tree, this.settings.profile).filter((dialog) => !plain.includes(dialog));
  }

  /** Whether a composer belongs to the conversation in the title, or to one of its threads. */
  private hasKnownDestination(composer: UiNode): boolean {
    const { conversation } = this;
    const { profile } = this.settings;
    if (!conversation) return false;
    const single = (part: Part) => (this.find(part).length === 1 ? this.find(part)[0] : undefined);
    const agrees = (part: Part, pattern: RegExp) =>
      this.find(part).length > 0 && this.find(part).every(({ name }) => labelMatches(name, pattern, conversation));
    if (single("composer") === composer) {
      return agrees("composer", profile.patterns.composerName) && agrees("messages", profile.patterns.listName);
    }
    const thread = single("threadMessages");
    return (
      single("threadComposer") === composer &&
      thread !== undefined &&
      ownsThread(conversation, thread.name, composer.name, profile)
    );
  }

  private find(part: Part): UiNode[] {
    return select(this.tree, this.settings.profile.selectors[part]);
  }
}
