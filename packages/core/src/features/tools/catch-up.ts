import type { ConversationKind } from "@belay/db";
import { formatTime } from "@belay/markdown";
import { z } from "zod";
import { readTool, say } from "../../calls/contract/tool.ts";
import { as, hiddenLine, MAY_BE_HIDDEN, timeOf, word } from "../../calls/conversations/fields.ts";
import { RESULT_TOKENS } from "../../calls/conversations/show-messages.ts";
import { readRuleApplies } from "../../calls/results/filter.ts";
import { renderHits } from "../reading/hits.ts";
import {
  type Hit,
  hitsIn,
  requireSearched,
  SEARCH_PAGE,
  SEARCH_SCOPES,
  searchHits,
  unsearchedLine,
} from "../reading/search-pages.ts";

/** Slack allows a person ten searches a minute. Three of two pages each leave some for what comes next. */
const PAGES = 2;
const WANTED = PAGES * SEARCH_PAGE;
/** Whether a list reached its end depends on hidden hits too, so under a read rule this stands whatever was found. */
const RULED_GAP = `mentions, DMs and your replies beyond the newest ${WANTED} of each, or fewer where many are hidden`;

/** A later message of the member's own answers one: in its thread or, for a DM, anywhere at the top of that DM. */
function answers(own: Hit, { conversation, message }: Hit, direct: boolean): boolean {
  if (own.conversation !== conversation || own.message.ts <= message.ts) return false;
  if (own.message.thread_ts && own.message.thread_ts !== own.message.ts) {
    return own.message.thread_ts === (message.thread_ts ?? message.ts);
  }
  return direct && (message.thread_ts ?? message.ts) === message.ts;
}

const idOf = (hit: Hit) => `${hit.conversation}/${hit.message.ts}`;

export const catchUpTool = readTool({
  name: "slack_catch_up",
  title: "Catch up",
  description: "What needs me? Your mentions and DMs since a time (default 24h), unanswered first.",
  input: z.object({ since: word.optional(), as }),
  identities: ["me"],
  scopes: SEARCH_SCOPES,
  resolve: async (call, args) => ({ since: timeOf(call, "since", args.since ?? "24h", "past", "start").ms }),
  reach: () => ({ conversations: [] }),
  async run(call, { since }) {
    const me = call.member?.slackUserId;
    const after = Math.floor(since / 1000);
    const ruled = await readRuleApplies(call);
    const newest = (query: string, kinds?: ConversationKind[]) =>
      searchHits(
        call,
        { query, after, sort: "timestamp", sort_dir: "desc" },
        { wanted: WANTED, pages: ruled ? PAGES + 1 : PAGES, kinds },
        hitsIn,
      );
    // One goes first, so that a withdrawn scope costs one of the minute's searches rather than three.
    const mentions = await newest(`<@${me}>`);
    requireSearched(call, mentions);
    const [dms, own] = await Promise.all([newest("is:dm", ["dm", "group-dm"]), newest(`from:<@${me}>`)]);
    const direct = new Set(dms.items.map((hit) => hit.conversation));
    const mine = [...own.items, ...dms.items.filter((hit) => hit.message.user === me)];
    const named = mentions.items.filter((hit) => hit.message.text?.includes(`<@${me}`));
    const items = [...new Map([...named, ...dms.items].map((hit) => [idOf(hit), hit])).values()]
      .filter(({ message }) => message.user !== me)
      .sort((a, b) => (a.message.ts < b.message.ts ? 1 : -1))
      .map((hit) => ({ ...hit, answered: mine.some((reply) => answers(reply, hit, direct.has(hit.conversation))) }));
    const gaps = [
      mentions.next && `mentions beyond the newest ${mentions.items.length}`,
      dms.next && `DMs beyond the newest ${dms.items.length}`,
      own.next && `your replies beyond the newest ${own.items.length} (so some shown as unanswered may not be)`,
    ];
    return { items, ruled, gaps: ruled ? [RULED_GAP] : gaps.filter(Boolean), unsearched: mentions.unsearched };
  },
  async render(call, { since }, { items, ruled, gaps, unsearched }, hidden) {
    const each = Math.floor(RESULT_TOKENS / (items.length + 1)) - 15;
    const section = async (title: string, answered: boolean) => {
      const hits = items.filter((item) => item.answered === answered);
      return hits.length > 0 && `[${title}: ${hits.length}]\n${await renderHits(call, hits, each)}`;
    };
    const uncovered = [
      ...gaps,
      "unread channels, which Slack gives no way to list",
      "@here, @channel and group mentions",
    ];
    return say(
      `[Mentions and DMs since ${formatTime(since, call.timeZone)} ${call.timeZone}, as me]`,
      items.length === 0 && "[None]",
      await section("Unanswered", false),
      await section("Answered", true),
      unsearchedLine(call, unsearched),
      ruled ? MAY_BE_HIDDEN : hiddenLine(hidden),
      `[Not covered: ${uncovered.join("; ")}; threads where you are not named]`,
    );
  },
});
