import { formatTime } from "@belay/markdown";
import { z } from "zod";
import type { Call } from "../../calls/call.ts";
import { as, hiddenLine, timeOf, word } from "../fields.ts";
import { type Hit, renderHits, SEARCH_SCOPES, searchPage } from "../hits.ts";
import { RESULT_TOKENS } from "../show-messages.ts";
import { readTool, say } from "../tool.ts";

/** Slack allows a person ten searches a minute. Three of two pages each leave some for what comes next. */
const PAGES = 2;

async function newest(call: Call, search: Record<string, unknown>): Promise<{ hits: Hit[]; whole: boolean }> {
  const hits: Hit[] = [];
  let cursor: string | undefined;
  for (let page = 0; page === 0 || (cursor && page < PAGES); page++) {
    const { items, next } = await searchPage(call, { ...search, sort: "timestamp", sort_dir: "desc", cursor });
    hits.push(...items);
    cursor = next;
  }
  return { hits, whole: !cursor };
}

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
  effect: () => ({ conversations: [] }),
  async run(call, { since }) {
    const me = call.member?.slackUserId;
    const after = Math.floor(since / 1000);
    const [mentions, dms, own] = await Promise.all([
      newest(call, { query: `<@${me}>`, after }),
      newest(call, { query: "is:dm", channel_types: "im,mpim", after }),
      newest(call, { query: `from:<@${me}>`, after }),
    ]);
    const direct = new Set(dms.hits.map((hit) => hit.conversation));
    const mine = [...own.hits, ...dms.hits.filter((hit) => hit.message.user === me)];
    const named = mentions.hits.filter((hit) => hit.message.text?.includes(`<@${me}`));
    const items = [...new Map([...named, ...dms.hits].map((hit) => [idOf(hit), hit])).values()]
      .filter(({ message }) => message.user !== me)
      .sort((a, b) => (a.message.ts < b.message.ts ? 1 : -1))
      .map((hit) => ({ ...hit, answered: mine.some((reply) => answers(reply, hit, direct.has(hit.conversation))) }));
    const gaps = [
      !mentions.whole && `mentions beyond the newest ${mentions.hits.length}`,
      !dms.whole && `DMs beyond the newest ${dms.hits.length}`,
      !own.whole && `your replies beyond the newest ${own.hits.length} (so some shown as unanswered may not be)`,
    ];
    return { items, gaps: gaps.filter(Boolean) };
  },
  async render(call, { since }, { items, gaps }, hidden) {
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
      hiddenLine(hidden),
      `[Not covered: ${uncovered.join("; ")}; threads where you are not named]`,
    );
  },
});
