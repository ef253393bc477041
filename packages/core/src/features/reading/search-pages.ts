import type { ConversationKind } from "@belay/db";
import { parseSlackLink, type SlackMessage } from "@belay/markdown";
import { type AnswerOf, type ArgumentsOf, SlackError } from "@belay/slack";
import type { Call } from "../../calls/contract/call.ts";
import type { Item } from "../../calls/contract/tool.ts";
import { quotesRelayCard } from "../../calls/conversations/cards.ts";
import { oldestFirst } from "../../calls/messages/ts.ts";
import { factCache, stampNow } from "../../directory/facts/freshness.ts";
import { pageUrl } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { nextCursor } from "../../tenancy/tokens/pages.ts";
import { tokenOf } from "../../tenancy/tokens/store.ts";

export const SEARCH_PAGE = 20;

const KINDS: Record<ConversationKind, { type: string; scope: string; name: string }> = {
  public: { type: "public_channel", scope: "search:read.public", name: "public channels" },
  private: { type: "private_channel", scope: "search:read.private", name: "private channels" },
  dm: { type: "im", scope: "search:read.im", name: "DMs" },
  "group-dm": { type: "mpim", scope: "search:read.mpim", name: "group DMs" },
};
export const EVERY_KIND = Object.keys(KINDS) as ConversationKind[];
export const SEARCH_SCOPES = EVERY_KIND.map((kind) => KINDS[kind].scope);

export interface Hit extends Item {
  conversation: string;
  message: SlackMessage;
  permalink?: string;
  /** The next messages, as Slack's search gave them. */
  following?: SlackMessage[];
  /** It is no hit itself, and is shown for the hit above it. */
  context?: boolean;
  /** Belay's line after it. */
  note?: string;
}

export type Search = ArgumentsOf<"assistant.search.context">;

type Answer = AnswerOf<"assistant.search.context">;
export type TakeHits<Found> = (answer: Answer) => Found[] | Promise<Found[]>;
type Searcher = Pick<Call, "core" | "workspace" | "slack">;

export interface Hits<Found = Hit> {
  items: Found[];
  /** Slack's cursor. */
  next?: string;
  /** The kinds of conversation that the member does not let Belay search. */
  unsearched: ConversationKind[];
}

/** By token. A refused search counts towards Slack's limit too, so it is not tried again at once. */
const withdrawn = factCache<ConversationKind[]>({ max: 5_000 });

/** One page of messages. */
export const searchPage = (call: Searcher, args: Search, kinds = EVERY_KIND) => pageOfHits(call, args, kinds, hitsIn);

/** Slack's structured search, in every kind of conversation whose scope has not been withdrawn. */
export async function pageOfHits<Found>(
  call: Searcher,
  args: Search,
  kinds: ConversationKind[],
  take: TakeHits<Found>,
): Promise<Hits<Found>> {
  const { core, workspace, slack } = call;
  const key = `${slack.owner}/${(await tokenOf(core, workspace.id, slack.owner))?.serial}`;
  let refused = withdrawn.get(core, workspace.id, key, [])?.value ?? [];
  for (;;) {
    const open = kinds.filter((kind) => !refused.includes(kind));
    const unsearched = kinds.filter((kind) => refused.includes(kind));
    if (open.length === 0) return { items: [], unsearched };
    try {
      const answer = await slack.call("assistant.search.context", {
        channel_types: open.map((kind) => KINDS[kind].type).join(),
        content_types: "messages",
        include_bots: true,
        limit: SEARCH_PAGE,
        ...args,
      });
      return { items: await take(answer), next: nextCursor(answer), unsearched };
    } catch (error) {
      if (!(error instanceof SlackError) || error.code !== "missing_scope") throw error;
      if (args.content_types === "files" && /files/.test(error.needed ?? "")) throw error;
      refused = [...refused, ...refusedKinds(open, error.needed ?? "")];
      withdrawn.set(core, workspace.id, key, refused, stampNow(core));
    }
  }
}

/** Never empty. Where Slack does not single any out, it is those that a person can withdraw: all but public channels. */
function refusedKinds(asked: ConversationKind[], needed: string): ConversationKind[] {
  if (asked.length === 1) return asked;
  const named = asked.filter((kind) => needed.includes(KINDS[kind].scope));
  return named.length > 0 && named.length < asked.length ? named : asked.filter((kind) => kind !== "public");
}

export const hitsIn = (answer: Answer): Hit[] =>
  (answer.results?.messages ?? []).map((hit) => ({
    conversation: hit.channel_id ?? "",
    searchHit: true,
    permalink: hit.permalink,
    message: {
      ts: hit.message_ts,
      text: hit.content,
      user: hit.author_user_id || undefined,
      username: hit.author_name,
      reply_count: hit.reply_count,
      subtype: hit.is_author_bot ? "bot_message" : undefined,
      thread_ts: parseSlackLink(hit.permalink ?? "")?.threadTs,
    },
  }));

/**
 * The same, with the blocks and the next messages that were asked for. Belay's cards are known by blocks that search may
 * not give as they were sent, so nothing is added that may be of a card.
 */
export function fullHitsIn({ workspace }: Searcher, answer: Answer): Hit[] {
  const mayBeCard = ({ user, text = "" }: SlackMessage) => user === workspace.botUserId || quotesRelayCard(text);
  return hitsIn(answer).map((hit, index) => {
    const { blocks, is_author_bot, content, context_messages } = answer.results?.messages?.[index] ?? {};
    // A person's text says all that their blocks do. An app's is often only a summary.
    const needsBlocks = (is_author_bot || !content) && !mayBeCard(hit.message);
    const following = (context_messages?.after ?? [])
      .map(({ ts = "", text, user_id, author_name }) => ({
        ts,
        text,
        user: user_id || undefined,
        username: author_name,
      }))
      .filter((message) => message.ts && message.text && !mayBeCard(message))
      .sort(oldestFirst);
    return { ...hit, following, message: { ...hit.message, blocks: needsBlocks ? blocks : undefined } };
  });
}

function scopeAdvice({ core, workspace }: Call, unsearched: ConversationKind[]): string {
  const list = (field: "name" | "scope") =>
    EVERY_KIND.filter((kind) => unsearched.includes(kind))
      .map((kind) => KINDS[kind][field])
      .join(", ");
  return (
    `Not searched: ${list("name")}. The user's Slack sign-in lacks ${list("scope")}. ` +
    `To allow it, they must connect again at ${pageUrl(core, workspace)}`
  );
}

export const unsearchedLine = (call: Call, unsearched: ConversationKind[]) =>
  unsearched.length > 0 && `[${scopeAdvice(call, unsearched)} ]`;

/** A search of nothing must not read as one that found nothing. */
export function requireSearched(call: Call, { unsearched }: Hits<unknown>, kinds: ConversationKind[]): void {
  if (unsearched.length > 0 && unsearched.length === kinds.length)
    throw new Problem("missing_scope", scopeAdvice(call, unsearched));
}
