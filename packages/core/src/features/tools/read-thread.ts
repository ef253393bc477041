import type { SlackMessage } from "@belay/markdown";
import { z } from "zod";
import { readTool } from "../../calls/contract/tool.ts";
import { fetchMessages } from "../../calls/conversations/fetch-messages.ts";
import { as, cursor, limit, word } from "../../calls/conversations/fields.ts";
import { placeOf, tsOf } from "../../calls/conversations/places.ts";
import { pageOf, positionOf, renderPage } from "../reading/message-pages.ts";

export const readThreadTool = readTool({
  name: "slack_read_thread",
  title: "Read a thread",
  description: "Read a whole thread, oldest first, given the ts or link of any message in it.",
  input: z.object({ channel: word, threadTs: word.optional(), limit, cursor, as }),
  identities: ["bot", "me"],
  scopes: ["*:history"],
  async resolve(call, args) {
    const from = positionOf(args.cursor);
    const place = await placeOf(call, args.channel);
    const ts = from?.end ?? tsOf("threadTs", args.threadTs, { id: place.id, ts: place.threadTs ?? place.ts });
    return { place, from, ts, limit: Math.min(args.limit ?? 200, 1000) };
  },
  reach: ({ place }) => ({ conversations: [place.id] }),
  async run(call, { place, from, ts, limit }) {
    const isUnseen = (message: SlackMessage) =>
      !from || message.ts > from.ts || (message.ts === from.ts && from.offset !== undefined);
    const read = (parent: string) => {
      const range = {
        channel: place.id,
        ts: parent,
        oldest: from?.ts ?? parent,
        inclusive: !from || from.offset !== undefined || undefined,
        // Slack repeats the parent on every page, and may count it.
        limit: Math.min(limit + 1, 1000),
      };
      const isNewReply = (message: SlackMessage) => isUnseen(message) && message.ts !== message.thread_ts;
      return fetchMessages(call.slack, "conversations.replies", range, isNewReply);
    };
    let answer = await read(ts);
    const parent = answer.messages[0]?.thread_ts ?? ts;
    // Given a reply's ts, Slack answers with that reply alone.
    if (parent !== ts) answer = await read(parent);
    const unseen = answer.messages.filter(isUnseen);
    return { ...pageOf(place.id, unseen.slice(0, limit), answer.more || unseen.length > limit), parent };
  },
  render: (call, { place, from }, page) =>
    renderPage(call, `Thread ${page.parent} in ${place.name} ${place.id}`, page, {
      from,
      end: page.parent,
      thread: true,
    }),
});
