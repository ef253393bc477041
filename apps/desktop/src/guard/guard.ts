import { quote } from "../quote.ts";
import { Refusal } from "../refusal.ts";
import { contains, type Point } from "../screen/geometry.ts";
import type { SlackWindow } from "../screen/slack-window.ts";
import { draftIn } from "../screen/text.ts";
import type { UiNode } from "../screen/ui-node.ts";
import { select } from "../selector/select.ts";
import type { Settings } from "../settings.ts";
import { type Conversation, conversationIn, labels, sameConversation } from "../slack/conversation.ts";
import { parseRow } from "../slack/message.ts";
import type { Profile } from "../slack/profile.ts";
import { cardRefusal, cardsIn, hasLooseCard, isNearCard, rowOf } from "./cards.ts";
import { assertNotCommand, assertThreadWritable, assertWritable } from "./destination.ts";

type Part = keyof Profile["selectors"];

const ON_CARD = "That is on a message from Belay.";
const NEAR_CARD = "That point is in a list with a message from Belay; other messages there take a selector.";

/**
 * Decides what the general tools may do to a window, from one whole, fresh tree.
 *
 * Slack has many ways to send (Enter, a button, a schedule menu, a forward dialog), and the guard does not try to know
 * them. While the window shows a composer that it cannot show to be safe, it refuses all but the ways out.
 */
export class Guard {
  private readonly cards: UiNode[];
  private readonly conversation: Conversation | undefined;

  private constructor(
    private readonly window: SlackWindow,
    readonly tree: UiNode,
    private readonly settings: Settings,
  ) {
    this.cards = cardsIn(tree, settings.botNames);
    this.conversation = conversationIn(tree.name, settings.profile);
  }

  static async of(window: SlackWindow, settings: Settings): Promise<Guard> {
    return new Guard(window, await window.tree(), settings);
  }

  /** For pressing, focusing or typing into an element. */
  assertTarget(node: UiNode): void {
    const related = new Set([...node.all(), ...node.ancestors()]);
    if (this.cards.some((card) => related.has(card))) throw cardRefusal(ON_CARD);
    const isExit = !rowOf(node) && this.find("exit").includes(node);
    // A card's button can be named anything, so beside a card with no row a button is no way out.
    if (!isExit || (node.role === "button" && hasLooseCard(this.tree))) this.assertWindow();
  }

  /** For a key. It can land in a composer from anywhere, so there is no way out by key but Escape. */
  assertKey(focused: UiNode): void {
    // With the focus on the page itself, no card has it.
    if (focused.parent !== this.tree) this.assertTarget(focused);
    this.assertWindow();
  }

  /** For a mouse click. The whole walk takes long enough for a new card to arrive, so the point is looked at again. */
  async assertPoint(point: Point): Promise<void> {
    if (isNearCard(point, this.cards)) throw cardRefusal(NEAR_CARD);
    this.assertWindow();
    const now = await this.window.tree((node) => rowOf(node) !== node || contains(node.bounds, point));
    if (isNearCard(point, cardsIn(now, this.settings.botNames)) || hasLooseCard(now)) throw cardRefusal(NEAR_CARD);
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

  private assertWindow(): void {
    const { conversation, settings } = this;
    const rowsOf = (list: UiNode) => list.children.map((row) => parseRow(row, settings.profile));
    try {
      if (hasLooseCard(this.tree)) throw cardRefusal("The window shows a Belay card outside any list of messages.");
      if (conversation) assertWritable(conversation, this.find("messages").flatMap(rowsOf), settings);
      for (const thread of this.find("threadMessages")) assertThreadWritable(rowsOf(thread), settings);
      for (const composer of this.tree.all().filter((node) => this.isComposer(node))) {
        if (!this.knowsReaders(composer)) {
          throw new Refusal(`It is not clear who would read what is put in ${quote(composer.name)}: it may be Belay.`);
        }
        assertNotCommand(draftIn(composer));
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const exits = "Until Slack shows something else, only Escape, Close, tabs and the sidebar can be pressed.";
      throw new Refusal(`${error.message} ${exits}`);
    }
  }

  /** Whether a composer belongs to the conversation in the title, or to one of its threads. */
  private knowsReaders(composer: UiNode): boolean {
    const { conversation } = this;
    const { composerName, listName, threadName } = this.settings.profile.patterns;
    const sole = (part: Part) => (this.find(part).length === 1 ? this.find(part)[0] : undefined);
    const agrees = (part: Part, pattern: RegExp) =>
      conversation !== undefined && labels(sole(part)?.name ?? "", pattern, conversation);
    if (sole("composer") === composer) return agrees("composer", composerName) && agrees("messages", listName);
    return sole("threadComposer") === composer && agrees("threadMessages", threadName);
  }

  private find(part: Part): UiNode[] {
    return select(this.tree, this.settings.profile.selectors[part]);
  }
}
