import type { Call } from "../../calls/contract/call.ts";
import type { Message, Messages } from "../../calls/messages/read.ts";
import { LOOK_BACK, lookBackFloor } from "../../calls/messages/read.ts";
import { isLater, parentTsOf } from "../../calls/messages/ts.ts";
import type { Conversation } from "../../directory/facts/types.ts";
import { isDirect } from "./conversations.ts";
import { isCard, mentionFinder } from "./mentions.ts";
import { addSource, inWindow, messageKey, type Progress, RANK, type Source, sourceKey } from "./progress.ts";
import { reactedByHand } from "./reactions.ts";

/** Why a message is given, most pressing first. `named` is news in a channel that was asked for. */
export const REASONS = ["mention", "direct", "group", "thread", "crowd", "named"] as const;
type Reason = (typeof REASONS)[number];

export interface Finding {
  conversation: string;
  message: Message;
  reason: Reason;
  /** The key of the source that gives it again, should it not be shown now. */
  source: string;
  parent?: Message;
  searchHit?: boolean;
  reacted?: boolean;
}

/** Slack lists no more of a thread's repliers than this, so any thread may turn out to be the member's. */
const REPLIERS_LISTED = 5;

/** Notices that carry a mention without being addressed to anyone. */
const NOTICE = /^((channel|group)_(join|leave)|tombstone)$/;

/** What one call has found and not shown before. What it learns on the way goes into `progress`. */
export class Findings {
  readonly #found = new Map<string, Finding>();
  readonly #call: Call;
  readonly #progress: Progress;
  readonly #shown: Set<string>;
  readonly #mentionIn: ReturnType<typeof mentionFinder>;
  readonly me: string;

  constructor(call: Call, progress: Progress) {
    this.#call = call;
    this.#progress = progress;
    this.#shown = new Set(progress.shown);
    this.#mentionIn = mentionFinder(call);
    this.me = call.member?.slackUserId ?? "";
  }

  get all(): Finding[] {
    return [...this.#found.values()];
  }

  /** Whether a message is given in its own right, on this page or another. */
  has(conversation: string, ts: string): boolean {
    const key = messageKey(conversation, ts);
    return this.#found.has(key) || this.#shown.has(key);
  }

  isHandled({ conversation, message, reacted = false }: Finding): boolean {
    const { lastOwn } = this.#progress;
    const parent = parentTsOf(message);
    return (
      isLater(lastOwn[messageKey(conversation, parent ?? message.ts)], message.ts) ||
      (!parent && (isLater(lastOwn[conversation], message.ts) || Boolean(message.reply_users?.includes(this.me)))) ||
      reacted
    );
  }

  /** Takes in one message. It is found if it concerns the member, or else for the reason in `otherwise`. */
  async take(
    conversation: Conversation,
    found: Omit<Finding, "conversation" | "reason">,
    otherwise?: Reason,
  ): Promise<Reason | undefined> {
    const { message } = found;
    const own = message.user === this.me;
    if (own) this.#noteOwn(conversation, message);
    if (!inWindow(this.#progress, message.ts) || NOTICE.test(message.subtype ?? "") || isCard(this.#call, message))
      return;
    const mention = own ? undefined : await this.#mentionIn(message);
    const reason = !own && isDirect(conversation) && mention !== "mention" ? "direct" : (mention ?? otherwise);
    const key = messageKey(conversation.id, message.ts);
    if (!reason || this.#shown.has(key)) return reason;
    const reacted = await reactedByHand(this.#call, conversation.id, message);
    // A broadcast reply is met twice, and a search hit lacks its files and reactions.
    const known = this.#found.get(key);
    const better = !known || (!found.searchHit && REASONS.indexOf(reason) <= REASONS.indexOf(known.reason));
    if (better) this.#found.set(key, { ...found, conversation: conversation.id, reason, reacted });
    return reason;
  }

  takePage(conversation: Conversation, source: Source, page: Messages): Promise<void> {
    return source.thread ? this.#takeThread(conversation, source, page) : this.#takeHistory(conversation, source, page);
  }

  #noteOwn({ id, kind }: Conversation, message: Message): void {
    const { lastOwn, since } = this.#progress;
    const parent = parentTsOf(message);
    const key = parent ? messageKey(id, parent) : kind === "dm" && id;
    if (key && isLater(message.ts, lastOwn[key] ?? since)) lastOwn[key] = message.ts;
  }

  async #takeHistory(conversation: Conversation, source: Source, { messages, more }: Messages): Promise<void> {
    const progress = this.#progress;
    const { id } = conversation;
    const named = progress.named.includes(id);
    for (const message of messages) {
      const reason = await this.take(conversation, { message, source: sourceKey(source) }, named ? "named" : undefined);
      const parent = parentTsOf(message);
      const lastReply = parent ? message.ts : message.latest_reply;
      if (!isLater(lastReply, progress.since) || isLater(parent ?? message.ts, progress.until)) continue;

      const { reply_users: repliers = [] } = message;
      if (!named && repliers.length === 1 && repliers[0] === this.me) continue;
      const own = message.user === this.me || repliers.includes(this.me);
      const mayBeAnswered = reason && reason !== "named" && repliers.length >= REPLIERS_LISTED;
      const rank = Math.min(
        own || mayBeAnswered || isDirect(conversation) ? RANK.ownThread : RANK.otherThread,
        !named ? RANK.otherThread : isLater(parent ?? message.ts, progress.since) ? RANK.named : RANK.oldNamedThread,
      );
      addSource(progress, { conversation: id, thread: parent ?? message.ts, rank });
    }

    const before = messages.at(-1)?.ts;
    const older = (source.older ?? 0) + messages.filter(({ ts }) => !isLater(ts, progress.since)).length;
    const recent = isLater(before, lookBackFloor(progress.since));
    if (!more || !recent || older >= LOOK_BACK.messages) return;
    addSource(progress, { conversation: id, before, older, rank: older > 0 && !named ? RANK.lookBack : source.rank });
  }

  async #takeThread(conversation: Conversation, source: Source, { messages }: Messages): Promise<void> {
    const progress = this.#progress;
    const [parent] = messages;
    const named = progress.named.includes(conversation.id);
    const last = messages.findLast(({ ts }) => inWindow(progress, ts));
    let joined = false;
    for (const message of messages) {
      const own = message.user === this.me;
      const news = named && (message === parent || message === last) ? "named" : undefined;
      const found = { message, source: sourceKey(source), parent: message === parent ? undefined : parent };
      await this.take(conversation, found, joined && !own ? "thread" : news);
      joined ||= own;
    }
  }
}
